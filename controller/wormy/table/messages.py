"""What passes between the layers: a frame for each scan, and the events that frames add up to."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

NEVER = float("inf")

PopperState = Literal["idle", "busy", "cut"]  # "cut": the turn ended before its time


class Frame(NamedTuple):
    """One scan of the table. Masks use the bits of `names.BIT`."""

    time: float
    closed: int
    known: int  # inputs that were read and checked in this scan
    angle: float | None = None  # degrees clockwise from the middle of the blue space
    tail: str | None = None  # a color, or "unsure", while a tail touches the reader
    popper: PopperState = "idle"
    missing: tuple[str, ...] = ()  # parts that were asked and did not answer
    drawn: str | None = None  # with no spinner built, the space that a press would spin

    def edges_since(self, before: "Frame") -> int:
        """The inputs that changed, of those that both scans could read."""
        return (self.closed ^ before.closed) & self.known & before.known


class Moved(NamedTuple):
    """The settled holes and apples changed."""

    position: int
    at: float  # when the switch moved, which is a little before it was believed


class SeatPressed(NamedTuple):
    seat: int
    is_hurried: bool = False  # it followed another press too closely to have been meant


class SeatHeld(NamedTuple):
    seat: int  # whose button has been down for 2 s


class GoPressed(NamedTuple):
    is_hurried: bool = False


class GoTapped:
    """Go has come up again, and was neither hurried nor the start of a gesture."""


class VolumeTurned(NamedTuple):
    is_up: bool


class LeverSlid:
    pass


class ArrowStarted(NamedTuple):
    at: float


class ArrowStopped(NamedTuple):
    result: str  # a space, "line", "weak" (too short a spin) or "still" (it only trembled)
    flicked_again: bool = False  # before the ring could be sure that it had stopped


class TailRead(NamedTuple):
    color: str  # or "unsure"


class Chattering(NamedTuple):
    name: str  # of a switch that keeps opening and closing


class BroughtBack:
    """An undo in the lobby has returned to the game before it."""


# Commands get compared, and as tuples Skip(1) would equal ComeBack(1). They share two dataclasses,
# since making each takes a millisecond of the launch.
@dataclass(frozen=True)
class BareCommand:
    """One that needs only its name."""


@dataclass(frozen=True)
class SeatCommand:
    """One about a player."""

    seat: int


class Accept(BareCommand):
    """The grown-up says that the present position is right."""


class Award(SeatCommand):
    """The grown-up names the winner."""


class Skip(SeatCommand):
    """That child has wandered off."""


class ComeBack(SeatCommand):
    """A child who was skipped plays again."""


class Undo(BareCommand):
    """Take back the last spin, turn or win."""


class Abandon(BareCommand):
    """End the game with no winner."""


LastWord = Accept | Award | Skip | ComeBack | Undo | Abandon  # the grown-up's, by button or page
Press = SeatPressed | SeatHeld | GoPressed | GoTapped | LeverSlid | VolumeTurned
Event = Moved | Press | LastWord | ArrowStarted | ArrowStopped | TailRead | Chattering | BroughtBack
