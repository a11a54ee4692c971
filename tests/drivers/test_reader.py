from itertools import groupby

import pytest

from bench.tails import ROOMS, shows
from drivers.bench_top import BenchTop
from support import SORTED_TAILS, play
from wormy.drivers.tcs34725 import SAMPLE_SECONDS, Tcs34725
from wormy.sensing.tail import Palette
from wormy.sim.chips.tcs34725 import DAYLIGHT, LAMPLIGHT

START = f"start same-color seats=1,2 reader=yes worms={SORTED_TAILS}"


def reader(lux=300, shares=LAMPLIGHT, **sections):
    top = BenchTop(sections=sections, reader=True)
    top.chips["reader"].room_lux, top.chips["reader"].room_shares = lux, shares
    top.scan_for(0.4, ())
    return top


def verdicts(top, *touches):
    """Each touch is a tail, or None, and its seconds."""
    frames = []
    for top.table.at_reader, seconds in touches:
        frames += top.scan_for(seconds, ())
    return [tail for tail, _ in groupby(frame.tail for frame in frames) if tail]


@pytest.mark.parametrize("room", [room for room in ROOMS if room != "sun"])
def test_each_show_is_decided_in_its_step_in_any_room(room):
    assert shows(room, 100) == {"right": 100}


def test_in_sunlight_it_is_unsure_rather_than_wrong():
    outcomes = shows("sun", 200)
    assert set(outcomes) == {"right", "unsure"}


def test_a_bad_bus_spoils_no_show():
    assert shows("lamps", 200, noise=0.05, glitch=0.01) == {"right": 200}


@pytest.mark.parametrize("lux", [0, 250, 300, 5000, 80_000])
def test_an_empty_reader_changes_no_frame_whatever_the_light_and_the_bus(lux):
    top = reader(lux)
    top.wire.glitch = 0.2
    assert verdicts(top, (None, 15)) == []


@pytest.mark.parametrize("shares", [(0.45, 0.45, 0.1), (0.255, 0.285, 0.46), (0.33, 0.35, 0.32)])
def test_yellow_white_or_halfway_between_blue_and_purple_is_unsure(shares):
    top = reader()
    top.chips["reader"].tails["odd"] = shares
    assert verdicts(top, ("odd", 0.3), (None, 0.1)) == ["unsure"]


def test_it_goes_by_the_builders_own_colors():
    top = reader(reader={"blue": [0.1, 0.45, 0.45], "purple": [0.16, 0.32, 0.52]})
    assert verdicts(top, ("purple", 0.3), (None, 0.1), ("blue", 0.3)) == ["purple", "blue"]


def test_two_colors_that_are_the_same_are_never_named():
    palette = Palette({"blue": (1, 2, 3), "purple": (1, 2, 3), "green": (1, 3, 1)})
    assert palette.match((1 / 6, 2 / 6, 3 / 6)) == "unsure"
    assert palette.match((0.2, 0.6, 0.2)) == "green"


@pytest.mark.parametrize("lux", [20, 2000])
def test_a_worm_left_lying_there_is_read_once_and_can_be_shown_again(lux):
    touches = ("green", 10), (None, 0.1), ("green", 0.3), (None, 5)
    assert verdicts(reader(lux), *touches) == ["green", "green"]


def test_a_worm_that_lay_there_at_power_on_can_be_shown_later_in_a_bright_room():
    top = BenchTop(reader=True)
    top.chips["reader"].room_lux = 2000
    touches = ("green", 1), (None, 5), ("green", 0.3)
    assert [tail for tail in verdicts(top, *touches) if tail != "unsure"] == ["green"]


def test_opening_the_curtains_is_no_color():
    top = reader(20)
    top.chips["reader"].room_lux, top.chips["reader"].room_shares = 2000, DAYLIGHT
    assert verdicts(top, (None, 5), ("blue", 0.3), (None, 5)) == ["unsure", "blue"]


def test_a_room_as_orange_as_a_tail_is_not_read_after_each_show():
    top = reader(2000, (0.58, 0.27, 0.15))
    assert verdicts(top, ("blue", 0.3), (None, 1), ("green", 0.3), (None, 1)) == ["blue", "green"]


@pytest.mark.parametrize("fault", ["reset reader", "unplug reader; repair", "bus-lock; wait 1.5"])
def test_it_reads_again_after_a_fault(fault):
    play(f"{START}; fault {fault}; lever; lift pop.1; show; expect score=1,0")


def test_its_absence_never_pauses_a_game():
    play(f"{START}; lever; fault unplug reader; wait 3; expect status=playing popping=yes")


def test_another_chip_at_its_address_is_found_out():
    top = BenchTop(reader=True)
    assert Tcs34725(top.bus).is_genuine()
    top.wire.chips[0x29] = top.chips["dock1"]
    assert not Tcs34725(top.bus).is_genuine()


def test_each_measurement_begins_with_its_set_up_and_none_is_read_twice():
    top = BenchTop(reader=True)
    top.scan_for(0.3)
    chip, colors, stored_at = top.chips["reader"], None, []
    for _ in range(2000):
        top.clock.sleep(0.00005)
        before, colors = colors, chip.read_at(0xB4, 8)
        if before and colors != before:
            stored_at.append(top.clock.now)
    assert stored_at[2] - stored_at[1] == pytest.approx(0.0024 + 0.024, abs=0.0001)
    assert stored_at[2] - stored_at[1] < SAMPLE_SECONDS
