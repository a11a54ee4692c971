"""The spinner game where its rules meet: lifted apples, several worms out, accept and undo."""

import pytest

from game_steps import CAUGHT, GAPS, LET_BE, ONE_LEFT, THREE, TWO, flick
from support import judge_of, play
from wormy.games.spinner.accounts import spin
from wormy.games.spinner.game import SpinnerGame
from wormy.play import Setup
from wormy.referee.fix import Fix
from wormy.referee.readings import Readings
from wormy.speech.cues import Cue, Say
from wormy.table.messages import TailRead
from wormy.table.names import ALL_INPUTS, BIT, COLORS

READ = "start spinner seats=1,2 reader=yes;"
UNLIKE = THREE + "spin blue; lift 1.1; spin green; lift 2.3; spin orange; lift 3.5;"


def fix_for(steps):
    prompt = play(f"{steps};{CAUGHT}").view.prompt
    return prompt.key, prompt.seat, prompt.other, prompt.holes


def test_lifting_the_apple_neither_ends_its_correction_nor_begins_another():
    game = play(TWO + "spin blue; lift 1.3;" + CAUGHT)
    assert game.hear("undock 1; wait 2; dock 1; wait 0.4; expect corrections=1") == []
    assert game.hear("undock 1; wait 4; dock 1; wait 4; expect corrections=1") == [
        "seat_apple",
        "put_back",
    ]
    assert "thanks" in game.hear("undock 1; put 1.3; dock 1; expect status=playing")


def test_a_correction_ends_while_somebody_elses_apple_is_lifted():
    play(TWO + "lift 1.3;" + CAUGHT + "undock 2; put 1.3; expect status=playing")


def test_a_worm_missing_from_a_lifted_apple_is_not_corrected_until_it_is_seated():
    play(TWO + "lift 1.3; undock 1;" + LET_BE + "dock 1;" + CAUGHT)


def test_a_lifted_apple_does_not_excuse_another():
    play(TWO + "undock 2; lift 1.3;" + CAUGHT)


def test_a_tail_from_a_lifted_apple_is_not_taken_for_the_worm_in_the_air():
    play(READ + "spin blue; lift 1.1; undock 2; lift 2.3; show; put 2.3; dock 2;" + LET_BE)


@pytest.mark.parametrize("pause", ["", LET_BE])
def test_a_worm_may_be_given_from_a_lifted_apple(pause):
    game = play(f"{GAPS} spin give; undock 1; lift 1.7; put 2.3; {pause} dock 1")
    assert game.do(LET_BE + "expect worms=6,8 turn=2").view.colors_in("2.3") == COLORS


@pytest.mark.parametrize(
    ("move", "worms"),
    [("spin give; undock 3; lift 1.7; put 2.3", "6,8,7"), ("spin add; undock 3; put 1.1", "8,7,7")],
)
def test_a_move_counts_while_a_bystanders_apple_is_lifted(move, worms):
    play(f"{UNLIKE}{move}; expect worms={worms} turn=2")


def test_a_give_between_two_lifted_apples_is_not_taken_for_a_swap():
    play(
        TWO + "spin blue; lift 1.1; spin give; undock 1; undock 2; lift 2.1; put 1.1; dock 1;"
        "dock 2; expect worms=8,7 turn=1;" + LET_BE
    )


@pytest.mark.parametrize("spin", ["spin wild", "spin give", "wait 0"])
def test_apples_swapped_with_no_trade_must_be_swapped_back(spin):
    assert fix_for(f"{GAPS}{spin}; swap 1 2") == ("swap_back", 1, 2, ())


def test_like_apples_lifted_together_with_no_trade_stay_their_owners():
    play(TWO + "spin wild; undock 1; undock 2; dock 1; dock 2; lift 1.1; expect turn=2;" + LET_BE)


def test_two_bystanders_like_apples_lifted_during_trade_stay_their_owners():
    play(THREE + "spin trade; undock 2; undock 3; dock 2; dock 3; expect turn=1;" + LET_BE)


def test_a_trade_counts_while_a_third_apple_is_lifted():
    play(THREE + "spin trade; undock 3; swap 1 2; expect turn=2; dock 3; expect turn=2;" + LET_BE)


def test_a_trade_of_like_apples_can_be_taken_back():
    play(TWO + "spin trade; swap 1 2; swap 1 2; expect turn=1;" + LET_BE)


@pytest.mark.parametrize("start", [THREE, UNLIKE])
def test_a_second_trade_is_wrong_and_the_player_keeps_the_apple_chosen_last(start):
    steps = start + "spin trade; swap 1 2; swap 1 3"
    key, *docks, _ = fix_for(steps)
    assert (key, sorted(docks)) == ("swap_back", [2, 3])
    play(f"{steps};{CAUGHT} swap 2 3; expect status=playing turn=2")


def test_two_trades_at_once_are_wrong():
    play(
        "start spinner seats=1,2,3,4; spin add; spin add; spin blue; lift 3.1; spin add;"
        "spin trade; swap 1 2; swap 3 4;" + CAUGHT
    )


