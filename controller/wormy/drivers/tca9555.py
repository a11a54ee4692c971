"""The TCA9555 expander (TI SCPS200) and NXP's PCA9555, its twin. Pull-ups are built in."""

from wormy.drivers.expander import Expander

INPUT, OUTPUT, POLARITY, CONFIGURATION = 0, 2, 4, 6


class Tca9555(Expander):
    input_register, pattern_register = INPUT, POLARITY

    def is_genuine(self) -> bool:
        return self.inverts_when_asked() is True

    def inverts_when_asked(self) -> bool | None:
        """It has no ID register, so this tells it apart. None if the request is not even kept."""
        bus, address = self._bus, self.address
        polarity, configuration = (bus.read_steady(address, r) for r in (POLARITY, CONFIGURATION))
        try:
            bus.write(address, CONFIGURATION, [0xFF])
            before = bus.read_steady(address, INPUT)
            bus.write(address, POLARITY, [polarity ^ 0xFF])
            if bus.read_steady(address, POLARITY) != polarity ^ 0xFF:
                return None
            return bus.read_steady(address, INPUT) != before
        finally:
            bus.write(address, POLARITY, [polarity])
            bus.write(address, CONFIGURATION, [configuration])

    def set_up(self) -> None:
        self._write_word(POLARITY, 0)
        self._write_word(CONFIGURATION, ~self.outputs)
        self.write_lamps()

    def is_set_up(self) -> bool:
        return self._read_word(CONFIGURATION) == ~self.outputs & 0xFFFF

    def write_lamps(self) -> None:
        self._write_word(OUTPUT, ~self.lit)
