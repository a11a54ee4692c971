import errno

import pytest

from drivers.bench_top import BenchTop, spy_on
from support import SCENARIOS, play
from wormy.config.chips import EXPANDERS
from wormy.drivers.i2c import ATTEMPTS, Bus, BusLocked, NoAnswer
from wormy.sim.scenarios import steps
from wormy.sim.scenarios.runner import run_file

DRIVERS = dict.fromkeys(kind.module for kind in EXPANDERS.values())
TABLES = [f"expander={e} spinner={s} reader=yes" for e in DRIVERS for s in ("ring", "angle")]
each_table = pytest.mark.parametrize("table", TABLES)
each_direction = pytest.mark.parametrize(
    "transfer", [lambda bus: bus.read(0x20, 0, 1), lambda bus: bus.write(0x20, 2, [0])]
)


class Failing:
    def __init__(self, code, times):
        self.code, self.times, self.attempts = code, times, 0

    def read_i2c_block_data(self, *arguments):
        self.attempts += 1
        if self.attempts <= self.times:
            raise OSError(self.code, "failed")
        return [42]

    write_i2c_block_data = read_i2c_block_data

    def receive(self, address, length):
        raise OSError(121, "the bus is free, and nobody is at that address")


@each_direction
@pytest.mark.parametrize("code", [121, errno.EIO, errno.EAGAIN])
def test_a_failed_transfer_is_retried_and_counted(transfer, code):
    bus = Bus(wire := Failing(code, ATTEMPTS - 1))
    transfer(bus)
    assert (wire.attempts, bus.failures) == (ATTEMPTS, {0x20: ATTEMPTS - 1})
    with pytest.raises(NoAnswer):
        transfer(Bus(wire := Failing(code, 99)))
    assert wire.attempts == ATTEMPTS


@each_direction
def test_a_timeout_is_not_retried(transfer):
    with pytest.raises(BusLocked):
        transfer(Bus(wire := Failing(errno.ETIMEDOUT, 1)))
    assert wire.attempts == 1


@each_table
def test_a_locked_bus_costs_one_timeout_and_is_freed_within_four_seconds(table):
    """raspberrypi/linux#1379: every transfer blocks for a second, until the chip loses power."""
    game = play(f"start spinner seats=1,2 {table}; spin blue")
    locked_at = game.clock.now
    game.do("fault bus-lock; lift 1.1")
    while game.view.summary()["turn"] == 1 and game.clock.now < locked_at + 4:
        game.do("wait 0.1")
    assert game.clock.now < locked_at + 2
    game.do("expect status=playing worms=7,8 turn=2 corrections=0")
    assert game.daemon._rig.scanner.bus.failures.total() == 1


def test_a_bus_that_stays_locked_leaves_most_of_the_time_to_the_pis_own_pins():
    top = BenchTop(sections={"pins": {"sensor_power": "none"}}, spinner="angle", reader=True)
    top.wire.lock = "timeout"
    frames = top.scan_for(30)
    assert {frame.missing for frame in frames} == {tuple(top.config.parts)}
    assert top.scanner.bus.failures.total() <= 11
    top.wire.lock = None
    assert not top.scan_for(2.1)[-1].missing


@each_table
def test_a_bus_on_which_everything_fails_only_pauses_the_game(table):
    """jpcornil-git/HA-mcp23017#45: one unhandled error 121 ended the polling for good."""
    play(
        f"""start spinner seats=1,2 {table}; spin green
        fault noise 1; wait 1; expect status=paused; lift 1.3
        repair; wait 1.6; expect status=playing worms=7,8 turn=2 corrections=0"""
    )


@pytest.mark.slow
@each_table
@pytest.mark.parametrize("fault", ["glitch 0.1", "noise 0.2", "glitch 1"])
def test_a_bad_bus_under_a_table_at_rest_makes_no_spin_move_or_color(table, fault):
    game = play(f"start spinner seats=1,2 {table}; spin blue; lift 1.1")
    heard = set(game.hear(f"fault {fault}; wait 10; repair; wait 2"))
    assert heard <= {"part_missing", "part_back", "spin"}
    game.do("expect status=playing worms=7,8 turn=2 corrections=0")


@pytest.mark.parametrize("expander", EXPANDERS)
def test_a_scan_at_rest_is_one_short_read_of_each_needed_chip(expander):
    top = BenchTop(expander=expander, spinner="angle", reader=True)
    top.scan_for(0.2)
    transfers = spy_on(top.wire)
    scans = len(top.scan_for(5, ["dock1", "spinner"]))
    assert {(way, address) for way, address, *_ in transfers} == {
        ("read", 0x20),
        ("read", 0x36),
        ("read", 0x29),
    }
    assert len(transfers) < 2.5 * scans


def test_the_bus_can_be_as_slow_as_an_idle_pi_4_s():
    def read_seconds(option):
        game = play(f"power-on {option}")
        began = game.clock.now
        game.electronics.bus.read_i2c_block_data(0x20, 0, 2)
        return game.clock.now - began

    assert read_seconds("") == pytest.approx(5 * 9 / 100_000)
    assert read_seconds("bus_khz=40") == pytest.approx(5 * 9 / 40_000)


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(SCENARIOS.glob("*.txt")), ids=lambda path: path.stem)
def test_every_scenario_file_holds_at_40_khz(path, monkeypatch):
    monkeypatch.setattr(steps, "USUAL_KHZ", 40)
    outcome = run_file(path)
    assert (outcome.error, outcome.failures) == (None, [])
