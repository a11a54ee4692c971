"""Runs the wormy command on a stand-in Pi: `python pi.py STEPS ARGUMENT...`.

smbus2, gpiozero and the pin library are the real ones. The kernel's I2C call and the clock are
replaced, and boards.py provides the pins' device. The simulated table answers, and takes the
STEPS, which are separated by semicolons. At exit a last line on stderr tells what the servo did.
"""

import atexit
import errno
import mmap
import os
import signal
import sys
import time
import types
from random import Random

import gpiozero
import smbus2.smbus2 as smbus2

from wormy.config import GPIO, load_config
from wormy.sim.clock import Clock
from wormy.sim.physical.electronics import Electronics
from wormy.sim.physical.table import Table, shuffled_tails
from wormy.sim.players.scripted_hands import ScriptedHands
from wormy.sim.scenarios.steps import parse_step

SERVO, SENSOR_POWER, SERVO_POWER = 12, 22, 23


class MockPins:
    def __init__(self):
        self.pins = {}

    def ground(self, gpio, is_grounded):
        (self.pins[gpio].drive_low if is_grounded else self.pins[gpio].drive_high)()

    def is_high(self, gpio):
        return self.pins[gpio].function == "output" and bool(self.pins[gpio]._state)

    def has_pulsed(self):
        return True


class Device(MockPins):
    def __init__(self, path):
        super().__init__()
        with open(path, "r+b") as file:
            self.memory = mmap.mmap(file.fileno(), 0)


class GpioChip(Device):
    """The records of kernel.c."""

    def ground(self, gpio, is_grounded):
        self.memory[32 * gpio + 1] = is_grounded

    def is_high(self, gpio):
        return self.memory[32 * gpio] == ord("1")

    def has_pulsed(self):
        return self.memory[32 * SERVO + 2]


