"""All that the table can say. Each language's file of phrases has the words."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Literal, NamedTuple, Self

from wormy.table.names import (
    APPLE_SIZE,
    DOCK_HOLES,
    GAME_NAMES,
    HOLES,
    POP_HOLES,
    POP_SIZE,
    SEATS,
    SPACES,
)

WORDINGS = 12  # a line's wordings take even turns if it has 2, 3, 4 or 6


class Traits(NamedTuple):
    is_news: bool = False  # heard even if the game has moved on; all else goes with its prompt
    is_urgent: bool = False  # no use late, so it jumps the queue
    is_coaching: bool = False  # whatever the children do cuts it short
    lays_out_cards: bool = False  # like coaching, it decides nothing
    varies: bool = False  # it is said so often that it has several wordings
    is_routine: bool = False  # it is part of play going well, so it may be said briefly
    may_be_waived: bool = False  # a request that the grown-up's accept ends
    topic: str = ""  # of the cues on one topic for one seat, only the latest is true
    # What its blanks can hold, so that all speech can be listed and made ahead of need:
    numbers: Sequence[int] = ()
    names: Sequence[str] = GAME_NAMES
    variants: Sequence[str] = ()  # names that pick other words, as `spin_button` does
    holes: Sequence[str] = DOCK_HOLES[:APPLE_SIZE:2]


_NEWS = Traits(is_news=True)
_REQUEST = Traits(may_be_waived=True)
_VARIED = Traits(varies=True)
_ROUTINE = Traits(is_routine=True)
_ROUTINE_REQUEST = Traits(is_routine=True, may_be_waived=True)
_ROUTINE_VARIED = Traits(is_routine=True, varies=True)
_COACHING = Traits(is_coaching=True)
_CARDS = Traits(lays_out_cards=True)
_HEAD_START = Traits(numbers=range(1, APPLE_SIZE))
_VOLUME = Traits(is_news=True, is_urgent=True, topic="volume")
_PLAIN = Traits()
_PARTS = (*(f"dock{s}" for s in SEATS), "pop1", "pop2", "spinner", "pico", "reader", "any-part")
_ALL_WORMS = range(1, len(HOLES) + 1)
_ROWS = [POP_SIZE // players for players in (2, 3, 4)]  # the lengths of a dealt row


class Say(StrEnum):
    """A cue's key, which add-ons and reports rely on, and how the cue behaves."""

    traits: Traits

    def __new__(cls, key: str, traits: Traits = _PLAIN) -> Self:
        member = str.__new__(cls, key)
        member._value_, member.traits = key, traits
        return member

    # The lobby
    HELLO = "hello"
    RESUMED = "resumed", _NEWS
    INVITE = "invite", Traits(topic="offer")
    OFFER = "offer", _NEWS
    AGAIN = "again", Traits(is_news=True, topic="offer")
    JOIN = "join"
    JOIN_MORE = "join_more"
    PLAY_ALONE = "play_alone"
    JOINED = "joined", _NEWS
    JOINED_ALREADY = "joined_already", Traits(topic="joined")
    LEFT = "left", Traits(is_news=True, topic="joined")
    SEAT_APPLE = "seat_apple"
    FILL_RIMS = "fill_rims"
    FILL_APPLE = "fill_apple"
    START_RIMS = "start_rims", _HEAD_START
    START_WITH = "start_with", _HEAD_START
    START_FEWER = "start_fewer", _HEAD_START
    FILL_POP = "fill_pop"
    TO_GO = "to_go", Traits(is_routine=True, topic="count", numbers=_ALL_WORMS)
    ALL_BACK = "all_back", Traits(is_news=True, topic="count")
    ALL_BUT_SPARE = "all_but_spare", Traits(is_news=True, topic="count")
    WORMS_LOST = "worms_lost", Traits(is_news=True, topic="count", numbers=_ALL_WORMS)
    WORMS_OUT = "worms_out", Traits(is_news=True, topic="count", numbers=(1, 2))
    READY_SPIN = "ready_spin", Traits(variants=("button",))
    READY_SAME = "ready_same", Traits(variants=("alone",))
    READY_MIXED = "ready_mixed", Traits(numbers=_ROWS, variants=("alone",))
    BEGIN = "begin", _ROUTINE
    ABANDONED = "abandoned", _NEWS

    # The spinner game
    SPIN = "spin", Traits(is_routine=True, varies=True, variants=("button",))
    SPINNING = "spinning", _ROUTINE
    SPUN = "spun", Traits(is_routine=True, names=SPACES)
    TAKE = "take", _ROUTINE_REQUEST
    TAKE_IF = "take_if", _ROUTINE
    WILD = "wild", _ROUTINE
    ADD = "add", _ROUTINE_REQUEST
    GIVE = "give", _ROUTINE_REQUEST
    TRADE = "trade", Traits(is_routine=True, may_be_waived=True, variants=("only",))
    MOVED = "moved", Traits(is_routine=True, varies=True, numbers=range(APPLE_SIZE + 1))
    NO_COLOR = "no_color", _ROUTINE
    NO_ROOM = "no_room", _ROUTINE
    APPLE_FULL = "apple_full", _ROUTINE
    PILE_EMPTY = "pile_empty", _ROUTINE
    NO_FRIEND = "no_friend", _ROUTINE
    SPIN_APPLE_OFF = "spin_apple_off", _NEWS
    SPIN_OWED = "spin_owed", _NEWS
    SPIN_HELD = "spin_held", _NEWS
    SPIN_IGNORED = "spin_ignored"
    SPIN_STANDS = "spin_stands", Traits(names=SPACES)
    SPIN_LINE = "spin_line", _NEWS
    SPIN_WEAK = "spin_weak", _NEWS
    SWAP_BACK = "swap_back", _REQUEST
    TAKE_OUT = "take_out", _REQUEST
    PUT_BACK = "put_back", _REQUEST
    HAND_BACK = "hand_back", _REQUEST

    # The popping games
    SLIDE = "slide", _ROUTINE_VARIED
    SLIDE_FAST = "slide_fast", _ROUTINE
    SLIDE_AGAIN = "slide_again"
    FIND_COLOR = "find_color", _ROUTINE_VARIED
    FIND_ANY = "find_any", _ROUTINE_VARIED
    FIND_NEXT = "find_next", _ROUTINE_VARIED
    FIND_LAST = "find_last", _ROUTINE
    FIND_FAST = "find_fast", _ROUTINE
    HURRY = "hurry", Traits(is_routine=True, is_urgent=True, varies=True)
    TIME_UP = "time_up", _ROUTINE_VARIED
    WAIT = "wait"
    KEPT = (
        "kept",
        Traits(
            is_routine=True,
            is_news=True,
            is_urgent=True,
            varies=True,
            numbers=range(1, POP_SIZE // 2 + 1),
            variants=("so_far", "uncounted"),
        ),
    )
    RETURNED = "returned", Traits(is_news=True, topic="kept", numbers=range(POP_SIZE // 2))
    NO_MATCH = "no_match", Traits(is_routine=True, is_urgent=True)
    UNSURE = "unsure"
    SHOW_TAIL = "show_tail", _REQUEST
    CONFIRM = "confirm", _ROUTINE
    EXTRA_WORM = "extra_worm", _REQUEST
    CLAIM = "claim", _ROUTINE
    TOO_FEW = "too_few"
    POP_BACK = "pop_back", Traits(may_be_waived=True, holes=POP_HOLES)
    WRONG_HOLE = "wrong_hole", Traits(may_be_waived=True, holes=POP_HOLES)

    # Any game
    NOT_YET = "not_yet", _NEWS
    OOPS = "oops", _NEWS
    THANKS = "thanks", _VARIED
    WINNER = "winner"
    ACCEPTED = "accepted", _NEWS
    UNDONE = "undone", _NEWS
    NOTHING_TO_UNDO = "nothing_to_undo", _NEWS
    ASK_GROWNUP = "ask_grownup"
    SKIPPED = "skipped", _NEWS
    CAME_BACK = "came_back", Traits(is_news=True, topic="skipped")
    PART_MISSING = "part_missing", Traits(names=_PARTS)
    PART_BACK = "part_back", _NEWS
    LOUDER = "louder", _VOLUME
    QUIETER = "quieter", _VOLUME
    CHATTER = "chatter", _NEWS

    # Teaching
    GOAL = "goal", Traits(is_coaching=True, variants=GAME_NAMES[1:])
    TAKE_CARDS = "take_cards", _CARDS
    DEAL_CARDS = "deal_cards", Traits(lays_out_cards=True, numbers=_ROWS)
    COPY_CARDS = "copy_cards", _CARDS
    COACH_SPIN = "coach_spin", _COACHING
    COACH_TAKE = "coach_take", _COACHING
    COACH_ADD = "coach_add", _COACHING
    COACH_GIVE = "coach_give", Traits(is_coaching=True, variants=("only",))
    COACH_TRADE = "coach_trade", _COACHING
    COACH_TURNS = "coach_turns", _COACHING
    COACH_POPPING = "coach_popping", Traits(is_coaching=True, variants=("reader",))
    COACH_LIFT = "coach_lift", Traits(is_coaching=True, variants=("reader",))
    COACH_MATCH = "coach_match", Traits(is_coaching=True, variants=("press",))
    COACH_WAIT = "coach_wait", _COACHING

    # After a win
    TURNS_TAKEN = "turns_taken", Traits(numbers=range(1, 61))
    BEST_YET = "best_yet"
    WELL_PLAYED = "well_played", _VARIED
    TIDY_UP = "tidy_up", Traits(is_routine=True, topic="count", variants=("popper",))


SPIN_AGAIN = {"line": Say.SPIN_LINE, "weak": Say.SPIN_WEAK}  # by how the arrow stopped


# In full; briefly; briefly, but with the player's name; in full, after a brief line has not helped.
Manner = Literal["full", "brief", "named", "again"]


class Cue(NamedTuple):
    """Something for the table to say. `key` names a phrase, and the rest fill its blanks."""

    key: Say
    seat: int | None = None
    other: int | None = None
    color: str | None = None
    number: int | None = None
    holes: tuple[str, ...] = ()
    name: str | None = None  # a game, a space, a part or an input
    wording: int = 0  # which of the phrase's wordings; 0 is the first, and it wraps round
    manner: Manner = "full"

    @property
    def in_full(self) -> "Cue":
        return self._replace(manner="full")
