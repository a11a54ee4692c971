"""Settings as TOML. Libraries that write comments and hexadecimal cost more than these lines."""

import json
from collections.abc import Mapping

from wormy.config.load import config_as_data
from wormy.config.model import SECTIONS, SETTINGS, Config
from wormy.config.wiring import DEFAULT_ADDRESS, default_pins

_HOW_TO_CHANGE = "A line with # is the default, which follows [table]. Remove the # to change it."


def as_toml(sections: Mapping[str, Mapping[str, object]]) -> str:
    return "\n".join(
        f"[{name}]\n" + "".join(f"{_line(name, key, value)}\n" for key, value in values.items())
        for name, values in sections.items()
    )


def config_as_toml(config: Config) -> str:
    """Default wiring is printed as comments, so that a saved copy still follows its [table]."""
    data, lines = config_as_data(config), []
    for name in SECTIONS:
        lines.append(f"\n[{name}]")
        for key, value in data[name].items():
            about = SETTINGS[name, key].about
            choices = f": {', '.join(about.choices)}" if 0 < len(about.choices) < 4 else ""
            lines.append(f"{_line(name, key, value):<31} # {about.text}{choices}")
    lines.append(f"\n[parts]  # {_HOW_TO_CHANGE}")
    for name, part in data["parts"].items():
        defaults = {"address": DEFAULT_ADDRESS.get(name), "chip": config.table.expander}
        for key, default in defaults.items():
            lines.append(_line("parts", f"{name}.{key}", part[key], default))
    lines.append(f"\n[pins]  # {_HOW_TO_CHANGE}")
    for name, pin in default_pins(config.table).items():
        lines.append(_line("pins", name, data["pins"][name], str(pin)))
    return "\n".join(lines).lstrip() + "\n"


def _line(section: str, key: str, value: object, default: object = None) -> str:
    text = f"{value:#04x}" if key.endswith("address") else json.dumps(value, ensure_ascii=False)
    line = f'"{key}" = {text}' if section == "pins" else f"{key} = {text}"
    return f"# {line}" if value == default else line
