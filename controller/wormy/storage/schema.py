"""The stored format: what each record and field is called on disk, and how older data is read.

The quoted names are on users' cards, so they never follow a rename in the code.
"""

from collections.abc import Callable
from typing import Any

from wormy.games.popping.game import PoppingGame
from wormy.games.popping.worms import Kept, Loose
from wormy.games.spinner.board import Board, Lifted
from wormy.games.spinner.game import Checkpoint, SpinnerGame
from wormy.games.spinner.rules import Instruction, Move
from wormy.play import (
    Abandon,
    Accept,
    Adjust,
    Choose,
    ComeBack,
    Forget,
    GoBack,
    Greet,
    LobbyState,
    Match,
    Rename,
    Setup,
    Skip,
    Snapshot,
    Undo,
)
from wormy.play.saved import Best, Ended, Lessons, Tally
from wormy.referee.fix import Fix
from wormy.speech.cues import Cue
from wormy.storage.records import Heading, Malformed, PastGame
from wormy.table.messages import Frame

VERSION = 3  # of the store and the report file alike
TAG = "is"  # the key that holds a record's tag

# Each class has its tag, and a word for each field: `attribute=key`, or one word if both are alike.
RECORDS: dict[type, tuple[str, str]] = {
    Heading: ("Heading", "wormy began snapshot warm_up position"),
    PastGame: ("PastGame", "setup began winner corrections moved"),
    Frame: ("Frame", "time closed known angle tail popper missing drawn"),
    Cue: ("Cue", "key seat other color number holes name wording manner"),
    # Commands
    Greet: ("Greet", ""),
    Forget: ("Forget", ""),
    Choose: ("Choose", "setup is_briefed keeps_names"),
    Rename: ("Rename", "names"),
    Adjust: ("Retime", "turn_seconds extra_seconds start_worms"),
    GoBack: ("GoBack", "match turns"),
    Skip: ("Skip", "seat"),
    ComeBack: ("ComeBack", "seat"),
    Accept: ("Accept", ""),
    Undo: ("Undo", ""),
    Abandon: ("Abandon", ""),
    # Around a game
    Snapshot: ("Snapshot", "lobby match ended lessons tally"),
    Lessons: ("Lessons", "known is_teaching told has_cards"),
    Tally: ("Tally", "seed turns result bests head_start"),
    Best: ("Best", "game turns head_start"),
    Ended: ("Ended", "lobby match"),
    LobbyState: (
        "Lobby",
        "setup begins_itself excused counting may_play_alone known_missing=unmissed",
    ),
    Setup: ("Setup", "game players rows names"),
    Match: ("Match", "game corrections correction seconds_left"),
    Fix: ("Fix", "action seat other source target color"),
    # The spinner game
    SpinnerGame: (
        "SpinnerGame",
        "seats board player worms instruction=order progress declined undocked=away winner "
        "before_accept skipped held was_held may_be_done_over passed chooser others rank "
        "is_outvoted",
    ),
    Board: ("Board", "holes filled filled_at_spin lifted=air pile pile_colors pile_at_spin apples"),
    Lifted: ("Lifted", "worm hole"),
    Instruction: ("Order", "space moves trades may_pass"),
    Move: ("Move", "source target colors"),
    Checkpoint: ("Checkpoint", "board player passed"),
    # The popping games
    PoppingGame: (
        "PoppingGame",
        "name seats rows player phase colors loose kept claimant winner last_player kept_before "
        "shown skipped must_show has_pressed presses",
    ),
    Loose: ("Loose", "hole lifted_in_time=fair sits_in"),
    Kept: ("Kept", "hole seat card standing"),
}

# These are written without their tag, and are known by the first of these keys that they have.
UNTAGGED = {
    "Cue": "key",
    "Heading": "snapshot",
    "PastGame": "began",
    "Lifted": "worm",
    "Order": "space",
    "Move": "source",
    "Checkpoint": "board",
    "Loose": "fair",
    "Kept": "card",
}

# Keys whose number has a bit for each input. Any other number in a report must be small.
MASKS = {"known", "position", "excused", "unmissed", "counting", "filled", "filled_at_spin"}

Record = dict[str, Any]


def _without_fixes(game: Record) -> Record:
    """They follow from the board."""
    return {key: value for key, value in game.items() if key != "fixes"}


def _with_one_fix(match: Record) -> Record:
    """A correction was a list of cues, of which only the first was ever asked for."""
    if not (cues := match.pop("correction", None)):
        return match
    cue = cues[0]
    ends = {"put_back": ["target"], "pop_back": ["target"]}.get(cue["key"], ["source", "target"])
    holes = dict(zip(ends, cue.get("holes", ()), strict=False))
    fix = {TAG: "Fix", "action": cue["key"], "seat": cue.get("seat"), "other": cue.get("other")}
    return match | {"correction": fix | holes}


def _without_taken_along(game: Record) -> Record:
    """No game waits for a lifted apple any more, so a skipped child's needs no mark."""
    return {key: value for key, value in game.items() if key != "taken_along"}


def _with_new_standing(worm: Record) -> Record:
    """Both words meant that neither the button nor the reader had vouched for it."""
    is_unproven = worm.get("standing") in ("in_hand", "on_trust")
    return worm | {"standing": "unproven"} if is_unproven else worm


# For each older version, by tag: a function from such a record to the next version's. The records
# within it are converted first. A field that is added with a default needs no conversion.
CONVERSIONS: dict[int, dict[str, Callable[[Record], Record]]] = {
    1: {"SpinnerGame": _without_fixes, "Match": _with_one_fix},
    2: {"SpinnerGame": _without_taken_along, "Kept": _with_new_standing},
}


def upgrade(data: Any, version: int) -> Any:
    """Data that was stored in that version, as this one would have stored it."""
    for older in range(version, VERSION):
        try:
            data = _converted(data, CONVERSIONS[older])
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise Malformed(f"it is not as format {older} wrote it ({error!r})") from None
    return data


def _converted(data: Any, conversions: dict[str, Callable[[Record], Record]]) -> Any:
    if isinstance(data, list):
        return [_converted(item, conversions) for item in data]
    if not isinstance(data, dict):
        return data
    record = {
        key: value if key == "config" else _converted(value, conversions)
        for key, value in data.items()
    }
    tag = record.get(TAG) or next((tag for tag, key in UNTAGGED.items() if key in record), "")
    return conversions[tag](record) if tag in conversions else record
