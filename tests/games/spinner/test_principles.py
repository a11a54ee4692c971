"""Eager, slow and fidgety children, who do nothing that the box forbids."""

import pytest

from game_steps import CAUGHT, GAPS, LET_BE, ONE_LEFT, THREE, TWO
from support import play

REFUSALS = "not_said=oops,not_yet,spin_owed,spin_ignored,spin_apple_off"
THREE_GAPS = THREE + "spin blue; lift 1.1; spin blue; lift 2.1; spin blue; lift 3.1;"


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


def test_a_child_who_changes_their_mind_is_not_blamed_for_anothers_twirl():
    prompt = play(TWO + "spin blue; lift 2.5; lift 1.1; put 1.1 blue;" + CAUGHT).view.prompt
    assert (prompt.key, prompt.seat) == ("put_back", 2)


@pytest.mark.parametrize("too_late", ["lift 2.3; spin green; lift 1.5", "lift 1.5; lift 1.6"])
def test_only_one_worm_may_be_late_and_only_until_the_spin_after(too_late):
    play(f"{THREE} spin wild; spin green; {too_late}; {CAUGHT}")


def test_a_late_move_can_win_and_the_win_can_be_undone():
    game = play(TWO + ONE_LEFT + "spin wild; spin green; lift 1.8; wait 1.5; expect winner=1")
    game.do("undo; wait 2; expect winner=none; put 1.8; wait 2; expect winner=none")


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


@pytest.mark.parametrize(("spinner", "status"), [("ring", "playing"), ("button", "correcting")])
def test_only_a_button_can_tell_whose_spin_it_was(spinner, status):
    opening = f"start spinner seats=1,2,3 spinner={spinner};"
    play(f"{opening} spin wild; spin add; spin blue; lift 2.1; wait 3.5; expect status={status}")


def test_the_next_childs_button_is_never_taken_for_a_spin_made_afresh():
    opening = "start spinner seats=1,2,3 spinner=button; spin blue; spin wild; lift 1.1;"
    play(opening + "spin green; expect turn=3")


def test_a_gift_stands_when_the_giver_twirls_a_worm_and_the_takers_wild_is_still_open():
    game = play(TWO + "spin blue; lift 1.1; spin wild; lift 2.1; spin give; lift 1.3; put 2.1")
    game.do("lift 1.8; expect turn=2 worms=6,8")


def test_a_trade_closes_a_passed_move_whoever_spun_it():
    game = play(GAPS + "spin wild; spin wild; spin trade; swap 1 2")
    assert "moved" not in game.hear("lift 2.8; put 2.8; expect turn=2")


@pytest.mark.parametrize(("hole", "worms"), [("1.5", "6,7"), ("2.5", "7,6")])
def test_a_trade_between_two_does_not_tell_which_of_them_spun_it(hole, worms):
    game = play(GAPS + "spin wild; spin wild; spin trade; swap 1 2")
    game.do(f"spin orange; lift {hole}; {LET_BE} expect worms={worms}")


@pytest.mark.parametrize(
    "late",
    ["spin wild; spin give; lift 2.5", "spin orange; spin give; undock 2; lift 2.5; dock 2"],
)
def test_a_late_move_makes_room_for_the_next_childs_gift(late):
    play(f"{THREE} spin blue; lift 1.1; {late}; lift 3.1; put 2.5; {LET_BE} expect worms=7,8,7")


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


@pytest.mark.parametrize("before", ["spin wild; lift 3.1", "spin blue; lift 3.1; lift 3.8"])
def test_a_gift_from_an_apple_in_the_hand_is_no_swap_although_another_worm_is_out(before):
    game = play(f"{THREE} spin wild; press 1; spin orange; lift 2.5; {before}; spin give")
    game.do("undock 1; lift 1.5; put 2.5; dock 1; expect turn=2 worms=7,8,7")


def test_a_twirl_that_looks_like_the_gift_of_a_replaced_spin_costs_nobody_a_turn():
    game = play(f"{THREE} spin blue; spin give; lift 1.1; spin add; lift 2.1; spin wild")
    game.do(f"expect turn=3; lift 3.1; put 2.1 blue; {LET_BE} expect turn=1 worms=7,8,7")


