"""The popping games where their rules meet: several worms out, the last card, undo and faults."""

import pytest

from game_steps import (
    ADVANCED,
    CAUGHT,
    FAST,
    FIVE_OUT,
    FOUR_KEPT,
    LET_BE,
    MIXED,
    READ,
    SAME,
    start,
)
from support import judge_of, play
from wormy.games import GAMES
from wormy.games.popping.game import PoppingGame
from wormy.play import Setup
from wormy.referee.readings import Readings
from wormy.table.messages import LeverSlid
from wormy.table.names import ALL_INPUTS, BIT


def test_the_worm_in_hand_is_not_wrong_during_the_grace_though_it_does_not_match():
    play(READ + "lever; lift pop.6; show; wait 8.5; put pop.6; expect turn=2 corrections=0")


def test_a_worm_lifted_in_the_grace_scores_the_one_in_hand_and_is_itself_wrong():
    play(SAME + "lever; lift pop.1; wait 4.5; lift pop.2; expect score=1,0;" + CAUGHT)


def test_a_mismatch_cannot_be_held_while_a_late_worm_is_out():
    game = play(READ + "lever; lift pop.6; show; wait 4; lift pop.1")
    assert len(game.latest.snapshot.match.game.fixes) == 2


def test_a_worm_in_a_wrong_hole_at_the_end_of_the_grace_can_only_go_home():
    play(
        SAME + "lever; lift pop.1; press 1; lift pop.2; lift pop.3; lift pop.4;"
        "lift pop.5; put pop.1; wait turn; lift pop.1; press 1;" + CAUGHT
        + "expect winner=none; put pop.5; expect status=playing turn=2 score=4,0"
    )  # fmt: skip


def test_a_kept_worm_that_goes_back_before_the_one_in_hand_comes_off_the_score():
    play(
        READ + "lever; lift pop.1; show; lift pop.6; show; put pop.1 blue; put pop.6;"
        "expect score=0,0; lift pop.6; wait turn; expect score=1,0;" + LET_BE
    )


@pytest.mark.parametrize("back", ["put pop.7; put pop.6", "put pop.6; put pop.7"])
def test_worms_that_were_out_together_may_have_changed_holes(back):
    play(f"{READ} lever; lift pop.6; show; lift pop.7; {back}; lift pop.6; wait turn;"
         f"{LET_BE} expect score=1,0")  # fmt: skip


def test_a_win_waits_until_the_extra_worm_is_back():
    game = play(SAME + FOUR_KEPT + "lift pop.5; lift pop.6")
    assert game.hear("press 1; expect winner=none") == ["kept", "extra_worm"]
    game.do(LET_BE + "put pop.6; expect winner=1")


def test_an_ordinary_worm_is_scored_though_a_mismatch_is_still_out():
    play(READ + "lever; lift pop.6; show; lift pop.1; show; expect score=1,0;" + CAUGHT)


def test_a_late_worm_is_not_scored_by_the_reader():
    play(READ + "lift pop.1; show; press 1; expect score=0,0")


@pytest.mark.parametrize("scoring", ["press 1", "lift pop.1", "wait turn"])
def test_a_worm_that_only_might_match_is_not_proved_by_the_reader_but_may_be_kept(scoring):
    play(
        MIXED + f"lever; lift pop.11; lift pop.6; show; expect score=1,0,0,0; {scoring};"
        "expect score=2,0,0,0 corrections=0"
    )


def test_a_last_worm_that_only_might_match_waits_for_the_button():
    play(
        MIXED + "lever; lift pop.1; lift pop.2; lift pop.11; lift pop.16; lift pop.6; show;"
        "wait turn;" + LET_BE + "press 1; expect winner=1"
    )


def test_a_last_worm_shown_after_the_grace_not_to_match_must_go_back():
    play(
        READ + FOUR_KEPT + "lift pop.6; wait turn; show;" + CAUGHT
        + "put pop.6; expect status=playing turn=2"
    )  # fmt: skip


def test_undo_asks_for_a_last_worm_that_was_in_hand():
    play(
        SAME + FOUR_KEPT + "wait turn; lever; wait turn; lever; lift pop.5; undo; press 1;"
        "expect winner=none;" + CAUGHT
    )


def test_worms_that_go_back_unseen_are_each_taken_to_be_in_their_own_hole():
    play(
        READ + "lever; lift pop.6; show; put pop.6; lift pop.1; press 1; lift pop.6;"
        "fault power-cut; put pop.6; put pop.1; repair; wait 1; lever; lift pop.6; wait turn;"
        + CAUGHT
    )


def test_a_worm_lifted_after_a_win_is_not_kept_by_an_undo():
    play(
        SAME + FOUR_KEPT + "lift pop.5; press 1; lift pop.6; undo; put pop.5 blue; press 1;"
        "expect winner=none;" + CAUGHT
    )


def test_a_wrong_positions_time_starts_afresh_after_a_pause():
    play(SAME + "lift pop.1; fault unplug pop2; wait 5; repair; wait 2; expect corrections=0")


def test_an_advanced_card_that_is_uncovered_again_comes_next():
    play(
        ADVANCED + "lever; lift pop.6; show; lift pop.1; show; put pop.6 green; lift pop.11; show;"
        "expect score=1,0,0,0; put pop.11; lift pop.7; show; lift pop.11; show;"
        "expect score=3,0,0,0"
    )


def test_accept_leaves_a_worm_in_a_wrong_hole_there():
    play(
        SAME + "lever; lift pop.1; press 1; lift pop.6; put pop.1; accept; wait turn;"
        + "expect score=1,0; lift pop.9; put pop.9;" + LET_BE + "put pop.6; expect score=0,0"
    )  # fmt: skip


