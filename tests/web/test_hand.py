"""The virtual table's hand, on the virtual clock. Tails go BGOP from pop.1 on."""

import re
from collections import Counter
from itertools import permutations
from pathlib import Path

import pytest

import wormy
from web.serving import TAILS
from web.virtual import Virtual
from wormy.play import Abandon, Undo
from wormy.speech.phrases import Phrases
from wormy.table.names import DOCK_HOLES, POP_HOLES, rim_color

BLUE = POP_HOLES[::4]
RIMS = {hole: rim_color(index) for index, hole in enumerate(DOCK_HOLES)}


def keeping(holes, seat=1):
    return ";".join(f"tap {hole}; cards {seat}" for hole in holes)


def follow_the_glow(table, until):
    for _ in range(60):
        if until():
            return
        table.touch((table.truth["glowing"] or ["heap blue"])[0])
    pytest.fail(f"it led nowhere: {table.view.prompt}")


def test_a_tail_shows_at_once_and_only_while_its_worm_is_out():
    table = Virtual("same-color")
    assert {table.truth["worms"][hole] for hole in POP_HOLES} == {None}
    table.touch("lever; tap pop.2")
    table.touch("tap pop.3", 0.001)
    assert table.truth["held"] == {"pop.3": "orange"}
    table.wait(0.5)
    table.touch("tap pop.3")
    assert (table.truth["held"], table.game.table.loose) == ({}, [])


def test_matches_score_as_they_land_and_the_last_one_wins():
    table = Virtual("same-color")
    table.touch("lever")
    for count, hole in enumerate(BLUE, 1):
        assert table.touch(keeping([hole])).score == table.covered() == (count, 0)
    assert table.touch("tap pop.1").winner == 1


@pytest.mark.parametrize("way", ["cards 1", "press button.1", "press grownup"])
def test_a_wrong_worm_is_never_kept(way):
    table = Virtual("same-color")
    table.touch(f"lever; {keeping(BLUE[:4])}")
    view = table.touch(f"tap pop.2; {way}; press button.1")
    assert (view.score, view.winner, table.truth["held"]) == ((4, 0), None, {})


def test_in_order_only_the_next_card_is_covered():
    rows = (("blue",) * 5 + ("green",) * 5, ("orange",) * 5 + ("purple",) * 5)
    table = Virtual("different-colors-advanced", rows=rows)
    assert table.touch(f"lever; {keeping(['pop.1', 'pop.2'])}").score == (1, 0)
    assert table.refused == "no_match"


@pytest.mark.parametrize("pause", [0.001, 0.1, 0.25])
def test_quick_taps_keep_the_matches_and_leave_nothing_hanging(pause):
    table = Virtual("same-color")
    table.touch("lever")
    table.touch(";".join(f"tap {hole}" for hole in POP_HOLES[:16]), pause)
    view = table.wait(20)
    assert (view.score, view.turn, view.corrections) == ((4, 0), 2, 0)
    assert table.game.table.out == ["blue"] * 4


def test_a_worm_in_a_kept_worms_hole_is_corrected_by_taps():
    table = Virtual("same-color")
    table.touch("lever; tap pop.1; cards 1; tap pop.2; put pop.1 pop.2")
    assert table.wait(4).prompt.key == "wrong_hole"
    assert table.truth["glowing"] == ["tap pop.1"]
    assert table.touch("tap pop.1; tap pop.2").status == "playing"
    assert (table.view.score, table.game.table.worms["pop.2"]) == ((1, 0), "green")


def test_an_accept_and_an_undo_of_that_foul_leave_the_score_right():
    table = Virtual("same-color")
    table.touch("lever; tap pop.1; cards 1; tap pop.2; put pop.1 pop.2; press grownup")
    assert table.view.score == table.covered() == (1, 0)
    table.touch("down grownup; up grownup", 2.5)
    follow_the_glow(table, lambda: table.truth["glowing"] == ["lever"])
    assert (table.view.score, table.covered(), table.game.table.out) == ((0, 0), (0, 0), [])


def test_in_the_fast_game_only_five_covered_cards_claim():
    table = Virtual("same-color-fast")
    table.touch(f"lever; {keeping(BLUE[:2])}; {keeping(POP_HOLES[1:16:4], 2)}; press button.1")
    assert (table.refused, table.view.phase) == ("too_few", "popping")
    assert table.touch(f"{keeping(['pop.18'], 2)}; press button.2; press go").winner == 2


