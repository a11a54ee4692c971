"""The PCF8575 expander (TI SCPS121). It has no registers: a write sets its pins, a read gets them.

A pin that is written low sinks current, and one that is written high is a weakly pulled-up input.
With no setup to read back, one spare pin is held low instead, and a brown-out lets it go. Where
all 16 pins are in use a brown-out goes unseen, but costs only the lamps, until the next check.
"""

from wormy.drivers.expander import Expander
from wormy.drivers.i2c import steady
from wormy.drivers.tca9555 import POLARITY, Tca9555

ALL_PINS = 0xFFFF
PATTERN_PINS = 0x7FFF  # all but the lamp's. Held low, they read the same whatever the switches do.


class Pcf8575(Expander):
    _was_reset = False

    def is_genuine(self) -> bool:
        """It keeps no register, and its two ports follow their own bytes, unlike a PCF8574's one.

        Pulling a pin low does no harm, since that is all that its switch does.
        """
        if Tca9555(self._bus, self.address).inverts_when_asked() is not None:
            return False
        try:
            # To a chip with registers after all, the first byte names a harmless one.
            follows = self._follows(POLARITY | 0xFF00) and self._follows(POLARITY)
        finally:
            self._pull_low(0)
        # A chip that only ever says 0 is something else, unless every pin has a switch to close it.
        return follows and (self.inputs == ALL_PINS or steady(self._levels) != 0)

    def write_pattern(self, byte: int) -> None:
        self._pull_low(PATTERN_PINS)

    def read_pattern(self) -> int:
        return self._levels() & PATTERN_PINS

    def set_up(self) -> None:
        self._was_reset = False
        self.write_lamps()

    def is_set_up(self) -> bool:
        if not self._witness:
            self.write_lamps()
        return not self._was_reset

    def read(self) -> int:
        levels = self._levels()
        self._was_reset |= bool(levels & self._witness)
        return ~levels & self.inputs

    def write_lamps(self) -> None:
        self._pull_low(self.lit | self._witness)

    @property
    def _witness(self) -> int:
        """The lowest spare pin, if there is one."""
        spare = ALL_PINS & ~(self.inputs | self.outputs)
        return spare & -spare

    def _follows(self, high: int) -> bool:
        self._pull_low(~high)
        return not steady(self._levels) & ~high

    def _levels(self) -> int:
        low, high = self._bus.read(self.address, None, 2)
        return low | high << 8

    def _pull_low(self, pins: int) -> None:
        """Two bytes go on the wire: port 0's stands where a register's number would."""
        self._bus.write(self.address, ~pins & 0xFF, [~pins >> 8 & 0xFF])