def test_undo_gives_a_worm_back_to_the_keeper_that_it_had_before_the_turn():
    play(
        SAME + "lever; lift pop.1; wait turn; lever; put pop.1; lift pop.1; wait turn;"
        "expect score=0,1; undo; expect score=1,0 turn=2;" + LET_BE
    )


def test_undo_takes_back_one_turn_only():
    game = play(SAME + "lever; lift pop.1; wait turn; lever; lift pop.6; wait turn; undo")
    game.do("put pop.6; expect score=1,0 turn=2")
    assert "nothing_to_undo" in game.hear("undo; expect score=1,0 turn=2")


@pytest.mark.parametrize("before", ["lever; lift pop.1", FOUR_KEPT + "lift pop.5; press 1"])
def test_a_worm_that_undo_asks_for_cannot_be_scored(before):
    play(f"{SAME}{before}; undo; press 1; expect winner=none;{CAUGHT}")


def test_a_second_undo_takes_back_the_winning_turn():
    play(SAME + FOUR_KEPT + "lift pop.5; press 1; undo; expect score=4,0; undo; expect score=0,0")


def test_undo_leaves_a_worm_in_a_hole_that_it_asks_to_be_filled():
    game = play(SAME + "lever; lift pop.1; press 1; lift pop.6; put pop.1; undo;" + CAUGHT)
    assert (game.view.prompt.key, game.view.prompt.holes) == ("pop_back", ("pop.6",))
    game.do("put pop.6; expect status=playing score=0,0")


def test_the_first_claim_stands_until_go_or_the_lever():
    assert play(FAST + FIVE_OUT + "press 2").hear("press 1") == []
    play(FAST + FIVE_OUT + "lift pop.6; press 2; press 1; put pop.6; press go; expect winner=2")


def test_a_claim_lapses_when_fewer_than_five_are_out():
    play(FAST + FIVE_OUT + "press 1; put pop.5; press go; expect winner=none; lever;"
         "expect popping=yes")  # fmt: skip


def test_undo_takes_back_a_fast_win_and_leaves_the_worms_out():
    play(FAST + FIVE_OUT + "press 1; press go; undo; press go; expect winner=none;" + LET_BE)


def test_a_late_worm_in_the_fast_game_must_go_in_its_own_hole():
    game = play(FAST + "lever; lift pop.1; wait turn; lift pop.6; put pop.1;" + CAUGHT)
    assert (game.view.prompt.key, game.view.prompt.holes) == ("wrong_hole", ("pop.1", "pop.6"))


@pytest.mark.parametrize("fault", ["bus-lock", "unplug pop1", "power-cut"])
def test_a_worm_put_back_and_another_lifted_unseen_is_no_foul(fault):
    play(
        f"{READ} lever; lift pop.6; show; fault {fault}; put pop.6; lift pop.1; repair; wait 2;"
        "press 1; expect score=1,0;" + LET_BE
    )


def test_of_two_worms_lifted_unseen_the_mismatch_is_the_one_in_hand():
    play(
        start(options="seats=1,2 reader=yes cards=GGGGG,BBBBB")
        + "lever; lift pop.1; show; put pop.1; fault power-cut; lift pop.6; lift pop.1; repair;"
        + LET_BE + "expect score=1,0"
    )  # fmt: skip


def test_a_worm_lifted_unseen_between_turns_is_wrong():
    play(SAME + "fault power-cut; lift pop.1; repair;" + CAUGHT)


def test_a_worm_lifted_while_a_cut_turn_waits_for_the_lever_is_wrong():
    play(SAME + "lever; fault power-cut; repair; wait 1; lift pop.1;" + CAUGHT)


@pytest.mark.parametrize(
    ("meanwhile", "winner"),
    [("lift pop.5; press 1", "1"), ("lift pop.6; press 1; put pop.6; lift pop.5", "none")],
)
def test_a_press_in_a_pause_counts_only_for_the_worm_that_was_then_in_hand(meanwhile, winner):
    play(
        f"{SAME}{FOUR_KEPT} fault unplug pop2; wait 1; {meanwhile}; repair; wait 1;"
        f"expect winner={winner}"
    )


def test_a_turn_that_was_cut_short_is_undone_whole():
    play(
        SAME + "lever; lift pop.1; press 1; fault power-cut; repair; lever; undo; expect score=0,0"
    )


def test_a_popper_that_never_reports_the_end_is_stopped():
    judge = judge_of(Setup("same-color", (1, 2)), ALL_INPUTS)
    judge.handle(LeverSlid(), Readings(0.0))
    judge.watch(Readings(16.0, popper="busy"))
    assert (judge.game.phase, judge.due) == ("popping", 17.0)
    judge.watch(Readings(17.0, popper="busy"))
    assert (judge.game.phase, judge.details(Readings(17.0))["timer"]) == ("grace", None)


def test_a_hole_that_is_empty_from_the_start_is_nobodys_worm():
    position = ALL_INPUTS & ~BIT["pop.3"]
    game = PoppingGame.begin("same-color", (1, 2), 1, (), position).see(position, popping=False)
    assert (game.fixes, game.score) == ((), (0, 0))


BLUE, GREEN = ("blue",) * 5, ("green",) * 5


@pytest.mark.parametrize(
    ("game", "rows", "why"),
    [
        ("spinner", (BLUE, GREEN), "no cards"),
        ("same-color", (BLUE,), "2 rows of 5"),
        ("same-color", (BLUE, GREEN[1:]), "2 rows of 5"),
        ("same-color", (BLUE, (*GREEN[1:], "purple")), "one color"),
        ("same-color", (BLUE, BLUE), "only 5 blue"),
    ],
)
def test_cards_that_cannot_have_come_from_the_box_are_refused(game, rows, why):
    assert why in GAMES[game].misdeal(2, rows)
