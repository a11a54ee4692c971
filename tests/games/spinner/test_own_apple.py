"""Fidgety children. What one does with their own apple never costs another a turn."""

import pytest

from game_steps import CAUGHT, GAPS, LET_BE, THREE, THREE_GAPS, TWO
from support import play


def test_a_child_who_changes_their_mind_is_not_blamed_for_anothers_twirl():
    prompt = play(TWO + "spin blue; lift 2.5; lift 1.1; put 1.1 blue;" + CAUGHT).view.prompt
    assert (prompt.key, prompt.seat) == ("put_back", 2)


@pytest.mark.parametrize(
    ("turn", "worms"),
    [
        ("spin green; lift 1.3", "6,7,7"),
        ("spin add; put 1.1 blue", "8,7,7"),
        ("spin give; lift 1.3; put 2.1", "6,8,7"),
        ("spin trade; swap 1 2", "7,7,7"),
    ],
)
@pytest.mark.parametrize(
    ("picks_up", "puts_down"), [("undock 3", "dock 3"), ("lift 3.5", "put 3.5 orange")]
)
def test_what_a_child_does_with_their_own_apple_costs_nobody_a_turn(
    turn, worms, picks_up, puts_down
):
    game = play(f"{THREE_GAPS} {picks_up}; {turn}; expect turn=2 worms={worms}")
    game.do(f"spin purple; lift 2.7; expect turn=3; {puts_down}; spin orange; lift 3.5; wait 4")
    game.do("expect status=playing turn=1 not_said=not_yet,spin_ignored,seat_apple")


def test_a_worm_that_is_twirled_never_joins_the_pile():
    game = play(TWO + "lift 2.5; spin add; spin purple; lift 2.7; expect turn=1 worms=8,7")
    assert (game.view.prompt.key, game.view.prompt.holes) == ("put_back", ("2.5",))
    game.do("put 2.5 orange; expect status=playing worms=8,7")


def test_the_player_is_told_their_move_although_another_childs_worm_is_asked_for():
    game = play(TWO + "lift 2.5;" + CAUGHT)
    assert game.hear("spin blue") == ["spun", "take", "put_back"]
    assert game.hear("lift 1.1") == ["moved", "spin", "put_back"]


def test_a_worm_from_the_pile_in_a_childs_own_apple_stops_nobody_and_still_has_to_come_out():
    game = play(GAPS + "spin orange; put 2.3; lift 1.5; spin purple; lift 2.7; expect worms=6,6")
    assert game.view.prompt.key == "take_out"
    game.do("lift 2.3; expect status=playing worms=6,6")


def test_an_apple_is_asked_for_when_a_gift_may_have_gone_into_it():
    game = play(THREE_GAPS + "undock 3; spin give; wait 9; expect not_said=seat_apple")
    assert game.hear("lift 1.3; put 3.1; wait 3") == ["seat_apple"]
    game.do("dock 3; expect turn=2 worms=6,7,8 corrections=0")


@pytest.mark.parametrize(
    ("move", "hole", "worms"),
    [("spin give; lift 1.2; put 3.1", "3.1", "6,6,8"), ("spin add; put 1.1", "1.1", "8,6,7")],
)
def test_twirling_the_worm_that_has_just_come_costs_nobody_a_turn(move, hole, worms):
    game = play(f"{THREE_GAPS} {move}; lift {hole}; spin green; expect turn=2; lift 2.3")
    game.do(f"put {hole}; {LET_BE} expect status=playing turn=3 worms={worms} not_said=spin_held")


@pytest.mark.parametrize("before", ["spin wild; lift 3.1", "spin blue; lift 3.1; lift 3.8"])
def test_a_gift_from_an_apple_in_the_hand_is_no_swap_although_another_worm_is_out(before):
    game = play(f"{THREE} spin wild; press 1; spin orange; lift 2.5; {before}; spin give")
    game.do("undock 1; lift 1.5; put 2.5; dock 1; expect turn=2 worms=7,8,7")


def test_a_twirled_worm_is_asked_of_the_child_who_has_been_traded_its_apple():
    game = play(f"{THREE} spin blue; lift 1.1; lift 3.5; spin trade; swap 2 3")
    assert game.view.prompt[:2] == ("put_back", 2)


def test_a_child_whose_apple_is_being_asked_for_is_not_first_told_to_move():
    game = play(f"{TWO} lift 2.5; {CAUGHT} undock 2; spin blue; lift 1.1")
    assert game.hear("spin green") == ["spun", "seat_apple"]
    game.do("dock 2; put 2.5 orange; expect status=playing turn=2")