def test_a_typed_step_may_take_the_worm_out_of_the_hand():
    table = Virtual("same-color")
    table.touch("lever; tap pop.1; cards 1; tap pop.2")
    table.do("put pop.1")
    assert (table.truth["held"], table.errors) == ({}, [])


def test_a_worm_lifted_while_nothing_pops_is_corrected():
    table = Virtual("same-color")
    assert table.touch("tap pop.1; cards 1; tap pop.2", 4).status == "correcting"
    assert table.touch("tap pop.2").status == "playing"


def test_with_two_worms_out_the_marked_hole_gets_its_own():
    table = Virtual("spinner")
    table.do("spin blue")
    view = table.touch("tap 1.3; tap 1.1", 2.5)
    view = table.touch(f"tap {view.prompt.holes[0]}", 2)
    assert (table.truth["pile"], view.worms, view.status) == (["blue"], (7, 8), "playing")


def test_a_color_that_the_referee_cannot_check_is_checked_by_the_hand():
    table = Virtual("spinner", game={"any_order": True})
    table.do("spin blue")
    for gesture, why in [("tap 1.3", "wrong_color"), ("press button.1", "you_have_one")]:
        assert (table.touch(gesture).turn, table.refused) == (1, why)
    assert table.truth["glowing"] == ["tap 1.1", "tap 1.2"]


def test_after_a_game_the_glowing_holes_and_the_robot_refill_by_the_rims():
    table = Virtual("spinner")
    table.do("spin blue; lift 1.1; spin give; lift 2.8; put 1.1; spin green; lift 1.3; abandon")
    table.touch("robots 2")
    follow_the_glow(table, lambda: table.truth["glowing"] == ["spin"])
    assert RIMS.items() <= table.game.table.worms.items()


def test_a_stray_tap_on_a_face_arms_nothing():
    table = Virtual("spinner", (1, 2, 3))
    table.touch("face 2")
    table.do("spin blue; lift 1.1; spin blue; lift 2.1; spin blue; lift 3.1; spin green; lift 1.3")
    table.do("spin wild; press 2; spin trade")
    assert table.touch("face 1", 2).worms == (7, 7, 6)


@pytest.mark.parametrize("then", ["heap blue", "press go"])
def test_worms_in_the_basket_are_never_called_missing(then):
    table = Virtual("spinner", game={"reminder_seconds": 5})
    table.do("spin blue; lift 1.1; abandon")
    table.touch(then, 1)
    table.wait(50)
    assert "worms_lost" not in [cue.key for cue in table.game.cues]


def test_a_weak_flick_is_spun_again_and_a_tap_always_counts():
    table = Virtual("spinner")
    table.touch("flick -250", 4)
    assert "spin_weak" in [cue.key for cue in table.game.cues]
    assert table.touch("spin", 7).space


def test_a_click_of_no_length_is_a_press_and_a_lost_release_is_made_good():
    table = Virtual()
    table.touch("down button.2; up button.2", 0)
    assert table.touch("down button.3", 10).setup.players == (2, 3)
    assert table.touch("down button.3", 3).setup.players == (2,)  # a fresh hold, which leaves


def test_a_power_cut_darkens_the_table_until_it_is_repaired():
    table = Virtual("spinner")
    table.touch("fault power-cut")
    assert [table.truth[key] for key in ("power", "lamps", "faults")] == [False, [], ["power-cut"]]
    table.touch("repair", 2)
    assert [table.truth[key] for key in ("power", "lamps", "faults")] == [True, [1], []]


@pytest.mark.parametrize("fitted", [{}, {"spinner": "angle", "popper": "none", "docks": [1, 2]}])
def test_every_fault_on_offer_can_happen(fitted):
    table = Virtual(table=fitted)
    for kind, form in table.truth["possible_faults"].items():
        words = ["0.1" if each == "RATE" else each[-1 - n] for n, each in enumerate(form)]
        table.touch(f"fault {kind} {' '.join(words)}; repair", 0.05)
    assert table.errors == []
    assert ("no-magnet" in table.truth["possible_faults"]) == bool(fitted)


