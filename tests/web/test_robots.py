"""The robots at the virtual table, on the virtual clock."""

import pytest

from web.virtual import Virtual
from wormy.games import GAMES
from wormy.play import Abandon, Undo
from wormy.sim.physical.keeper import TableKeeper
from wormy.table.names import POP_HOLES


def test_nobody_takes_a_worm_off_a_card_or_plays_a_robots_turn():
    table = Virtual("same-color")
    table.touch("lever; tap pop.1; cards 1")
    table.wait(18)
    assert (table.touch("tap pop.1").score, table.refused) == ((1, 0), "on_a_card")
    table.touch("robots 2; tap pop.2")
    assert (table.truth["held"], table.refused) == ({}, "robots_turn")


def test_a_robot_waits_while_undo_is_held():
    table = Virtual("spinner")
    table.do("spin blue; lift 1.1")
    table.touch("robots 2", 1)
    table.touch("down grownup", 2.3)
    assert table.view.prompt[:2] == ("put_back", 1)


def test_a_restart_keeps_the_robots_and_the_cards_that_were_dealt_by_hand(tmp_path):
    table = Virtual("different-colors")
    table.touch("tidy; robots 2; lever; tap pop.1; tap pop.2; tap pop.3; cards 1")
    before = table.truth
    table.restart(tmp_path)
    assert (table.truth["robots"], table.truth["mats"]) == ([2], before["mats"])


@pytest.mark.parametrize("presses", [0, 1, 3])
def test_robots_join_in_the_lobby_and_begin(presses):
    table = Virtual()
    for _ in range(presses):
        table.touch("press go")
    table.touch("robots 2,4")
    table.wait(30, until=lambda: table.view.status != "lobby")
    assert (table.view.setup.players, table.view.status) == ((2, 4), "playing")


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_robots_finish_every_game(game):
    table = Virtual(game, (1, 2, 3, 4) if game.startswith("different") else (1, 3))
    table.touch("robots 1,2,3,4")
    winner = table.wait(3000, until=lambda: table.view.winner).winner
    assert winner
    if game == "spinner":
        assert not any(hole.startswith(f"{winner}.") for hole in table.truth["worms"])
    else:
        assert all(card["worm"]["tail"] == card["color"] for card in table.truth["mats"][winner])


@pytest.mark.parametrize("game", ["same-color", "different-colors"])
def test_one_child_can_play_alone(game):
    table = Virtual(game, (1,))
    table.touch("lever")
    for hole in POP_HOLES:
        table.touch(f"tap {hole}", 0.3)
    assert table.wait(1).score == table.covered() >= (5,)


@pytest.mark.parametrize("last", ["pop.17", "pop.2"])
def test_a_robot_can_take_over_on_the_last_card(last):
    table = Virtual("same-color")
    table.do(f"lever; lift pop.1; lift pop.5; lift pop.9; lift pop.13; lift {last}; wait 20")
    assert table.view.prompt.key == "confirm"
    view = table.touch("robots 1", 6)
    assert (view.winner, view.score) == ((None, (4, 0)) if last == "pop.2" else (1, (5, 0)))


@pytest.mark.parametrize("relaunches", [0, 2])
def test_undoing_the_end_of_a_game_brings_back_its_robots_and_cards(tmp_path, relaunches):
    table = Virtual("different-colors")
    table.keeper = TableKeeper(tmp_path)
    table.touch("tidy; robots 2")
    before = table.truth["mats"]
    table.game.tell(Abandon())
    table.touch("tidy")
    for _ in range(relaunches):
        assert (table.restart(tmp_path).status, table.truth["robots"]) == ("lobby", [])
    table.game.tell(Undo())
    table.wait(0.5)
    assert (table.truth["robots"], table.truth["mats"]) == ([2], before)


