"""The TCS34725 color sensor (ams TCS3472, v1-02), lit by its board's own white LED."""

from collections.abc import Callable

from wormy.drivers.device import Device

COMMAND = 0xA0  # the command bit, and a pointer that moves on after each byte
ENABLE, ATIME, CONTROL, ID, RED = (COMMAND | r for r in (0x00, 0x01, 0x0F, 0x12, 0x16))
POWER_ON, MEASURING = 0x01, 0x03
IDS = (0x44, 0x4D, 0x10)
GAIN_4X = 1

CYCLES = 10  # of 2.4 ms each, so that the 0.1 s between two tails holds a whole measurement
FULL_SCALE = 1024 * CYCLES
# Each measurement begins with 2.4 ms of set-up. A little more, and none is read twice.
SAMPLE_SECONDS = 0.0024 * (1 + CYCLES) + 0.002

Counts = tuple[int, ...]


class Tcs34725(Device):
    address, pattern_register = 0x29, ATIME
    _enabled = 0  # what was last written to ENABLE

    def is_genuine(self) -> bool:
        """Whether the chip that answers is a TCS3472x. A VL53L0X has the same address."""
        return self._bus.read_steady(self.address, ID) in IDS

    def forget(self) -> None:
        self._enabled = 0

    def poll(self, is_news: Callable[[Counts], bool] = any) -> Counts | None:
        """Red, green and blue counts, or None if in doubt. Call it each SAMPLE_SECONDS at most."""
        if self._enabled != MEASURING:
            self._wake()
            return None
        counts = self._read()
        if not any(counts):  # as after a brown-out, which puts it to sleep
            if self._bus.read_steady(self.address, ENABLE) != MEASURING:
                self.forget()
            return None
        # News is read twice, in case of wrong bits. A small error does no harm.
        pairs = zip(counts, self._read(), strict=True) if is_news(counts) else ()
        return None if any(abs(a - b) > 2 + b // 16 for a, b in pairs) else counts

    def _wake(self) -> None:
        """In two polls, since it needs 2.4 ms between power and the first measurement."""
        bus, address = self._bus, self.address
        if not self._enabled:
            self.require_genuine()
            bus.write(address, ENABLE, [POWER_ON])
            self._enabled = POWER_ON
            return
        bus.write(address, ATIME, [256 - CYCLES])
        bus.write(address, CONTROL, [GAIN_4X])
        bus.write(address, ENABLE, [MEASURING])
        self._enabled = MEASURING

    def _read(self) -> Counts:
        data = self._bus.read(self.address, RED, 6)
        return data[0] | data[1] << 8, data[2] | data[3] << 8, data[4] | data[5] << 8
