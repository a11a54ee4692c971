"""Slow children, who make a move late or think better of it."""

import pytest

from game_steps import CAUGHT, GAPS, LET_BE, ONE_LEFT, REFUSALS, THREE, THREE_GAPS, TWO
from support import play


@pytest.mark.parametrize("passes", ["", "press 1;"])
@pytest.mark.parametrize(
    ("steps", "worms"),
    [
        ("spin green; lift 1.5; lift 2.3", "6,6,7"),
        ("spin green; lift 2.3; lift 1.5", "6,6,7"),
        ("spin green; lift 1.5; put 1.5; lift 2.3; lift 1.7", "6,6,7"),
        ("spin add; lift 1.5; put 2.1", "6,8,7"),
        ("spin give; lift 1.5; lift 2.3; put 3.1", "6,6,8"),
        ("spin trade; lift 1.5; swap 2 3", "6,7,7"),
        ("undock 1; lift 1.5; spin green; lift 2.3; spin green; lift 3.3; dock 1", "6,6,6"),
    ],
)
def test_a_move_that_was_passed_may_be_made_late(passes, steps, worms):
    play(f"{THREE_GAPS} spin wild; {passes} {steps}; {LET_BE} expect worms={worms} {REFUSALS}")


@pytest.mark.parametrize(
    ("steps", "worms"),
    [
        ("spin wild; lift 1.7; spin green; lift 2.3; put 1.7 purple", "8,7"),
        ("spin wild; lift 1.7; spin green; put 1.7; lift 1.1; lift 2.3", "7,7"),
        ("spin wild; lift 1.7; spin give; lift 2.3; put 1.7 green", "8,7"),
        ("spin wild; spin purple; lift 1.2; lift 2.7; put 2.7; lift 2.8", "7,7"),
        ("undock 1; dock 1; spin blue; spin green; lift 1.1; spin orange; lift 2.5", "7,7"),
        ("spin blue; spin add; lift 1.1; spin add; spin green; lift 1.3", "6,8"),
        ("undock 1; spin blue; lift 1.1; spin green; lift 2.3; dock 1", "7,7"),
    ],
)
def test_second_thoughts_and_second_spins_are_followed(steps, worms):
    play(f"{TWO} {steps}; {LET_BE} expect worms={worms} {REFUSALS}")


def test_a_child_alone_may_make_a_passed_move_late_too():
    play(
        f"start spinner seats=1; spin wild; spin green; lift 1.1; lift 1.3; {LET_BE} expect worms=6"
    )


@pytest.mark.parametrize("too_late", ["lift 2.3; spin green; lift 1.5", "lift 1.5; lift 1.6"])
def test_only_one_worm_may_be_late_and_only_until_the_spin_after(too_late):
    play(f"{THREE} spin wild; spin green; {too_late}; {CAUGHT}")


def test_a_late_move_can_win_and_the_win_can_be_undone():
    game = play(TWO + ONE_LEFT + "spin wild; spin green; lift 1.8; wait 1.5; expect winner=1")
    game.do("undo; wait 2; expect winner=none; put 1.8; wait 2; expect winner=none")


@pytest.mark.parametrize("hole", ["1.4", "3.1"])
def test_undoing_a_gift_asks_for_that_worm_and_not_for_one_chosen_for_wild(hole):
    game = play(f"{THREE_GAPS} spin wild; lift 1.4; spin give; lift 2.7; put {hole}; undo")
    assert game.view.prompt[:3] == ("hand_back", int(hole[0]), 2)
    game.do(f"lift {hole}; put 2.7; {LET_BE} expect turn=2 worms=6,7,7")


def test_a_color_that_was_passed_lets_no_other_color_go_late():
    unsure = "lift 1.2; lift 1.3; put 1.2; put 1.3;"
    play(GAPS + unsure + "spin blue; press 1; spin blue; lift 2.1; lift 1.5;" + CAUGHT)


def test_a_passed_move_cannot_be_made_from_an_apple_that_has_been_traded_away():
    game = play(THREE_GAPS + "spin wild; press 1; spin trade; swap 1 2")
    assert "moved" not in game.hear("lift 2.5; spin green; put 2.5")
    game.do("lift 3.3; wait 5; expect status=playing worms=7,7,6")


def test_a_gift_stands_when_the_giver_twirls_a_worm_and_the_takers_wild_is_still_open():
    game = play(TWO + "spin blue; lift 1.1; spin wild; lift 2.1; spin give; lift 1.3; put 2.1")
    game.do("lift 1.8; expect turn=2 worms=6,8")


def test_a_trade_closes_a_passed_move_whoever_spun_it():
    game = play(GAPS + "spin wild; spin wild; spin trade; swap 1 2")
    assert "moved" not in game.hear("lift 2.8; put 2.8; expect turn=2")


@pytest.mark.parametrize(
    "late",
    ["spin wild; spin give; lift 2.5", "spin orange; spin give; undock 2; lift 2.5; dock 2"],
)
def test_a_late_move_makes_room_for_the_next_childs_gift(late):
    play(f"{THREE} spin blue; lift 1.1; {late}; lift 3.1; put 2.5; {LET_BE} expect worms=7,8,7")


@pytest.mark.parametrize("hole", ["1.1", "1.5"])
def test_a_gift_from_a_dock_that_is_out_of_sight_is_not_taken_for_a_change_of_mind(hole):
    game = play(GAPS + "spin wild; lift 1.5; spin give; fault unplug dock2; wait 2")
    game.do(f"lift 2.7; put {hole}; repair; wait 2; expect turn=1 worms=7,6")


