"""The volume is turned with the grown-up's button and Go."""

from contextlib import closing

import pytest

from support import Game, play
from wormy.cli.mock import MockServices
from wormy.cli.volume import next_volume
from wormy.config import load_config
from wormy.sensing.buttons import Buttons
from wormy.speech.cues import Say
from wormy.storage.settings import Settings
from wormy.table.messages import (
    Abandon,
    Accept,
    GoPressed,
    GoTapped,
    SeatPressed,
    Undo,
    VolumeTurned,
)
from wormy.table.names import BIT

UP, DOWN = "VolumeTurned(is_up=True)", "VolumeTurned(is_up=False)"


def meant_by(touches):
    """Each word is a button that goes down or up, or the seconds until the next does."""
    buttons, now, closed, events = Buttons(), 0.0, 0, []
    for word in touches.split():
        now += 0 if word in BIT else float(word)
        closed ^= BIT.get(word, 0)
        events += buttons.update(now, closed, BIT.get(word, 0))
    events = [event for event in events if type(event) is not GoTapped]
    return [type(event) if type(event) is not VolumeTurned else repr(event) for event in events]


@pytest.mark.parametrize(
    ("touches", "meant"),
    [
        ("grownup .5 go .1 go 5 go .1 go .5 go 3 go grownup 5", [DOWN, DOWN, UP]),
        ("grownup .5 go .1 grownup .1 go 5", [DOWN]),
        ("grownup .5 go .1 grownup .1 grownup 5 grownup go", [UP]),  # a finger that slips
        ("button.1 1.25 grownup .2 go .1 go grownup button.1", [SeatPressed, DOWN]),
        ("grownup .5 go 1.75 button.2 .1 button.2 go grownup", [UP, SeatPressed]),
        ("grownup .5 go .1 go grownup 1 go .1 go grownup .1 grownup", [DOWN, GoPressed, Accept]),
        ("grownup .5 go .1 go 20 go .1 go", [DOWN, GoPressed]),  # a button that has stuck
        ("grownup 2.25 go .1 go grownup", [Undo, GoPressed]),
        ("grownup .5 button.1 .1 button.1 2 grownup", [SeatPressed, Undo]),
        ("go .5 grownup .1 grownup 2 go", [GoPressed, Abandon]),
    ],
)
def test_the_gesture_means_nothing_else_and_nothing_else_means_it(touches, meant):
    assert meant_by(touches) == meant


@pytest.mark.parametrize(
    "steps",
    [
        "power-on; press 1",
        "start spinner seats=1,2; spin blue",
        "start spinner seats=1 spinner=button",
        "start spinner seats=1,2; award 1",
        "start spinner seats=1,2; fault unplug dock2; wait 2",
        "start same-color seats=1,2 turn=60; lever",
    ],
)
def test_the_table_answers_and_the_game_is_untouched(steps):
    game = play(steps)
    before = game.view
    assert [key for key in game.hear("quieter; louder") if key in ("quieter", "louder")] == [
        "quieter",
        "louder",
    ]
    assert game.view == before


@pytest.mark.parametrize(
    ("volume", "quieter", "louder"), [(0, 15, 15), (15, 15, 25), (50, 40, 60), (100, 80, 100)]
)
def test_no_step_is_silent(volume, quieter, louder):
    assert [next_volume(volume, key) for key in (Say.QUIETER, Say.LOUDER)] == [quieter, louder]


def test_the_answer_comes_at_the_new_volume_which_is_stored(tmp_path):
    config, heard = load_config().changed("page", enabled=False), []
    settings = Settings(config, tmp_path)

    def listen(update):
        if update.cues and update.cues[0].key in ("louder", "quieter"):
            heard.append(settings.config.voice.volume)

    with closing(MockServices(settings, None, [listen])) as services, closing(Game()) as game:
        game._boot = services.boot
        game.do("power-on; quieter; quieter; louder")
    assert heard == [60, 40, 60]
    assert Settings(config, tmp_path).config.voice.volume == 60