@pytest.mark.parametrize("name", ["spinner", "same-color", "same-color-fast"])
def test_robots_leave_an_ended_game_for_an_undo_until_somebody_tidies(name):
    table = Virtual(name)
    if name == "spinner":
        table.do("spin blue; lift 1.1; spin green; lift 2.3")
    else:
        table.touch("lever; tap pop.1; cards 1")
        if name == "same-color":
            table.wait(18)
            table.touch("lever")
        table.touch("tap pop.2; cards 2")
    before = dict(table.game.table.worms), table.covered()
    table.game.tell(Abandon())
    table.touch("robots 2", 10)
    table.game.tell(Undo())
    assert table.wait(0.5).status == "playing"
    assert (table.game.table.worms, table.covered()) == before
    table.game.tell(Abandon())
    table.wait(0.5)
    table.touch(table.truth["glowing"][0], 5)
    assert table.game.table.out == []


def test_a_child_may_refill_the_apple_of_a_robot_that_is_waiting():
    table = Virtual("spinner")
    table.do("spin add; spin green; lift 2.3")
    table.game.tell(Abandon())
    table.touch("robots 2")
    assert table.truth["glowing"] == ["tap 2.3"]


def test_a_stray_worm_does_not_let_a_child_spin_for_a_robot():
    table = Virtual("spinner")
    table.do("spin blue; lift 1.1; lift 1.3")
    table.touch("robots 2; spin")
    assert (table.refused, table.view.is_spinning) == ("robots_turn", False)


def test_a_robots_worm_is_marked_and_shows_long_enough_to_be_seen():
    table = Virtual("same-color-fast")
    table.touch("robots 2; lever; tap pop.3", 0.2)
    table.wait(5, until=lambda: not table.truth["robots_worms"])
    table.wait(5, until=lambda: table.truth["robots_worms"])
    ((hole, seat),) = table.truth["robots_worms"].items()
    table.wait(0.75)
    assert (seat, hole in table.truth["held"]) == (2, True)


def test_a_robot_gives_up_its_seat_to_a_press_between_games_and_to_a_hold_in_one():
    table = Virtual()
    table.touch("press button.1; robots 2,3", 4)
    assert table.touch("press button.2").setup.players == (1, 2, 3)
    assert table.truth["robots"] == [3]
    table.touch("spin", 7)
    table.touch("down button.3; up button.3")
    assert (table.refused, table.truth["robots"]) == ("robots_button", [3])
    table.touch("down button.3; up button.3", 2)
    assert table.truth["robots"] == []


@pytest.mark.parametrize("name", ["spinner", "same-color"])
@pytest.mark.parametrize(("turns", "seconds"), [(2, 2), (3, 2), (3, 25)])
def test_undo_goes_back_past_the_robots_to_the_childs_own_turn(name, turns, seconds):
    table = Virtual(name, (1, 2, 3))
    table.touch("robots 2,3")
    before = dict(table.game.table.worms)
    if name == "spinner":
        table.do("spin blue; lift 1.1")
    else:
        table.touch("lever; tap pop.1; cards 1")
    table.wait(60, until=lambda: table.view.turns == turns)
    table.wait(seconds)
    table.game.tell(Undo())
    view = table.wait(6)
    assert (view.turn, view.turns, view.status, view.corrections) == (1, 0, "playing", 0)
    assert (table.game.table.worms, table.game.table.out) == (before, [])
    assert table.truth["glowing"] == ["spin" if name == "spinner" else "lever"]


def test_undo_while_a_robots_arrow_turns_goes_back_to_the_child_too():
    table = Virtual("spinner")
    table.touch("robots 2")
    table.do("spin blue; lift 1.1")
    table.wait(10, until=lambda: table.view.is_spinning)
    table.game.tell(Undo())
    view = table.wait(8)
    assert (view.turn, view.worms, table.truth["glowing"]) == (1, (8, 8), ["spin"])


def test_a_child_cannot_take_back_a_robots_wild():
    table = Virtual("spinner")
    table.do("spin add; spin wild; lift 2.1; spin green")
    assert (table.touch("robots 2; tap 2.1").worms, table.refused) == ((8, 7), "not_now")
