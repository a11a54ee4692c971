"""The real backend on the real clock, over mock pins and TCA9555s that answer at once.

`python -m tests.bench.instant_pi FILE ARGUMENT...` runs the wormy command, and prints each popping
turn's length. Through FILE, of 16-bit words, another process plays: the word at an expander's
address is the level of its pins. It does without the simulator, whose memory would be counted.
"""

import mmap
import os
import sys
import time
from collections import defaultdict
from types import SimpleNamespace

import gpiozero
import smbus2.smbus2 as smbus2

from wormy import cli

LEVER, SERVO_POWER = "GPIO17", "GPIO23"
INPUT, POLARITY = 0, 4
WORDS = 128
LEVER_HELD = 0  # While this word is set, the lever is slid twice a second.
TRANSFER_MICROSECONDS = 1  # This one slows the bus down.


class InstantPi:
    def __init__(self, words):
        self.words, self.address, self.powered_at = words, None, None
        self.registers = defaultdict(lambda: [0, 0, 0xFF, 0xFF, 0, 0, 0xFF, 0xFF])
        smbus2.ioctl = self.ioctl
        smbus2.os = SimpleNamespace(**vars(os) | {"open": lambda _, how: os.open(os.devnull, how)})
        gpiozero.Pin.state = property(self.read_pin, self.write_pin)

    def ioctl(self, fd, request, argument):
        if request == smbus2.I2C_SLAVE:
            self.address = argument
        elif request == smbus2.I2C_RDWR:
            raise OSError(121, "nobody is there")
        elif request == smbus2.I2C_SMBUS:
            if microseconds := self.words[TRANSFER_MICROSECONDS]:
                time.sleep(microseconds / 1e6)
            registers, block = self.registers[self.address], argument.data.contents.block
            first, length = argument.command, block[0]
            if argument.read_write == smbus2.I2C_SMBUS_READ:
                high, low = divmod(self.words[self.address], 256)
                registers[INPUT] = low ^ registers[POLARITY]
                registers[INPUT + 1] = high ^ registers[POLARITY + 1]
                block[1 : 1 + length] = registers[first : first + length]
            else:
                registers[first : first + length] = block[1 : 1 + length]

    def read_pin(self, pin):
        is_held = self.words[LEVER_HELD] and pin.info.name == LEVER
        return not (is_held and time.monotonic() % 0.5 < 0.2)

    def write_pin(self, pin, level):
        if pin.info.name != SERVO_POWER:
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
