"""The MCP23017 expander (Microchip DS20001952), in its BANK=0 map."""

from wormy.config.chips import EXPANDERS
from wormy.drivers.expander import Expander
from wormy.drivers.tca9555 import Tca9555

IODIR, IPOL, GPINTEN, IOCON, GPPU, GPIO, OLAT = 0x00, 0x02, 0x04, 0x0A, 0x0C, 0x12, 0x14
IOCON_IN_BANK_1 = 0x05  # in BANK=0 this is GPINTENB, where a zero does no harm

# As inputs, GPA7 and GPB7 can corrupt SDA. Unused, they are held low, which no switch can short.
OUTPUT_ONLY = sum(1 << pin for pin in EXPANDERS["mcp23017"].output_only)


class Mcp23017(Expander):
    input_register = GPIO
    pattern_register = GPINTEN  # the table has no interrupt wire

    def is_genuine(self) -> bool:
        """In either bank, that test reaches only interrupt settings and pull-ups, never a pin."""
        return Tca9555(self._bus, self.address).inverts_when_asked() is False

    def set_up(self) -> None:
        # Its registers outlive the host, so it may be in either bank, or in byte mode.
        self._bus.write(self.address, IOCON_IN_BANK_1, [0])
        self._bus.write(self.address, IOCON, [0])
        self._write_word(GPPU, 0xFFFF)
        self._write_word(IPOL, 0)
        self._write_word(GPINTEN, 0)
        self.write_lamps()
        self._write_word(IODIR, ~(self.outputs | OUTPUT_ONLY))

    def is_set_up(self) -> bool:
        return self._read_word(GPPU) == 0xFFFF

    def write_lamps(self) -> None:
        self._write_word(OLAT, self.outputs & ~self.lit)
