"""The real backend on the real clock, over mock pins and a bus that answers at once.

`python -m tests.bench.instant_pi FILE ARGUMENT...` runs the wormy command, and prints each popping
turn's length. Through FILE, of 16-bit words, another process plays: the word at an expander's
address is its inputs.
"""

import mmap
import os
import sys
import time

import smbus2.smbus2 as smbus2

from wormy import cli

from ..cli.pi import SERVO_POWER, StandInPi

LEVER = "GPIO17"
WORDS = 128
LEVER_HELD = 0  # While this word is set, the lever is slid twice a second.
TRANSFER_MICROSECONDS = 1  # This one slows the bus down.


class InstantPi(StandInPi):
    def __init__(self, words):
        super().__init__()
        self.words, self.powered_at = words, None
        self.registers = {}
        for address, chip in self.bus.chips.items():
            words[address] = int.from_bytes(chip.read_at(0, 2), "little")

    def ioctl(self, fd, request, argument):
        if request == smbus2.I2C_SLAVE:
            self.address = argument
        elif request == smbus2.I2C_RDWR:
            raise OSError(121, "nobody is there")
        elif request == smbus2.I2C_SMBUS:
            block, key = argument.data.contents.block, (self.address, argument.command)
            if microseconds := self.words[TRANSFER_MICROSECONDS]:
                time.sleep(microseconds / 1e6)
            if block[0] == 1:  # Only the test of a chip's kind moves single bytes.
                chip = self.bus.chips[self.address]
                if argument.read_write == smbus2.I2C_SMBUS_READ:
                    (block[1],) = chip.read_at(argument.command, 1)
                else:
                    chip.write(bytes([argument.command, block[1]]))
            elif argument.command == 0:
                block[2], block[1] = divmod(self.words[self.address], 256)
            elif argument.read_write == smbus2.I2C_SMBUS_READ:
                block[1], block[2] = self.registers[key]
            else:
                self.registers[key] = block[1:3]

    def read_pin(self, pin):
        is_held = self.words[LEVER_HELD]
        return not (is_held and pin.info.name == LEVER and time.monotonic() % 0.5 < 0.2)

    def write_pin(self, pin, level):
        if self.note(pin) != SERVO_POWER:
            return
        if level:
            self.powered_at = time.monotonic()
        elif self.powered_at:
            print(f"turn lasted {time.monotonic() - self.powered_at}", flush=True)


if __name__ == "__main__":
    os.environ.update(GPIOZERO_PIN_FACTORY="mock", GPIOZERO_MOCK_PIN_CLASS="mockpwmpin")
    with open(sys.argv.pop(1), "r+b") as file:
        InstantPi(memoryview(mmap.mmap(file.fileno(), 0)).cast("H"))
    cli.main()