def test_a_worm_that_falls_out_in_a_trade_goes_back_in_its_apple():
    assert fix_for(GAPS + "spin trade; lift 1.8; swap 1 2") == ("put_back", 2, None, ("2.8",))


@pytest.mark.parametrize(
    ("foul", "fix"),
    [
        ("spin wild; lift 1.7; put 2.3", ("hand_back", 2, 1, ("2.3", "1.7"))),
        ("spin give; put 2.3", ("take_out", 2, None, ("2.3",))),
        ("spin add; put 2.3", ("take_out", 2, None, ("2.3",))),
        ("spin green; lift 1.7; lift 1.3", ("put_back", 1, None, ("1.7",))),
        ("spin green; lift 1.3; lift 1.7", ("put_back", 1, None, ("1.7",))),
        ("spin add; put 1.1; lift 1.7", ("put_back", 1, None, ("1.7",))),
        ("spin wild; put 1.1; lift 2.7", ("put_back", 2, None, ("2.7",))),
        ("spin give; lift 1.7; put 2.3; lift 1.8", ("put_back", 1, None, ("1.8",))),
    ],
)
def test_a_correction_asks_for_the_least_that_makes_the_move_legal(foul, fix):
    assert fix_for(GAPS + foul) == fix


def test_worms_in_the_air_together_cannot_change_the_counts():
    game = play(GAPS + "spin add; accept; lift 1.3; lift 2.5; put 1.3; put 1.1;" + CAUGHT)
    assert (game.view.prompt.key, game.view.prompt.holes[1]) == ("hand_back", "2.5")
    game.do(f"lift {game.view.prompt.holes[0]}; put 2.5; expect status=playing worms=7,7")


def test_the_next_step_of_a_correction_follows_within_the_same_correction():
    game = play(TWO + "lift 1.1; lift 2.1;" + CAUGHT)
    assert game.hear("put 1.1; wait 0.8; expect corrections=1") == ["put_back"]
    assert game.view.prompt.holes == ("2.1",)


def test_a_pile_that_was_emptied_forgets_its_colors():
    game = play(
        TWO + "spin blue; lift 1.1; spin add; spin add; put 1.1; spin green; lift 2.3; spin add;"
        "spin add; put 2.3"
    )
    assert game.view.colors_in("2.3") == ("green",)


def test_a_pile_worm_that_is_put_in_and_taken_out_keeps_its_colors():
    game = play(
        TWO + "spin blue; lift 1.1; spin add; spin green; put 1.1; lift 1.1; lift 1.3; spin add;"
        "spin add; put 1.1"
    )
    assert game.view.colors_in("1.1") == ("blue", "green")


def test_a_worm_from_outside_the_game_must_come_out_and_does_not_join_the_pile():
    game = SpinnerGame.begin((1, 2), 1, ALL_INPUTS & ~BIT["1.1"]).see(ALL_INPUTS)
    assert game.fixes == (Fix("take_out", 1, source="1.1"),)
    game = game.see(ALL_INPUTS & ~BIT["1.1"])
    assert not game.fixes
    assert spin(game, "add").turn == 2


def test_a_wild_can_be_declined_while_another_childs_worm_is_out():
    play(TWO + "spin wild; lift 2.1; press 1; put 2.1; expect turn=2")


def test_a_declined_wild_can_still_be_taken():
    play(TWO + "spin wild; press 1; lift 1.4; expect turn=2 worms=7,8;" + LET_BE)


def test_a_button_after_the_move_does_not_decline_it():
    play(TWO + "spin wild; lift 1.4; press 1; put 1.4; expect turn=1")


def test_a_win_waits_for_a_right_position():
    play(
        TWO + ONE_LEFT + "spin wild; lift 2.1; lift 2.2; lift 1.8; wait 2;"
        "expect winner=none; put 2.1; wait 1; expect winner=1"
    )


def test_accept_declares_a_win_that_is_still_standing_its_second():
    play(TWO + ONE_LEFT + "spin wild; lift 1.8; accept; expect winner=1")


def test_a_spin_begun_in_a_tangle_counts_if_that_is_put_right_meanwhile():
    game = flick(play(GAPS + "spin blue; lift 1.2; put 2.3"), "green")
    assert "not_yet" not in game.hear("lift 2.3; wait 6; lift 2.4; expect worms=6,6")


def test_accept_leaves_a_right_position_open_to_second_thoughts():
    play(TWO + "accept; spin blue; lift 1.1; accept; put 1.1; expect turn=1;" + LET_BE)


@pytest.mark.parametrize(
    ("steps", "forgotten"),
    [
        ("spin green", ["1.3", "1.4"]),
        ("spin wild", []),
        ("spin green; lift 1.7; put 2.3", ["2.3"]),
    ],
)
def test_accept_forgets_the_colors_of_the_worms_concerned_and_no_others(steps, forgotten):
    view = play(f"{GAPS}{steps}; accept; expect turn=2").view
    holes = [f"{seat}.{hole}" for seat in (1, 2) for hole in range(1, 9)]
    assert [hole for hole in holes if view.colors_in(hole) == COLORS] == forgotten


