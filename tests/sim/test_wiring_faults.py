"""The wiring faults, as scenarios take them."""

import pytest

from support import play
from wormy.errors import UserError

START = "start spinner seats=1,2"


@pytest.mark.parametrize("fault", ["shorted 1.1 1.2", "held 1.1 1.2", "stuck-closed 1.1"])
def test_a_lift_goes_unseen_until_the_repair(fault):
    game = play(f"{START}; fault {fault}; spin blue; lift 1.1; expect worms=8,8")
    assert game.do("repair").summary()["worms"] == (7, 8)


def test_a_neighbor_can_hold_a_reed_but_not_close_it():
    game = play(f"{START}; fault held 1.1 1.2; lift 1.1")
    grounded = game.table.wires.grounded
    assert grounded["dock1"] & 0b11 == 0b11
    game.do("lift 1.2; put 1.2")
    assert grounded["dock1"] & 0b11 == 0b10


@pytest.mark.parametrize("fault", ["wrong-address dock1", "no-magnet"])
def test_a_misfitted_part_pauses_the_game_until_the_repair(fault):
    game = play(f"{START} spinner=angle; fault {fault}; wait 2; expect status=paused")
    assert game.do("repair; wait 2").summary()["status"] == "playing"


def test_a_repair_puts_the_right_kind_of_chip_back():
    game = play(f"{START}; fault wrong-chip dock1; repair; wait 2; spin blue; lift 1.1")
    assert game.summary()["worms"] == (7, 8)


def test_a_jammed_servo_does_not_pop():
    game = play("start same-color seats=1,2; fault servo-jam; lever; wait 1; expect popping=no")
    assert game.do("repair; wait 1").summary()["popping"]


def test_a_fault_can_strike_a_button():
    game = play("start same-color seats=1,2; fault stuck-open lever; lever; wait 1")
    assert not game.summary()["popping"]


@pytest.mark.parametrize(
    ("fault", "complaint"),
    [
        ("crossed 1.1", "Write `crossed HOLE HOLE`"),
        ("crossed 1.1 1.1", "twice"),
        ("crossed 1.1 lamp.1", "two lamps"),
        ("chatter lamp.1", "unknown hole or input"),
        ("held 1.1 go", "unknown hole"),
        ("wrong-chip spinner", "no expander"),
    ],
)
def test_an_impossible_fault_is_refused(fault, complaint):
    with pytest.raises(UserError, match=complaint):
        play(f"{START} spinner=angle; fault {fault}")