class GpioMem(Device):
    """A BCM2835's registers. A file forgets each set and clear at the next, so gpiozero tells."""

    SET, LEVEL = 0x1C // 4, 0x34 // 4

    def __init__(self, path):
        super().__init__(path)
        self.words = memoryview(self.memory).cast("I")

    def ground(self, gpio, is_grounded):
        self.words[self.LEVEL] = self.words[self.LEVEL] & ~(1 << gpio) | (not is_grounded) << gpio

    def is_high(self, gpio):
        is_output = self.words[gpio // 10] >> gpio % 10 * 3 & 7 == 1
        return is_output and bool(getattr(self.pins[gpio], "asked", False))

    def has_pulsed(self):
        return self.words[self.SET] == 1 << SERVO


class StandInPi:
    def __init__(self):
        config, rng = load_config(), Random(0)
        self.clock = Clock()
        self.table = Table(config, self.clock, rng, shuffled_tails(rng))
        self.hands = ScriptedHands(self.table, rng)
        self.bus = Electronics(config, self.table, rng).bus
        self.address, self.pulses = None, set()
        self.i2c_error, self.is_i2c_stale = int(os.environ.get("I2C_ERRNO", 0)), False
        device = os.environ.get("PI_HEADER", "")
        kind = GpioMem if device.endswith("gpiomem") else GpioChip
        self.header = kind(device) if device else MockPins()
        smbus2.ioctl = self.ioctl
        smbus2.os = types.SimpleNamespace(**{**vars(os), "open": self.open_device})
        gpiozero.Pin.state = property(self.read_pin, self.write_pin)

    def open_device(self, path, flags):
        if self.i2c_error:
            raise OSError(self.i2c_error, os.strerror(self.i2c_error), path)
        self.is_i2c_stale = False
        return os.open(os.devnull, flags)

    def ioctl(self, fd, request, argument):
        if request == smbus2.I2C_SLAVE:
            self.address = argument
        elif self.is_i2c_stale:
            raise OSError(errno.ENODEV, os.strerror(errno.ENODEV))
        elif request == smbus2.I2C_RDWR:
            (message,) = argument.msgs[: argument.nmsgs]
            assert message.flags == smbus2.I2C_M_RD
            for index, byte in enumerate(self.bus.receive(message.addr, message.len)):
                message.buf[index] = byte
        elif request == smbus2.I2C_SMBUS:
            assert argument.size == smbus2.I2C_SMBUS_I2C_BLOCK_DATA
            block = argument.data.contents.block
            span = slice(1, 1 + block[0])
            if argument.read_write == smbus2.I2C_SMBUS_READ:
                block[span] = self.bus.read_i2c_block_data(self.address, argument.command, block[0])
            else:
                self.bus.write_i2c_block_data(self.address, argument.command, block[span])

    def note(self, pin):
        gpio = int(pin.info.name.removeprefix("GPIO"))
        self.header.pins[gpio] = pin
        return gpio

    def read_pin(self, pin):
        gpio = self.note(pin)
        if pin.pull == "up":
            self.header.ground(gpio, self.table.wires.grounded[GPIO] >> gpio & 1)
        return pin._get_state()

    def write_pin(self, pin, value):
        gpio = self.note(pin)
        if gpio == SERVO and "lgpio" in sys.modules:
            self.watch_lgpio(sys.modules["lgpio"])
        pin._set_state(value)
        pin.asked = value
        if gpio == SENSOR_POWER:
            self.bus.power(self.header.is_high(gpio))
        elif gpio == SERVO_POWER:
            self.table.servo.power(self.header.is_high(gpio))
        elif gpio == SERVO and "lgpio" not in sys.modules:
            self.pulse(pin.frequency, value * 100)

    def watch_lgpio(self, lgpio):
        """Its pulses come in real time, so the table's servo follows what lgpio is asked for."""

        def tx_pwm(chip, gpio, frequency, percent):
            self.pulse(frequency, percent)
            return real(chip, gpio, frequency, percent)

        if (real := lgpio.tx_pwm).__module__ == "lgpio":
            lgpio.tx_pwm = tx_pwm

    def pulse(self, frequency, percent):
        pulse = round(percent / 100 / frequency * 1e6) if percent and frequency else None
        self.pulses.add(pulse or 0)
        self.table.servo.pulse(pulse)

    def take_steps(self, steps):
        yield 1.0
        for line in map(str.strip, steps.split(";")):
            if line == "crash":
                raise ZeroDivisionError
            if line.startswith("SIG"):
                signal.raise_signal(signal.Signals[line])
            elif line == "remove i2c":
                self.i2c_error, self.is_i2c_stale = errno.ENOENT, True
            elif line == "restore i2c":
                self.i2c_error = 0
            elif line == "see a pulse":
                while not self.header.has_pulsed():
                    time.sleep(0.01)
            else:
                verb, arguments = parse_step(line)
                yield from arguments if verb == "wait" else getattr(self.hands, verb)(*arguments)
        signal.raise_signal(signal.SIGTERM)

    def tell_of_the_servo(self):
        powered, pulses = self.table.servo.is_powered, sorted(self.pulses - {0})
        print(f"jolts={self.table.jolts > 0} powered={powered} pulses={pulses}", file=sys.stderr)


def loaded(prefix):
    return [name for name in list(sys.modules) if name.startswith(prefix)]


if __name__ == "__main__":
    pi = StandInPi()
    pi.clock.spawn(pi.take_steps(sys.argv.pop(1)))
    # The command imports its own wormy, so that all it loads is its own doing.
    for name in loaded("wormy."):
        del sys.modules[name]
    del sys.modules["wormy"]
    import wormy.cli
    import wormy.daemon.ports

    virtual = {"monotonic": pi.clock.read, "sleep": pi.clock.sleep}
    wormy.daemon.ports.time = types.SimpleNamespace(**{**vars(time), **virtual})
    if os.environ.get("LIST_MODULES"):
        atexit.register(lambda: print(*loaded("wormy.")))
    atexit.register(pi.tell_of_the_servo)
    wormy.cli.main()
