"""Eager children, who spin early or spin again, so that the table must work out who spun."""

import pytest

from game_steps import CAUGHT, GAPS, LET_BE, ONE_LEFT, REFUSALS, THREE, THREE_GAPS, TWO
from support import play


@pytest.mark.parametrize(
    ("steps", "result"),
    [
        ("spin green; spin orange; lift 1.1; lift 2.5", "turn=3 worms=7,7,8"),
        ("spin green; lift 1.1; spin orange; lift 2.5", "turn=3 worms=7,7,8"),
        ("spin green; lift 1.1; spin orange; lift 2.3; lift 3.5", "turn=1 worms=7,7,7"),
        ("spin green; lift 1.1; spin green; lift 2.3; lift 3.3", "turn=1 worms=7,7,7"),
        ("spin give; lift 1.1; lift 2.1; put 1.1", "turn=3 worms=8,7,8"),
        ("spin trade; lift 1.1; swap 1 2", "turn=3 worms=8,7,8"),
        ("spin add; lift 1.1; spin orange; lift 3.5", "turn=1 worms=7,8,7"),
        ("spin add; lift 1.1; spin orange; lift 2.5", "turn=3 worms=7,7,8"),
        ("spin wild; lift 1.1; spin orange; lift 2.5", "turn=3 worms=7,7,8"),
        ("spin wild; lift 1.1; spin orange; lift 3.5; lift 2.1", "turn=1 worms=7,7,7"),
        ("spin green; fault power-cut; repair; lift 1.1; lift 2.3", "turn=3 worms=7,7,8"),
        ("spin green; fault power-cut; lift 1.1; lift 2.3; repair", "turn=3 worms=7,7,8"),
        ("spin green; accept; lift 2.3", "turn=3 worms=8,7,8"),
    ],
)
def test_a_spin_that_comes_early_is_the_next_players_who_may_spin_afresh(steps, result):
    play(f"{THREE} spin blue; {steps}; {LET_BE} expect {result} {REFUSALS}")


@pytest.mark.parametrize(
    ("steps", "result"),
    [
        ("lift 2.3", "turn=3 worms=7,7,8"),
        ("spin orange; lift 2.5", "turn=3 worms=7,7,8"),
        ("spin orange; lift 2.3; lift 3.5", "turn=1 worms=7,7,7"),
    ],
)
def test_it_is_the_same_if_the_owed_move_is_made_while_the_arrow_still_turns(steps, result):
    early = "spin blue; flick green; lift 1.1; wait arrow;"
    play(f"{THREE} {early} {steps}; {LET_BE} expect {result} {REFUSALS}")


@pytest.mark.parametrize("move", ["lift 2.7; wait arrow", "wait arrow; lift 2.7"])
def test_a_quick_move_on_a_fresh_spin_is_not_taken_for_the_gift_that_it_replaces(move):
    game = play(f"{THREE_GAPS} spin wild; spin give; flick purple; {move}")
    game.do(f"spin orange; lift 3.5; {LET_BE} expect turn=1 worms=7,6,6")


def test_an_early_spin_that_stops_as_the_game_is_won_is_not_refused():
    game = play(f"{TWO} {ONE_LEFT} spin purple; pace 0.3; spin wild; lift 1.8; wait 3")
    game.do(f"expect winner=1 {REFUSALS}")


@pytest.mark.parametrize("drop", ["undo; spin blue; lift 1.1", "skip 1"])
def test_undo_and_skip_drop_a_held_spin(drop):
    assert play(f"{THREE} spin blue; spin green; {drop}; expect turn=2").view.prompt.key == "spin"


def test_only_the_latest_spin_is_held():
    play(THREE + "spin blue; spin green; spin orange; lift 1.1; lift 2.3;" + CAUGHT)


def test_a_child_may_not_take_the_better_of_two_spins():
    play(TWO + "spin blue; spin green; lift 1.3;" + CAUGHT)


@pytest.mark.parametrize(("spinner", "status"), [("ring", "playing"), ("button", "correcting")])
def test_only_a_button_can_tell_whose_spin_it_was(spinner, status):
    opening = f"start spinner seats=1,2,3 spinner={spinner};"
    play(f"{opening} spin wild; spin add; spin blue; lift 2.1; wait 3.5; expect status={status}")


def test_the_next_childs_button_is_never_taken_for_a_spin_made_afresh():
    opening = "start spinner seats=1,2,3 spinner=button; spin blue; spin wild; lift 1.1;"
    play(opening + "spin green; expect turn=3")


