"""The table says only what it can prove, however slow or eager the hands are."""

import pytest

from game_steps import ADVANCED, CAUGHT, FAST, FIVE_OUT, FOUR_KEPT, LET_BE, READ, SAME, start
from support import play

LONG = start(options="seats=1,2 turn=30")
NEXT_TURN = "wait turn; lever; wait turn;"


def counts(game):
    """What was said of the score. None is a cheer with no count."""
    cues = [cue for cue in game.cues if cue.key in ("kept", "returned")]
    return [(cue.key, None if cue.name == "uncounted" else cue.number) for cue in cues]


def test_an_unproven_count_is_said_once_as_the_players_next_turn_is_announced():
    game = play(SAME + "lever; lift pop.1; lift pop.2; wait turn; lever")
    assert counts(game) == []
    assert game.hear("wait turn")[-2:] == ["slide", "kept"]
    assert counts(game.do("lever;" + NEXT_TURN)) == [("kept", 2)]


@pytest.mark.parametrize("proof", ["press 1", "show"])
def test_the_button_and_the_reader_are_answered_at_once_with_the_count(proof):
    game = play(READ + "lever; lift pop.1")
    assert game.hear(proof) == ["kept"]
    assert counts(game.do(f"lift pop.2; {proof}; {NEXT_TURN}")) == [("kept", 1), ("kept", 2)]


def test_a_press_after_the_turn_has_passed_gets_a_cheer_and_the_count_waits():
    game = play(SAME + "lever; lift pop.1; wait turn; press 1")
    assert counts(game) == [("kept", None)]
    assert counts(game.do("lever; wait turn")) == [("kept", None), ("kept", 1)]


@pytest.mark.parametrize("proof", ["press 1", "show"])
def test_a_found_worm_gets_a_cheer_but_no_count_while_a_dropped_one_is_out(proof):
    game = play(start(options="seats=1,2 turn=30 reader=yes") + "lever; lift pop.6; lift pop.1")
    assert counts(game.do(proof)) == [("kept", None)]
    game.do(f"lift pop.7; put pop.6 green; put pop.7; {LET_BE} expect score=1,0")
    assert counts(game) == [("kept", None), ("kept", 1)]


def test_a_proven_worms_hole_is_the_wrong_hole_for_another():
    play(LONG + "lever; lift pop.1; press 1; lift pop.6; put pop.1;" + CAUGHT)


@pytest.mark.parametrize("pause", [0.2, 2, 10, 60])
def test_the_worm_in_hand_may_go_back_during_the_next_turn(pause):
    game = play(f"{SAME} lever; lift pop.11; wait 4.3; wait {pause}; lever; expect turn=2")
    game.do("lift pop.6; put pop.11 orange; wait turn; expect turn=1 score=0,1 corrections=0")
    assert counts(game) == []


def test_a_worm_in_each_hand_may_go_back_after_a_slide_during_the_grace():
    game = play(f"{SAME} lever; lift pop.11; lift pop.16; wait 4.3; lever; lift pop.6")
    game.do("put pop.11 orange; put pop.16 purple; wait turn; expect score=0,1 corrections=0")


@pytest.mark.parametrize("seats", ["1", "1,2"])
def test_so_may_a_dropped_worm_though_a_later_one_was_pressed_for(seats):
    game = play(start(options=f"seats={seats} turn=5") + "lever; lift pop.11; lift pop.1; press 1")
    game.do("wait 3.9; lever; lift pop.16; put pop.11 orange; put pop.16 purple; wait turn")
    assert game.do("expect corrections=0").view.score[0] == 1
    assert {count for _, count in counts(game)} == {None, 1}


@pytest.mark.parametrize(("then", "count"), [("press 1", 3), ("put pop.1 blue", 2)])
def test_those_that_stay_out_are_counted_as_their_finders_next_turn_is_announced(then, count):
    game = play(f"{SAME} lever; lift pop.1; lift pop.2; lift pop.3; wait 3.9; lever; {then}")
    assert counts(game.do("wait turn"))[-1] == ("kept", count)


def test_any_other_worm_is_on_its_card_once_the_lever_slides():
    play(SAME + "lever; lift pop.1; lift pop.2; wait turn; lever; lift pop.6; put pop.1;" + CAUGHT)


@pytest.mark.parametrize("held", ["lever; lift pop.6; show;", FOUR_KEPT + "lift pop.5;"])
def test_the_lever_waits_for_a_worm_that_must_go_back_and_for_the_last_card(held):
    game = play(READ + held)
    while game.view.timer:
        game.do("wait 0.2")
    assert "wait" in game.hear("lever; expect popping=no turn=1")


def test_a_child_alone_is_never_told_of_a_worm_that_then_goes_back():
    game = play(start(options="seats=1 turn=3") + "lever; lift pop.1; lift pop.6; wait turn; lever")
    assert counts(game.do("put pop.6 green; wait turn; expect score=1")) == [("kept", 1)]


def test_the_reader_alone_does_not_win_while_another_worm_is_unproven():
    four = "lever; lift pop.1; lift pop.2; lift pop.3; lift pop.4;"
    game = play(READ + four + "lift pop.5")
    assert game.hear("show; expect winner=none") == ["kept", "confirm"]
    game.do("press 1; expect winner=1")


