"""The TCA9555 (TI SCPS200) and PCA9555: four pairs of registers; the pointer toggles in a pair."""

from wormy.sim.chips.chip import SimExpander

INPUT, OUTPUT, POLARITY, CONFIGURATION = range(4)


class SimTca9555(SimExpander):
    def reset(self) -> None:
        self._pairs = [0, 0xFFFF, 0, 0xFFFF]
        self._pointer = 0

    @property
    def sinking(self) -> int:
        return ~self._pairs[OUTPUT] & ~self._pairs[CONFIGURATION] & 0xFFFF

    def write(self, data: bytes) -> None:
        if data:
            self._pointer = data[0] & 7
        for byte in data[1:]:
            pair, shift = self._pointer >> 1, 8 * (self._pointer & 1)
            self._pairs[pair] = self._pairs[pair] & ~(0xFF << shift) | byte << shift
            self._pointer ^= 1

    def read(self, length: int) -> list[int]:
        pairs, data = self._pairs, []
        self._sample()
        for _ in range(length):
            data.append(pairs[self._pointer >> 1] >> 8 * (self._pointer & 1) & 0xFF)
            self._pointer ^= 1
        return data

    def read_at(self, register: int, length: int) -> list[int]:
        if register & 1 or length != 2:
            return super().read_at(register, length)
        self._sample()  # Every scan reads a whole pair, so that is worth a short cut.
        self._pointer = register & 7
        word = self._pairs[self._pointer >> 1]
        return [word & 0xFF, word >> 8 & 0xFF]

    def _sample(self) -> None:
        pairs = self._pairs
        low = self._grounded() | ~(pairs[OUTPUT] | pairs[CONFIGURATION])
        pairs[INPUT] = ~low ^ (pairs[POLARITY] & pairs[CONFIGURATION])
