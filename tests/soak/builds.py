"""The table that a game is played on: a rung of the build, with some of the optional parts."""

import json
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from wormy.config.chips import EXPANDERS

EXAMPLES = Path(__file__).parents[2] / "hardware" / "examples"
RUNGS = ("1-two-docks", "2-four-docks", "3-popping-to-music", "4-mechanism", "popping-only")
# What a builder may fit in place of a rung's own part.
STAND_INS = {"angle": ("ring", "button"), "gpio": ("serial",)}


class Build(NamedTuple):
    rung: str
    docks: list
    spinner: str
    popper: str
    expander: str

    @property
    def seats(self):
        return self.docks or [1, 2, 3, 4]

    @property
    def can_cycle_power(self):
        return _example(self.rung).get("pins", {}).get("sensor_power") != "none"

    def config(self):
        """The rung's own file, with these parts."""
        example, parts = _example(self.rung), self._asdict()
        del parts["rung"]
        return example | {"table": example["table"] | parts}

    def config_text(self):
        return "".join(
            f"[{name}]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())
            for name, keys in self.config().items()
        )


def choose_build(rng, game):
    needed = "spinner" if game == "spinner" else "popper"
    rung = rng.choice([rung for rung in RUNGS if _table(rung)[needed] != "none"])
    table = _table(rung)
    docks = table["docks"]
    if len(docks) > 2:
        docks = sorted(rng.sample(docks, rng.choice((2, 3, 4, 4))))
    spinner, popper = (
        rng.choice((part, *STAND_INS.get(part, ()))) for part in (table["spinner"], table["popper"])
    )
    return Build(rung, docks, spinner, popper, rng.choice(list(EXPANDERS)))


def _table(rung):
    return {"popper": "gpio"} | _example(rung)["table"]


@cache
def _example(rung):
    return tomllib.loads((EXAMPLES / f"{rung}.toml").read_text(encoding="utf-8"))