@pytest.mark.parametrize(("hole", "worms"), [("1.5", "6,7"), ("2.5", "7,6")])
def test_a_trade_between_two_does_not_tell_which_of_them_spun_it(hole, worms):
    game = play(GAPS + "spin wild; spin wild; spin trade; swap 1 2")
    game.do(f"spin orange; lift {hole}; {LET_BE} expect worms={worms}")


@pytest.mark.parametrize("early", ["spin wild; spin wild", "spin blue; spin wild; lift 1.1"])
def test_a_child_who_has_been_skipped_is_never_taken_to_have_spun_again(early):
    play(f"{THREE} {early}; skip 2; spin green; lift 3.3; expect turn=1")


AFRESH = GAPS + "spin blue; spin wild; lift 1.2; spin orange; lift 2.5;"  # or seat 1 spun it


@pytest.mark.parametrize("pause", ["", "wait 9;", "fault power-cut; repair; wait 2;"])
def test_a_worm_that_goes_back_does_not_settle_whose_spin_it_was(pause):
    game = play(f"{AFRESH} lift 1.5; {pause} put 1.5; expect turn=1")
    game.do("spin green; expect turn=1; lift 1.3; expect turn=2 worms=5,6")


def test_a_pass_by_the_button_outlasts_another_childs_twirl():
    game = play(GAPS + "spin blue; spin wild; lift 1.2; spin wild; press 2; expect turn=1")
    game.do("lift 1.5; put 1.5")
    assert game.view.prompt[:2] == ("spin", 1)


def test_a_twirl_that_looks_like_the_gift_of_a_replaced_spin_costs_nobody_a_turn():
    game = play(f"{THREE} spin blue; spin give; lift 1.1; spin add; lift 2.1; spin wild")
    game.do(f"expect turn=3; lift 3.1; put 2.1 blue; {LET_BE} expect turn=1 worms=7,8,7")


@pytest.mark.parametrize(
    ("steps", "result"),
    [
        ("spin green; lift 1.1; spin green; lift 2.3; spin purple; lift 3.3; lift 1.7", "6,7,7"),
        ("spin wild; lift 1.1; spin add; spin purple; lift 1.7", "6,8,8"),
        ("spin wild; lift 1.1; spin wild; spin wild; spin green; lift 2.3", "7,7,8"),
        ("spin trade; lift 1.1; spin trade; swap 2 3; swap 3 2; spin green; lift 1.3", "6,8,8"),
        ("spin trade; lift 1.1; spin trade; swap 2 3; spin green; lift 3.3", "7,8,7"),
    ],
)
def test_a_doubt_about_who_spun_lasts_until_a_worm_settles_it(steps, result):
    play(f"{THREE} spin blue; {steps}; {LET_BE} expect worms={result} {REFUSALS}")


def test_a_child_may_spin_afresh_after_one_who_had_nothing_to_do_spun_again():
    play(f"{TWO} spin add; spin blue; spin green; lift 2.3; {LET_BE} expect turn=1 worms=8,7")


def test_that_goes_for_a_second_spin_of_wild_too():
    game = play(f"{THREE} spin blue; lift 1.1; spin add; spin wild; spin give")
    game.do(f"lift 3.1; put 1.1; {LET_BE} expect turn=1 worms=8,8,7")


def test_a_twirl_that_outlasts_a_spin_does_not_settle_whose_the_last_one_was():
    game = play(f"{AFRESH} lift 1.5; spin green; put 1.5; lift 1.3")
    game.do(f"{LET_BE} expect turn=2 worms=5,6 {REFUSALS}")


def test_two_turns_with_nothing_to_do_do_not_make_a_twirl_a_move():
    game = play(TWO + "spin add; spin add; spin green")
    assert game.hear("lift 2.3; expect turn=1 worms=8,8") == []


def test_an_account_that_needs_a_foul_does_not_come_back_with_a_twirl():
    game = play(GAPS + "spin blue; spin wild; lift 1.2; spin add; put 2.3 blue; lift 2.5")
    assert "spin_held" not in game.hear("spin green; expect turn=1")


def test_a_child_who_comes_back_does_so_in_every_account():
    game = play(f"{THREE} skip 3; spin blue; spin green; lift 1.1; spin green; press 3")
    game.do(f"lift 2.3; lift 3.3; {LET_BE} expect turn=1 worms=7,7,7")


def test_a_twirl_is_likelier_than_a_foul_in_the_first_guess():
    game = play(GAPS + "spin blue; spin trade; lift 1.2; spin purple; swap 1 2; lift 1.7")
    game.do("lift 1.5; wait 4; put 1.5; expect turn=2 worms=6,6 not_said=swap_back")