def as_taught(dropped_before, proof="press 1;"):
    """Blue finds four worms and vouches for each. An orange one falls to the floor on the way."""
    finds = [f"lift pop.{hole}; {proof}" for hole in range(1, 5)]
    finds.insert(dropped_before, "lift pop.11;")
    return play(start(options="seats=1,2 turn=30 reader=yes") + "lever;" + "".join(finds))


@pytest.mark.parametrize("proof", ["press 1;", "show;", "show; press 1;"])
@pytest.mark.parametrize("dropped_before", range(4))
@pytest.mark.parametrize(
    "then",
    [
        "put pop.11 orange; expect winner=none score=4,0; lift pop.5; press 1",
        "lift pop.16; put pop.16 purple; lift pop.5; press 1; put pop.11 orange",
        "wait turn; wait 9; put pop.11 orange; lever; wait turn; lever; lift pop.5; press 1",
    ],
)
def test_a_dropped_worm_never_wins_for_a_child_who_vouches_for_each_find(
    dropped_before, proof, then
):
    game = as_taught(dropped_before, proof).do("expect winner=none")
    assert game.view.prompt.key == "confirm"
    game.do(f"{then}; expect winner=1 corrections=0")
    assert "returned" not in dict(counts(game))


def test_a_child_who_only_forgot_one_press_wins_by_pressing_again():
    three = "lift pop.1; press 1; lift pop.2; press 1; lift pop.3; press 1;"
    game = play(f"{LONG} lever; {three} lift pop.4; lift pop.5")
    assert game.hear("press 1; expect winner=none") == ["kept", "confirm"]
    game.do("press 1; expect winner=1")


def test_the_question_lapses_when_the_worm_in_hand_goes_back():
    assert as_taught(3).do("put pop.4 blue").view.prompt.key == "find_last"


def test_the_extra_worm_may_be_one_that_was_dropped_long_before_the_last_card():
    game = play(LONG + "lever; lift pop.11;" + "".join(f"lift pop.{n};" for n in range(1, 6)))
    assert game.hear("press 1; expect winner=none") == ["kept", "extra_worm"]
    game.do("put pop.11 orange; expect winner=1 corrections=0")


@pytest.mark.parametrize(("held", "winner"), [(0.1, None), (0.8, None), (1.1, 2)])
def test_naming_a_winner_takes_a_real_hold(held, winner):
    game = play(SAME)
    game.table.wires.set("button.2", True)
    assert game.do(f"wait {held}; accept").view.winner == winner


def test_a_mismatch_that_goes_back_late_brings_no_count_in_mid_turn():
    game = play(start(options="seats=1 turn=5") + "lever; lift pop.1; lift pop.6; wait turn; lever")
    assert counts(game.do("put pop.6; wait 5")) == []
    assert counts(game.do("wait turn")) == [("kept", 1)]


def test_a_press_for_the_last_card_does_not_vouch_for_a_worm_that_is_lifted_after_it():
    game = play(LONG + FOUR_KEPT + "lift pop.6; lift pop.7; press 1; lift pop.8")
    game.do("put pop.6; put pop.7; expect winner=none score=4,0")


def test_nor_does_a_press_that_was_waiting_for_a_worm_to_go_in():
    game = play(LONG + FOUR_KEPT + "lift pop.6; pace 0; lift pop.7; press 1; wait 0.05")
    game.do("lift pop.8; wait 1; put pop.6; wait 1; put pop.7; wait 1; expect winner=none")


def test_a_worm_moves_up_a_card_when_the_one_before_it_was_only_dropped():
    game = play(ADVANCED + "lever; lift pop.11; lift pop.6; lift pop.1; put pop.11 orange")
    assert [(worm.hole, worm.card) for worm in game.view.kept] == [(5, 0)]


def test_a_claim_needs_five_shown_worms_of_the_players_own_color():
    game = play(start("same-color-fast", "seats=1,2 turn=30 reader=yes show_tails=yes") + "lever")
    game.do("".join(f"lift pop.{hole}; show;" for hole in range(1, 6)))
    assert "too_few" in game.hear("press 2")
    game.do("press 1; press go; expect winner=1")


def test_a_claim_lapses_when_its_player_is_skipped():
    claimed = play(FAST + FIVE_OUT + "press 1").latest.snapshot.match.game
    assert (claimed.skip(1).claimant, claimed.skip(2).claimant) == (None, 1)


def test_a_mismatch_may_be_looked_at_while_a_dropped_worm_could_be_the_last_cards():
    opening = start(options="seats=1,2 turn=30 reader=yes") + FOUR_KEPT
    play(f"{opening} lift pop.6; lift pop.7; show; {LET_BE}")


@pytest.mark.parametrize(
    ("gesture", "result"),
    [("skip 1", "status=playing"), ("skip 2", "status=playing"), ("abandon", "status=lobby")],
)
def test_go_confirms_no_claim_when_it_begins_a_gesture(gesture, result):
    play(f"{FAST} {FIVE_OUT} press 1; {gesture}; wait 1; expect {result} not_said=winner")


def test_a_worm_that_is_lifted_again_at_once_may_be_shown_again():
    game = play(READ + "lever; lift pop.6; show; pace 0.3; put pop.6; lift pop.6")
    assert game.hear("show") == ["no_match"]
    game.do("wait turn;" + CAUGHT)
    assert game.latest.snapshot.match.game.shown == (5,)
