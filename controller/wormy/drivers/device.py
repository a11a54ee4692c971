"""What every chip's driver has, and finding the right one for a chip."""

from importlib import import_module
from typing import Any

from wormy.config.chips import CHIPS, EXPANDERS
from wormy.drivers.i2c import Bus, NoAnswer


class WrongChip(NoAnswer):
    """The chip that answers is not of the driver's kind."""

    def __init__(self, found: str | None) -> None:
        self.found = found


class Device:
    address: int  # A sensor's is fixed.
    pattern_register: int  # Any byte is harmless there, and the first scan puts it right again.

    def __init__(self, bus: Bus, address: int | None = None) -> None:
        self._bus, self.address = bus, address or self.address

    def is_genuine(self) -> bool:
        """Whether the chip that answers is of this kind. The test must harm no other kind."""
        raise NotImplementedError

    def require_genuine(self) -> None:
        """Another kind would give nonsense, and its setup could drive a switch's pin."""
        kind = type(self).__name__.lower()
        if (found := identify(self._bus, self.address, kind, self)) != kind:
            raise WrongChip(found)

    def write_pattern(self, byte: int) -> None:
        """Leave a byte that a reset would wipe. A chip with no registers overrides this pair."""
        self._bus.write(self.address, self.pattern_register, [byte])

    def read_pattern(self) -> int:
        return self._bus.read(self.address, self.pattern_register, 1)[0]


def driver_for(chip: str) -> Any:
    """The driver's class, which takes a bus and an address."""
    module = CHIPS[chip].module
    return getattr(import_module(f"wormy.drivers.{module}"), module.capitalize())


def identify(bus: Bus, address: int, expected: str | None, own: Device | None = None) -> str | None:
    """The kind of chip that answers, or None if it is unknown. Expanders share their addresses.

    `own` is a driver of the expected kind that knows what is wired to the chip.
    """
    if expected is None:  # A chip that the config does not list is never written to.
        bus.read(address, None, 1)
        return None
    if (own or driver_for(expected)(bus, address)).is_genuine():
        return expected
    kinds = EXPANDERS if expected in EXPANDERS else ()
    others = (kind for kind in kinds if CHIPS[kind].module != CHIPS[expected].module)
    return next((kind for kind in others if driver_for(kind)(bus, address).is_genuine()), None)
