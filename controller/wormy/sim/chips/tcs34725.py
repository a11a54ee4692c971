"""The TCS34725 (ams TCS3472, v1-02), looking up past its LED at the room or at a tail.

The registers and timing are the datasheet's. The amounts of light are estimates.
"""

from collections.abc import Sequence
from random import Random

from wormy.sim.chips.chip import Chip
from wormy.sim.clock import Script
from wormy.sim.physical.table import Table

ENABLE, ATIME, WTIME, CONTROL, ID, STATUS, DATA = 0x00, 0x01, 0x03, 0x0F, 0x12, 0x13, 0x14
COMMAND, SPECIAL_FUNCTION = 0x80, 0x60
MEASURING = 0x03  # PON and AEN
GAINS = (1, 4, 16, 60)
CYCLE_SECONDS = 0.0024
SET_UP_SECONDS = 0.0024  # the datasheet's RGBC Init, before every measurement
COUNTS_PER_LUX = 1 / 40  # in one cycle, with no gain

DAYLIGHT, LAMPLIGHT = (0.33, 0.35, 0.32), (0.47, 0.33, 0.20)  # shares of red, green and blue
LED = (0.31, 0.36, 0.33)
STRAY_LUX = 60.0  # from the LED, with nothing to reflect it
TAIL_LUX = (1500.0, 5000.0)  # as squarely as the tail is held
LEAK = (0.01, 0.08)  # the share of the room's light that gets past a tail
TINT = 0.04  # how much each channel differs from worm to worm
FLICKER, NOISE = 0.04, 0.005

Light = Sequence[float]  # lux of red, green and blue


class SimTcs34725(Chip):
    def __init__(self, table: Table, rng: Random) -> None:
        self.room_lux = 300.0
        self.room_shares: Sequence[float] = LAMPLIGHT
        self.tails: dict[str, Sequence[float]] = table.config.reader._asdict()
        self._table, self._rng = table, rng
        self._runs = 0
        self.reset()

    def reset(self) -> None:
        self._registers = [0] * 32
        self._registers[ATIME] = self._registers[WTIME] = 0xFF
        self._registers[ID] = 0x44
        self._pointer = 0
        self._runs += 1

    def write(self, data: bytes) -> None:
        if not data or not data[0] & COMMAND or data[0] & SPECIAL_FUNCTION == SPECIAL_FUNCTION:
            return
        self._pointer, registers = data[0] & 0x1F, self._registers
        was_measuring = registers[ENABLE] & MEASURING == MEASURING
        for byte in data[1:]:
            if self._pointer <= CONTROL:
                registers[self._pointer] = byte
            self._pointer = self._pointer + 1 & 0x1F
        if was_measuring != (registers[ENABLE] & MEASURING == MEASURING):
            self._runs += 1
            registers[STATUS] = 0
            if not was_measuring:
                self._table.clock.spawn(self._measure(self._runs))

    def read(self, length: int) -> list[int]:
        start, self._pointer = self._pointer, self._pointer + length & 0x1F
        return (self._registers * 2)[start : start + length]

    def _measure(self, run: int) -> Script:
        rng, registers = self._rng, self._registers
        tail, reflected, leak = None, (0.0, 0.0, 0.0), 1.0
        while run == self._runs:
            cycles = 256 - registers[ATIME]
            yield SET_UP_SECONDS + cycles * CYCLE_SECONDS
            if run != self._runs:
                return
            light = self._light(reflected, leak)
            if self._table.at_reader != tail:  # It came or went at some point in this measurement.
                tail = self._table.at_reader
                reflected, leak = self._reflection(tail), rng.uniform(*LEAK) if tail else 1.0
                share, after = rng.random(), self._light(reflected, leak)
                light = [old + (new - old) * share for old, new in zip(light, after, strict=True)]
            self._store(light, cycles)

    def _reflection(self, tail: str | None) -> tuple[float, float, float]:
        if tail is None:
            return 0.0, 0.0, 0.0
        rng, lux = self._rng, self._rng.uniform(*TAIL_LUX)
        red, green, blue = (lux * s * rng.uniform(1 - TINT, 1 + TINT) for s in self.tails[tail])
        return red, green, blue

    def _light(self, reflected: Light, leak: float) -> Light:
        room = self.room_lux * leak * (1 + FLICKER * (2 * self._rng.random() - 1))
        shares = self.room_shares
        return [reflected[i] + room * shares[i] + STRAY_LUX * LED[i] for i in range(3)]

    def _store(self, light: Light, cycles: int) -> None:
        registers, random = self._registers, self._rng.random
        scale = COUNTS_PER_LUX * cycles * GAINS[registers[CONTROL] & 3]
        full_scale, at = min(1024 * cycles, 0xFFFF), DATA
        for lux in (sum(light), *light):
            count = min(int(lux * scale * (1 + NOISE * (2 * random() - 1)) + random()), full_scale)
            registers[at], registers[at + 1] = count & 0xFF, count >> 8
            at += 2
        registers[STATUS] = 1