def test_tidying_brings_every_worm_home_and_shuffles_the_tails():
    table = Virtual()
    before = dict(table.game.table.worms)
    table.touch("tap pop.4; tap 1.1; tap 2.8; tidy")
    after = table.game.table.worms
    assert (table.truth["pile"], table.truth["held"], after["1.1"]) == ([], {}, "blue")
    assert after != before
    assert Counter(after.values()) == Counter(before.values())


def test_every_refusal_has_its_words_on_the_page():
    package = Path(wormy.__file__).parent
    source = "".join(path.read_text() for path in (package / "sim/players").rglob("*.py"))
    raised = {
        k for line in re.findall(r"Refused\(\".*", source) for k in re.findall(r'"(\w+)"', line)
    }
    assert raised == set(re.findall(r"refused-(\w+)", " ".join(Phrases().labels())))


@pytest.mark.parametrize("pause", [0.3, 0.6])
def test_mashing_go_takes_one_step_from_a_claim_and_one_from_the_win(pause):
    table = Virtual("same-color-fast")
    table.touch(f"lever; {keeping(BLUE)}; press button.1")
    assert table.touch("press go; press go; press go", pause).winner == 1
    table.wait(2)
    view = table.touch("press go; press go; press go", pause)
    assert (view.status, view.setup.game) == ("playing", "same-color-fast")


@pytest.mark.parametrize("gesture", ["keep 1.3 2", "face 2"])
def test_a_gift_may_be_dropped_or_tapped_anywhere_on_the_friends_apple(gesture):
    table = Virtual("spinner")
    table.do("spin blue; lift 1.1; spin blue; lift 2.1; spin give")
    assert table.touch(f"tap 1.3; {gesture}").worms == (6, 8)
    assert table.game.table.worms["2.1"] == "green"


def test_a_worm_that_was_lifted_during_an_undo_goes_home_in_its_own_name():
    table = Virtual("same-color-fast")
    table.touch(f"lever; {keeping(BLUE[:2])}")
    table.touch("tap pop.3", 0.05)
    table.game.tell(Undo())
    table.wait(0.6)
    table.touch("tap pop.3", 1)
    assert not [fix for fix in table.game.latest.snapshot.match.game.fixes if fix.source]
    follow_the_glow(table, lambda: table.truth["glowing"] == ["lever"])
    assert tuple(table.game.table.worms[hole] for hole in POP_HOLES) == TAILS


@pytest.mark.parametrize("gap", [0.2, 0.8, 1.55, 1.7])
def test_a_second_press_for_a_buttons_spin_is_not_told_off(gap):
    table = Virtual("spinner", (1,), 1, table={"spinner": "button"})
    table.touch("press button.1; press button.1", gap)
    table.wait(2)
    assert {"spin_owed", "not_yet"}.isdisjoint(cue.key for cue in table.game.cues)
    assert table.view.turns == 1


def test_an_undo_after_some_tidying_brings_back_the_colors_that_the_referee_knows():
    table = Virtual("spinner")
    table.do("spin blue; lift 1.1; spin green; lift 2.3; spin give; lift 1.7; put 2.3")
    table.game.tell(Abandon())
    table.wait(0.5)
    table.touch("tap 1.1")
    table.game.tell(Undo())
    table.wait(0.5)
    assert table.view.colors_in("2.3") == (table.game.table.worms["2.3"],) == ("purple",)


@pytest.mark.parametrize("pause", [0.1, 0.3])
def test_the_hands_own_press_never_turns_an_accept_into_an_award(pause):
    table = Virtual("different-colors", rows=(TAILS[:10], TAILS[10:]))
    table.touch("lever")
    table.touch(";".join(f"tap {hole}" for hole in POP_HOLES[:9]), 0.01)
    table.wait(pause)
    assert table.touch("press grownup", 3).winner is None


def test_a_tail_that_was_at_the_reader_as_the_power_came_on_is_read_in_the_end():
    table = Virtual("same-color-fast", table={"reader": True}, game={"show_tails": True})
    table.touch("lever")
    table.touch("tap pop.1; cards 1", 0.1)
    table.touch("fault power-cut")
    table.game.table.at_reader = "blue"
    table.touch("repair", 1)
    table.game.table.at_reader = None
    table.wait(10)
    assert table.covered() == (1, 0)


def said(table, key):
    return [cue for cue in table.game.cues if cue.key == key]


