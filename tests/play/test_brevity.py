"""A table that has taught its game is brief, and says more to a child who is stuck."""

import pytest

from support import SORTED_TAILS, play
from voice.hearing import ENGLISH
from word_count import count
from wormy.speech.tunes import TUNES

TWO = "start spinner seats=1,2"
POPPING = f"start same-color seats=1,2 worms={SORTED_TAILS} turn=30"
TAKE_GREEN = "Blue player, take out one green worm. It has a triangle."


def spoken(game, steps):
    heard = len(game.cues)
    return " ".join(filter(None, map(ENGLISH.spoken, game.do(steps).cues[heard:])))


def test_a_spin_gets_what_to_do_a_move_gets_a_sound_and_a_turn_gets_a_name():
    game = play(TWO)
    assert spoken(game, "spin green") == "Green worm out!"
    assert spoken(game, "lift 1.3") == "Green player!"
    assert game.cues[-2].key in TUNES


def test_a_first_game_is_spoken_in_full():
    assert TAKE_GREEN in spoken(play(f"{TWO} first_time=yes"), "spin green")


def test_a_child_who_hesitates_hears_the_full_line_once_and_is_reminded_later():
    game = play(f"{TWO}; spin green")
    assert spoken(game, "wait 3") == ""
    assert spoken(game, "wait 3") == TAKE_GREEN
    assert spoken(game, "wait 15") == ""
    assert spoken(game, "wait 15").startswith(TAKE_GREEN)


def test_go_brings_the_full_line_at_once():
    game = play(f"{TWO}; spin green")
    assert spoken(game, "press go") == TAKE_GREEN
    assert spoken(game, "wait 10") == ""


@pytest.mark.parametrize(
    "steps",
    [
        TWO,
        *(f"{TWO}; spin {space}" for space in ("blue", "wild", "add", "trade")),
        f"{TWO}; spin blue; lift 1.1",
        f"{TWO}; spin blue; lift 1.1; spin add",
        f"{TWO}; spin blue; lift 1.1; spin give; lift 2.1",
        POPPING,
        f"{POPPING}; lever",
        f"{POPPING}; lever; lift pop.1; press 1",
        f"{POPPING}; lever; wait turn",
        "start same-color-fast seats=1,2; lever",
    ],
)
def test_a_child_who_stops_anywhere_is_told_what_to_do(steps):
    game = play(steps)
    assert spoken(game, "wait 6.5") == ENGLISH.text(game.view.prompt)


def test_children_who_are_busy_are_left_alone():
    assert spoken(play(f"{POPPING}; lever"), "wait 4; lift pop.7; wait 4; put pop.7; wait 4") == ""
    assert spoken(play(TWO), "wait 4.5; spin green") == "Green worm out!"


def test_a_found_worm_gets_its_sound_at_once():
    game = play(f"{POPPING}; lever; lift pop.1")
    assert game.hear("press 1") == ["kept"]
    assert ENGLISH.spoken(game.cues[-1]) == ""


@pytest.mark.parametrize("then", ["wait 6.5", "press 1"])
def test_the_sound_for_no_match_is_explained_to_a_child_who_keeps_the_worm(then):
    game = play(f"{POPPING} reader=yes; lever; lift pop.7")
    assert spoken(game, "show") == ""
    assert spoken(game, then) == "That one doesn't match. Put it back."


def test_a_child_who_has_not_been_called_is_named():
    game = play(f"{TWO}; spin wild")
    assert spoken(game, "spin green") == "Green player. Green worm out!"
    game = play(f"{TWO}; spin blue; spin add; lift 1.1; spin orange")  # Blue is called.
    assert spoken(game, "lift 2.5").startswith("Green player, ")  # Green had spun afresh.
    early = play(f"{POPPING}; lever; wait 30.2")
    assert spoken(early, "lever") == "Green player. Green tails!"


def test_everyone_is_named_while_a_stray_worm_has_the_prompt():
    game = play(f"{TWO},3; lift 3.1; wait 4")
    assert TAKE_GREEN in spoken(game, "spin green")
    assert "Green player" in spoken(game, "lift 1.3")


def test_a_count_follows_the_name_of_the_player_whose_it_is():
    game = play(f"{POPPING}; lever; lift pop.1; lift pop.2; wait turn; lever")
    assert spoken(game, "wait turn").endswith("Time's up! Blue player! You have 2.")


def test_corrections_and_wins_keep_their_words():
    assert spoken(play(TWO), "lift 1.1; wait 4").startswith("Oops! Blue player, your apple needs")
    assert "Blue player wins! Hooray! Press Go to play again." in spoken(play(TWO), "award 1")


def test_a_choice_is_offered_only_where_there_is_one():
    assert "How about" not in spoken(play(f"{TWO} first_time=yes"), "spin trade")
    assert "How about" in spoken(play(f"{TWO},3 first_time=yes"), "spin trade")
    give = "spin blue; lift 1.1; spin give"
    assert "Choose" not in spoken(play(f"{TWO} first_time=yes"), give)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "most"), [("spinner", 10), ("same-color", 15)])
def test_a_brisk_game_has_few_words_a_turn(game, most):
    words, turns, _ = map(sum, zip(*(count(game, 2, seed) for seed in range(3)), strict=True))
    assert words / turns <= most


def test_a_press_in_the_grace_is_answered_by_a_sound_alone():
    game = play(f"{POPPING}; lever; lift pop.1")
    while game.view.timer:
        game.do("wait 0.5")
    assert spoken(game, "press 1; expect said=kept").strip() == ""