def test_undo_takes_back_a_spin_with_all_that_was_accepted_since():
    play(
        TWO + "spin blue; lift 1.3; accept; lift 2.1; accept; undo; expect turn=1 worms=8,8;"
        "put 2.1; put 1.3; expect status=playing turn=1;" + LET_BE
    )


@pytest.mark.parametrize("back", ["swap 1 2", "undock 1; undock 2; dock 1; dock 2"])
def test_undo_takes_back_a_trade_of_like_apples(back):
    play(f"{TWO}spin trade; swap 1 2; undo;{CAUGHT}{back}; expect status=playing turn=1")


def test_undo_takes_back_a_give():
    play(
        GAPS + "spin give; lift 1.7; put 2.3; undo; expect turn=1 worms=7,7;" + CAUGHT
        + "lift 2.3; put 1.7; expect status=playing turn=1"
    )  # fmt: skip


def test_undo_takes_back_a_declared_winner():
    play(TWO + "award 2; expect winner=2; undo; expect winner=none turn=1")


def test_the_order_that_the_working_docks_saw_is_kept_through_a_pause():
    game = play(
        GAPS
        + "spin wild; fault unplug dock2; wait 1; lift 1.3; put 1.1; lift 1.5; put 1.3; repair;"
        + LET_BE
    )
    assert [game.view.colors_in(hole) for hole in ("1.1", "1.3")] == [("green",), ("orange",)]


@pytest.mark.parametrize(
    ("meanwhile", "result"),
    [
        ("spin wild; lift 1.2; spin blue; lift 2.1", "turn=1 worms=7,7"),
        ("spin blue; spin green; lift 1.1", "turn=2 worms=7,8"),
        ("spin line; spin blue; lift 1.1; spin add", "turn=1 worms=7,8"),
        ("spin trade; swap 1 2; spin blue; lift 2.1", "turn=1 worms=8,7"),
        ("spin add; spin wild; press 2", "turn=1 worms=8,8"),
        ("spin add; spin wild; press 2; spin add; spin wild", "turn=2 worms=8,8"),
        ("spin trade", "turn=1 worms=8,8"),
    ],
)
def test_spins_made_in_a_pause_are_taken_in_a_legal_order(meanwhile, result):
    play(f"{TWO}fault unplug dock1; wait 1; {meanwhile}; repair;{LET_BE} expect {result}")


def test_a_wrong_move_for_a_spin_made_in_a_pause_is_corrected_for_that_spin():
    play(
        TWO + "fault unplug dock1; wait 1; spin blue; lift 1.3; repair;" + CAUGHT
        + "put 1.3; lift 1.1; expect status=playing turn=2"
    )  # fmt: skip


def test_a_wrong_positions_time_starts_afresh_after_a_pause():
    play(
        TWO + "lift 1.1; fault unplug dock2; wait 5; repair; wait 2; expect corrections=0;" + CAUGHT
    )


def test_a_correction_outlasts_a_power_cut_and_is_counted_once():
    play(TWO + "lift 1.1;" + CAUGHT + "fault power-cut; repair;" + CAUGHT + "expect corrections=1")


def test_a_position_put_right_while_the_arrow_turns_is_not_corrected():
    game = flick(play(TWO + "lift 1.1; wait 1.5"), "add")
    game.do("put 1.1; wait 6; expect turn=2 corrections=0")


def test_a_foul_made_while_the_arrow_turns_is_timed_from_when_the_spin_is_read():
    game = flick(play(TWO), "green").do("lift 1.1")
    while game.view.space is None:
        game.do("wait 0.1")
    game.do("wait 2.5; expect corrections=0;" + CAUGHT)


def test_a_spin_cannot_overtake_a_win():
    game = flick(play(TWO + ONE_LEFT + "spin wild; lift 1.8"), "add")
    game.do("put 1.8; wait 6; expect winner=none turn=1 worms=1,8")


def test_the_reader_keeps_a_mixed_worm_to_the_apples_that_had_its_color():
    play(READ + "spin green; lift 1.1; lift 2.3; put 2.3; show;" + CAUGHT)


def test_a_tail_that_the_reader_cannot_name_proves_nothing():
    judge = judge_of(Setup("spinner", (1, 2)), ALL_INPUTS)
    before = judge.game
    assert (judge.handle(TailRead("unsure"), Readings(0.0)), judge.game) == (
        [Cue(Say.UNSURE)],
        before,
    )


def test_accept_does_not_seat_a_lifted_apple():
    play(TWO + "spin blue; undock 2; accept; spin green; wait 3; expect said=seat_apple")


def test_a_win_stands_whatever_hands_do_with_the_power_off():
    play(
        TWO + ONE_LEFT + "spin wild; lift 1.8; wait 1; fault power-cut; put 1.8; repair; wait 4;"
        "expect winner=1 worms=0,8"
    )


def test_undo_asks_for_a_move_that_was_made_with_the_power_off():
    play(TWO + "spin blue; fault power-cut; lift 1.1; repair; wait 1; undo;" + CAUGHT
         + "put 1.1; expect status=playing turn=1")  # fmt: skip