@pytest.mark.parametrize("pause", [0.001, 0.6])
def test_each_worm_on_a_card_is_proven_and_counted_aloud(pause):
    table = Virtual("same-color")
    table.touch("lever")
    table.touch("tap pop.1; tap pop.2; tap pop.5; tap pop.9", pause)
    table.wait(20)  # The last is still in the hand when time is up.
    assert [(cue.number, cue.name) for cue in said(table, "kept")] == [(n, None) for n in (1, 2, 3)]


def test_a_second_spin_waits_for_the_move_since_the_table_would_hold_it_for_a_friend():
    table = Virtual("spinner")
    table.do("spin blue")
    table.touch("spin", 7)
    assert (table.refused, said(table, "spin_held")) == ("your_move", [])


def test_a_color_that_was_passed_is_not_made_up_for_with_another():
    table = Virtual("spinner", game={"any_order": True})
    table.do("spin blue; spin wild")
    assert (table.touch("tap 1.3").worms, table.refused) == ((8, 8), "wrong_color")


@pytest.mark.parametrize("order", list(permutations(["1.1", "1.3", "1.5"])))
def test_each_worm_goes_back_in_its_own_hole_after_a_correction(order):
    table = Virtual("spinner")
    table.do("spin blue")
    table.touch("tap 1.3; tap 1.1; tap 1.5", 1.5)
    table.touch(";".join(f"tap {hole}" for hole in order), 1)
    follow_the_glow(table, lambda: table.truth["glowing"] == ["spin"])
    assert table.truth["pile"] == ["blue"]
    assert all(RIMS[hole] == color for hole, color in table.truth["worms"].items() if color)


def test_a_worm_that_stays_out_while_others_play_is_not_taken_for_one_from_the_pile():
    table = Virtual("spinner", (1, 2, 3))
    table.do("spin blue; lift 1.1; lift 1.3; spin purple; lift 2.7; spin orange; lift 3.5")
    table.do("spin blue; lift 1.2; spin add")
    table.touch("heap purple; tap 2.7; tap 1.3", 1)
    worms = table.game.table.worms
    assert (worms["2.7"], worms["1.3"], table.truth["glowing"]) == ("purple", "green", ["spin"])


def test_a_worm_in_a_wrong_hole_glows_while_the_last_match_waits_for_it():
    table = Virtual("same-color")
    table.touch(f"lever; {keeping(BLUE[:4])}; tap pop.2; put pop.1 pop.2; {keeping(BLUE[4:])}")
    assert table.truth["glowing"] == ["tap pop.1"]
    table.wait(20)  # The match was lifted in time.
    follow_the_glow(table, lambda: table.view.winner)
    assert (table.view.score, table.game.table.worms["pop.2"]) == ((5, 0), "green")


def test_in_the_fast_game_no_finger_cuts_short_anothers_look():
    table = Virtual("same-color-fast")
    table.touch("lever")
    table.touch("tap pop.3; tap pop.2; cards 1; press button.1; tap pop.3", 0.15)
    assert table.truth["held"] == {"pop.3": "orange", "pop.2": "green"}
    table.wait(3)
    assert (table.truth["held"], table.covered()) == ({}, (0, 1))


@pytest.mark.parametrize("name", ["spinner", "different-colors"])
def test_a_result_stays_until_go_plays_the_same_game_again(name):
    table = Virtual(name, (3, 1))
    table.touch("robots 1")
    table.do("spin blue; lift 3.1" if name == "spinner" else "lever; lift pop.1; press 3")
    table.do("award 3; wait 1")
    result = [table.truth[key] for key in ("worms", "mats", "pile")]
    table.touch("tap 3.1; tap pop.1", 60)
    assert [table.truth[key] for key in ("worms", "mats", "pile")] == result
    view = table.touch("press go; press go; press go", 0.4)
    assert (view.status, view.setup.game, view.setup.players) == ("playing", name, (3, 1))
    assert (table.truth["robots"], table.game.table.out, view.turns) == ([1], [], 0)


def test_a_head_start_is_laid_out_for_the_next_game_too():
    table = Virtual("spinner", game={"start_worms": [5, 8, 8, 8]})
    assert table.touch("tidy", 2).worms == (5, 8)
    assert table.touch("tidy", 4).status == "playing"
    table.do("spin add; put 1.8; award 2; wait 2")
    view = table.touch("press go", 2)
    assert (view.status, view.worms, len(table.truth["pile"])) == ("playing", (5, 8), 3)
