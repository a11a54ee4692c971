"""Budgets for the bus and for current."""

from math import exp, log
from typing import NamedTuple

from wormy.config import Config
from wormy.config.pinout import CHAINED, LAMP_OHMS

VOLTS = 3.3
# The Pi's own pull-ups, which are never switched off. Bus 0 has only the weak ones in the chip.
PI_PULL_UP_OHMS = {0: 50_000, 1: 1800}
BOARD_PULL_UP_OHMS = 10_000
BLEED_OHMS = 220
RAIL_FARADS = 100e-6
RESET_VOLTS = 0.75  # an expander must fall below this to start afresh

CABLE_METERS, PF_A_METER = 0.5, 70
PF_A_BOARD, CONSOLE_PF = 17, 40  # a board's is 10 for the chip, and 7 for tracks, wires and jack
BUS_LIMIT_PF, RISE_LIMIT_NS, SINK_LIMIT_MA = 400, 1000, 3

STALL_AMPS, OHMS_A_METER, CONTACT_OHMS = 1.0, 0.134, 0.02  # of the servo, and of 26 AWG
LOW_VOLTS, LOW_LIMIT_VOLTS = 0.4, 0.3 * VOLTS

SENSOR_BUDGET_MA = 250
SENSOR_LOADS_MA = {
    "4 lamps, each as if shorted": 4 * 1000 * VOLTS / LAMP_OHMS,
    "8 hall switches": 8 * 3.5,
    "7 expanders with their lights, every switch closed": 7 * 6.0,
    "the reader and its light": 25.0,
    "the bleed resistor": 1000 * VOLTS / BLEED_OHMS,
    "the power switch's light": 2.0,
}


def keeps_pull_ups(config: Config) -> bool:
    """Whether the expanders' boards do. The sensors' boards always may."""
    return config.table.i2c_bus == 0


class Bus(NamedTuple):
    number: int
    cables: int
    boards: int
    pull_ups: int  # the boards that have them

    @classmethod
    def of(cls, config: Config) -> "Bus":
        cables = len(set(config.parts) - {"reader", CHAINED[1]})
        pulling = [keeps_pull_ups(config) or not p.is_expander for p in config.parts.values()]
        return cls(config.table.i2c_bus, cables, len(pulling), sum(pulling))

    def ohms(self) -> float:
        return 1 / (1 / PI_PULL_UP_OHMS[self.number] + self.pull_ups / BOARD_PULL_UP_OHMS)

    def pf(self) -> float:
        return self.cables * CABLE_METERS * PF_A_METER + self.boards * PF_A_BOARD + CONSOLE_PF

    def rise_ns(self) -> float:
        """From 30% to 70% of the supply."""
        return log(0.7 / 0.3) * self.ohms() * self.pf() / 1000

    def sink_ma(self) -> float:
        return 1000 * (VOLTS - LOW_VOLTS) / self.ohms()

    def rail_volts_after(self, seconds: float) -> float:
        """With its switch off, and both bus lines feeding it as if shorted to it."""
        fed = VOLTS * BLEED_OHMS / (BLEED_OHMS + PI_PULL_UP_OHMS[self.number] / 2)
        return fed + (VOLTS - fed) * exp(-seconds / (BLEED_OHMS * RAIL_FARADS))


ONE_DOCK = Bus(0, cables=1, boards=1, pull_ups=1)
LARGEST = Bus(0, cables=6, boards=8, pull_ups=8)  # the last rung, with a tail reader
LARGEST_ON_BUS_1 = Bus(1, cables=6, boards=8, pull_ups=2)


def low_volts_at_stall() -> float:
    """A low from the popping apple, raised by the servo's current in the cable's two grounds."""
    return LOW_VOLTS + STALL_AMPS * (CABLE_METERS * OHMS_A_METER + 2 * CONTACT_OHMS) / 2