def test_a_gift_stands_when_its_taker_twirls_a_worm_and_the_giver_is_skipped():
    game = play(f"{THREE_GAPS} spin wild; lift 1.5; spin give; lift 2.3; put 1.1; skip 2")
    game.do("lift 1.7; spin green; lift 3.3; put 1.7; wait 5; expect status=playing worms=7,6,6")


def test_the_piles_last_worm_may_still_be_there_if_add_took_a_late_discard():
    game = play(TWO + "spin green; lift 1.3; spin orange; undock 2; lift 2.5; spin add; dock 2")
    game.do("put 1.3 orange; spin add; put 2.5 green; spin blue; lift 1.1")
    game.do(f"spin green; lift 2.5; {LET_BE} expect worms=7,7 {REFUSALS}")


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


@pytest.mark.parametrize("steps", ["put 1.5 orange; put 2.1", "put 2.1 blue; put 1.5 orange"])
def test_a_worm_that_was_chosen_may_go_back_though_the_next_child_adds_from_the_pile(steps):
    play(f"{THREE_GAPS} spin wild; lift 1.5; spin add; {steps}; {LET_BE} expect worms=7,8,7")


@pytest.mark.parametrize(("hole", "worms"), [("1.5", "7,6,6"), ("2.5", "6,7,6")])
def test_either_of_two_childrens_late_moves_may_be_a_twirl(hole, worms):
    game = play(f"{THREE_GAPS} spin wild; spin wild; press 2; lift 2.5; lift 1.5; spin purple")
    game.do(f"put {hole} orange; lift 3.7; {LET_BE} expect turn=1 worms={worms}")


def test_a_twirl_that_outlasts_a_spin_does_not_settle_whose_the_last_one_was():
    game = play(f"{AFRESH} lift 1.5; spin green; put 1.5; lift 1.3")
    game.do(f"{LET_BE} expect turn=2 worms=5,6 {REFUSALS}")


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


def test_a_twirled_worm_is_asked_of_the_child_who_has_been_traded_its_apple():
    game = play(f"{THREE} spin blue; lift 1.1; lift 3.5; spin trade; swap 2 3")
    assert game.view.prompt[:2] == ("put_back", 2)


def test_two_turns_with_nothing_to_do_do_not_make_a_twirl_a_move():
    game = play(TWO + "spin add; spin add; spin green")
    assert game.hear("lift 2.3; expect turn=1 worms=8,8") == []


def test_an_account_that_needs_a_foul_does_not_come_back_with_a_twirl():
    game = play(GAPS + "spin blue; spin wild; lift 1.2; spin add; put 2.3 blue; lift 2.5")
    assert "spin_held" not in game.hear("spin green; expect turn=1")


def test_a_child_who_comes_back_does_so_in_every_account():
    game = play(f"{THREE} skip 3; spin blue; spin green; lift 1.1; spin green; press 3")
    game.do(f"lift 2.3; lift 3.3; {LET_BE} expect turn=1 worms=7,7,7")


def test_a_takers_twirl_leaves_the_gift_with_them_and_with_nobody_else():
    game = play(f"{THREE_GAPS} spin wild; lift 1.5; spin give; put 3.1; lift 3.1; lift 2.3")
    game.do("put 1.1; lift 1.1; spin green; expect turn=3 worms=7,6,7")


def test_a_twirl_is_likelier_than_a_foul_in_the_first_guess():
    game = play(GAPS + "spin blue; spin trade; lift 1.2; spin purple; swap 1 2; lift 1.7")
    game.do("lift 1.5; wait 4; put 1.5; expect turn=2 worms=6,6 not_said=swap_back")


def test_a_child_whose_apple_is_being_asked_for_is_not_first_told_to_move():
    game = play(f"{TWO} lift 2.5; {CAUGHT} undock 2; spin blue; lift 1.1")
    assert game.hear("spin green") == ["spun", "seat_apple"]
    game.do("dock 2; put 2.5 orange; expect status=playing turn=2")
