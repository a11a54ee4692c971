"""The chips, at register level."""

from functools import partial
from importlib import import_module
from random import Random
from typing import Any

from wormy.config import Config
from wormy.config.chips import CHIPS
from wormy.sim.chips.as5600 import SimAs5600
from wormy.sim.chips.chip import Chip
from wormy.sim.chips.tcs34725 import SimTcs34725
from wormy.sim.physical.table import Table

__all__ = ["Chip", "chip_for", "expander_class"]


def chip_for(name: str, config: Config, table: Table, rng: Random) -> Chip:
    """The chip of the part with this name, joined to whatever it senses."""
    kind = config.parts[name].chip
    if kind == "as5600":
        return SimAs5600(table.arrow, config.spinner, table.clock, rng)
    if kind == "tcs34725":
        return SimTcs34725(table, rng)
    chip: Chip = expander_class(kind)(partial(table.wires.grounded.get, name), rng)
    return chip


def expander_class(kind: str) -> Any:
    module = CHIPS[kind].module
    return getattr(import_module(f"{__name__}.{module}"), f"Sim{module.capitalize()}")