@pytest.mark.parametrize(
    ("steps", "worms"),
    [
        ("spin wild; spin give; lift 1.5; lift 2.3; put 1.5", "8,7"),
        ("spin wild; spin give; lift 1.5; spin green; lift 1.3", "6,8"),
        ("spin wild; spin give; lift 1.5; put 1.5; lift 1.7", "7,8"),
        ("spin wild; spin give; lift 1.5; lift 2.3; spin green; put 1.5; lift 1.3", "7,7"),
        ("spin blue; spin give; undock 1; lift 1.1; dock 1; lift 2.3; wait 9; put 1.1", "8,7"),
    ],
)
def test_a_gift_follows_a_late_move_that_makes_the_only_room(steps, worms):
    play(f"{TWO} {steps}; {LET_BE} expect worms={worms} {REFUSALS}")


def test_a_gift_is_no_longer_owed_once_second_thoughts_take_its_room():
    play(TWO + "spin wild; lift 1.5; spin give; put 1.5; spin green; expect turn=1")


def test_either_of_two_worms_that_are_out_at_a_spin_may_be_the_one_chosen_for_wild():
    game = play(TWO + "spin wild; lift 1.1; spin green; lift 2.3; lift 1.7; spin blue")
    game.do("put 1.1 blue; lift 1.1; wait 5; expect status=playing turn=2 worms=6,7")


def test_a_gift_stands_when_its_taker_twirls_a_worm_and_the_giver_is_skipped():
    game = play(f"{THREE_GAPS} spin wild; lift 1.5; spin give; lift 2.3; put 1.1; skip 2")
    game.do("lift 1.7; spin green; lift 3.3; put 1.7; wait 5; expect status=playing worms=7,6,6")


def test_the_piles_last_worm_may_still_be_there_if_add_took_a_late_discard():
    game = play(TWO + "spin green; lift 1.3; spin orange; undock 2; lift 2.5; spin add; dock 2")
    game.do("put 1.3 orange; spin add; put 2.5 green; spin blue; lift 1.1")
    game.do(f"spin green; lift 2.5; {LET_BE} expect worms=7,7 {REFUSALS}")


@pytest.mark.parametrize("steps", ["put 1.5 orange; put 2.1", "put 2.1 blue; put 1.5 orange"])
def test_a_worm_that_was_chosen_may_go_back_though_the_next_child_adds_from_the_pile(steps):
    play(f"{THREE_GAPS} spin wild; lift 1.5; spin add; {steps}; {LET_BE} expect worms=7,8,7")


@pytest.mark.parametrize(("hole", "worms"), [("1.5", "7,6,6"), ("2.5", "6,7,6")])
def test_either_of_two_childrens_late_moves_may_be_a_twirl(hole, worms):
    game = play(f"{THREE_GAPS} spin wild; spin wild; press 2; lift 2.5; lift 1.5; spin purple")
    game.do(f"put {hole} orange; lift 3.7; {LET_BE} expect turn=1 worms={worms}")


@pytest.mark.parametrize(
    ("steps", "worms"),
    [
        ("spin orange; put 1.3; lift 3.5", "7,6,6"),
        ("spin add; put 1.3 green; put 3.1 blue", "7,6,8"),
        ("spin trade; swap 1 3; put 3.3", "7,6,7"),
    ],
)
def test_a_twirl_that_was_taken_for_a_late_move_is_not_announced_and_may_end(steps, worms):
    game = play(f"{THREE_GAPS} spin wild; spin green; lift 2.3")
    assert game.hear("lift 1.3") == []
    game.do(f"{steps}; {LET_BE} expect worms={worms} {REFUSALS}")


LATE_AND_A_ROUND = [
    f"{THREE} {late}; spin green; lift 3.3; spin orange;"
    for late in (
        "spin wild; spin green; lift 2.3; lift 1.3",
        "spin wild; press 1; lift 1.3; spin green; lift 2.3",
        "spin wild; lift 1.1; spin green; lift 2.3; put 1.1 blue; lift 1.3",
    )
]


@pytest.mark.parametrize("opening", LATE_AND_A_ROUND)
def test_a_worm_that_was_lifted_after_a_pass_may_go_back_in_its_owners_next_turn(opening):
    play(f"{opening} put 1.3 green; lift 1.5; {LET_BE} expect turn=2 worms=7,7,7")


@pytest.mark.parametrize("opening", LATE_AND_A_ROUND)
def test_after_that_turn_it_is_on_the_pile(opening):
    play(f"{opening} lift 1.5; spin blue; put 1.3 green; {CAUGHT}")


def test_a_worm_that_was_chosen_in_its_own_turn_is_on_the_pile_after_two_spins():
    game = play(f"{THREE} spin wild; lift 1.3; spin green; lift 2.3; spin green")
    game.do(f"put 1.3 green; {CAUGHT}")


@pytest.mark.parametrize("spinner", ["ring", "button"])
def test_a_spin_may_come_before_a_gift_that_a_late_move_made_room_for(spinner):
    game = play(f"start spinner seats=1,2 spinner={spinner}; spin wild; spin give; lift 1.5")
    game.do(f"spin blue; lift 2.3; put 1.5; lift 1.1; {LET_BE} expect turn=2 worms=7,7")


def test_a_takers_twirl_leaves_the_gift_with_them_and_with_nobody_else():
    game = play(f"{THREE_GAPS} spin wild; lift 1.5; spin give; put 3.1; lift 3.1; lift 2.3")
    game.do("put 1.1; lift 1.1; spin green; expect turn=3 worms=7,6,7")
