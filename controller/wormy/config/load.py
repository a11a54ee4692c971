"""From plain data to a checked Config, and back."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import Field, asdict, replace
from os.path import isdir
from pathlib import Path
from typing import Any

from wormy.config import wiring
from wormy.config.model import FIELDS, SECTION_NAMES, SECTIONS, Config
from wormy.config.reader import BadSetting, Place, blaming, read_settings
from wormy.config.slips import BOOLEANS, UNITS
from wormy.errors import UserError
from wormy.user_input import choose, fold, quoted, suggest

_KINDS = {
    bool: "true or false, with no quotes",
    int: "a whole number, with no quotes",
    float: "a number, with no quotes",
    str: "text in quotes",
}


def load_config(path: Path | None = None, *checks: Callable[[Config], None]) -> Config:
    """Each of the further `checks` may raise a BadSetting, which is told with its line."""
    if path is None:
        return build_config({})
    data, lines = read_settings(path)
    with _naming_the_line(path, lines):
        config = _in_folder(build_config(data), path.absolute().parent)
        for check in checks:
            check(config)
    return config


def read_config(path: Path) -> dict[str, Any]:
    """A checked file as plain data. Unlike a Config, it keeps the pins of unbuilt parts."""
    data, lines = read_settings(path)
    with _naming_the_line(path, lines):
        build_config(data)
    return data


@contextmanager
def _naming_the_line(path: Path, lines: Mapping[Place, int]) -> Iterator[None]:
    try:
        yield
    except BadSetting as error:
        # The last of the lines to blame, or else the first line of their section.
        found = [line for at, line in lines.items() if {at, at[:2]} & set(error.places)]
        found = found or [line for at, line in lines.items() if at[:1] in error.places][:1]
        where = f"line {max(found)}: " if found else ""
        raise UserError(f"{path}: {where}{error}") from None


def _in_folder(config: Config, folder: Path) -> Config:
    """Recordings that are not found from the working directory are sought beside the file."""
    voice = config.voice
    if voice.recordings and not isdir(voice.recordings) and isdir(folder / voice.recordings):
        voice = replace(voice, recordings=str(folder / voice.recordings))
    return replace(config, voice=voice, folder=str(folder))


def build_config(data: Mapping[str, Any]) -> Config:
    """The default table with these sections laid over it."""
    for name, section in data.items():
        is_a_key = not isinstance(section, dict)
        if name not in SECTION_NAMES or (is_a_key and _headings_for(name)):
            raise BadSetting(_unknown(name, None, SECTION_NAMES), (name,))
        if is_a_key:
            raise BadSetting(f"{name} is a section. Write [{name}] on a line of its own.", (name,))
    sections = {name: _section(name, data.get(name, {})) for name in SECTIONS}
    table, servo = sections["table"], sections["servo"]
    if len(set(table.docks)) != len(table.docks):
        raise BadSetting(
            "table.docks names a dock twice. List each once, as in [1, 2].", ("table", "docks")
        )
    if servo.rest_us == servo.strike_us:
        raise BadSetting(
            "servo.rest_us equals servo.strike_us, so nothing would pop. Change one.",
            ("servo", "rest_us"),
            ("servo", "strike_us"),
        )
    if sections["game"].show_tails and not table.reader:
        raise BadSetting(
            "game.show_tails needs the tail reader, and this table has none. Set table.reader = "
            "true (in a scenario, reader=yes), or turn show_tails off.",
            ("game", "show_tails"),
        )
    for key in data.get("pins", {}):
        if key not in wiring.PIN_NAMES:
            raise BadSetting(_unknown(key, "pins", wiring.PIN_NAMES), ("pins", key))
    parts, pins = wiring.resolve(table, data.get("parts", {}), data.get("pins", {}))
    return Config(**sections, parts=parts, pins=pins)


def config_as_data(config: Config) -> dict[str, Any]:
    """Plain data from which `build_config` makes the same config again."""
    data = {name: asdict(getattr(config, name)) for name in SECTIONS}
    data["parts"] = {n: p._asdict() for n, p in config.parts.items() if p.is_expander}
    data["pins"] = {n: str(config.pins.get(n, "none")) for n in wiring.default_pins(config.table)}
    return data


def _headings_for(key: str) -> list[str]:
    """The headings that a key may stand under."""
    headings = [f"[{section}]" for section, name in FIELDS if name == key]
    return headings + ["[pins]"] * (key in wiring.PIN_NAMES)


def _unknown(key: str, section: str | None, near: tuple[str, ...]) -> str:
    problem = f"unknown key {quoted(key)}" + (f" in [{section}]" if section else "")
    headings = " or ".join(_headings_for(key))
    return (
        f"{problem}. Move it under {headings}." if headings else f"{problem}. {suggest(key, near)}"
    )


def _section(name: str, data: Mapping[str, Any]) -> Any:
    values = {}
    for key, value in data.items():
        with blaming(name, key):
            if (name, key) not in FIELDS:
                raise UserError(_unknown(key, name, tuple(k for s, k in FIELDS if s == name)))
            values[key] = _value(f"{name}.{key}", value, FIELDS[name, key])
    return SECTIONS[name](**values)


def _value(where: str, value: object, field: Field[Any]) -> object:
    limits = field.metadata
    if "of" not in limits:
        return _scalar(where, value, type(field.default), field)
    if not isinstance(value, list | tuple) or len(value) != limits.get("length", len(value)):
        count = f" of {limits['length']}" if "length" in limits else ""
        item = value if isinstance(value, str) else limits.get("choices", "a")[0]
        example = json.dumps(field.default or [item])[:80]
        example += "" if count else ", or [] for none"
        raise UserError(f"{where} is {quoted(value)}. Write a list{count}, such as {example}.")
    return tuple(_scalar(where, item, limits["of"], field) for item in value)


def _scalar(where: str, value: Any, kind: type, field: Field[Any]) -> object:
    limits = field.metadata
    if choices := limits.get("choices"):
        if fold(str(value)) in BOOLEANS:  # The nearest spelling would be no help.
            raise UserError(f"{where} is not a yes or no. Use one of: {', '.join(choices)}.")
        return choose(str(value), choices, where)
    unit = UNITS.get(field.name.rpartition("_")[2])
    if type(value) is not kind and (kind, type(value)) != (float, int):
        fix = _KINDS[kind] + (f", in {unit[0]}" if unit else "")
        if kind is not bool:  # There, the default would be the opposite of what was meant.
            fix += f", as in {field.name} = {json.dumps(field.default)}"
        raise UserError(f"{where} is {quoted(value)}. Write {fix}.")
    if "within" in limits:
        low, high = limits["within"]
        if not low <= value <= high:
            raise UserError(f"{where} is {quoted(value)}, out of range. Use {low} to {high}.")
    return kind(value)
