"""What the lobby and the judges have in common. One of them is in charge at a time."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum
from typing import ClassVar, NamedTuple

from wormy.config import Config
from wormy.cues import Cue, Say
from wormy.messages import NEVER, Event, PopperState
from wormy.play.state import HostCommand, LobbyState, Setup, Snapshot
from wormy.play.tidy import Tidier
from wormy.play.view import View


class Repeat(Enum):
    PROMPT = "say the prompt, even if it has not changed"


PROMPT = Repeat.PROMPT
Reply = list[Cue | Repeat]


class Now(NamedTuple):
    """The table at one step, as the senses have it."""

    time: float
    position: int = 0  # the settled holes and apples
    popper: PopperState = "idle"
    missing: tuple[str, ...] = ()  # the parts that have paused the game
    is_spinning: bool = False
    is_wiggling: bool = False  # a worm is touching a hole, and may be about to go in
    sure: int = 0  # the switches that are in sight


class Handover(NamedTuple):
    """Where the next host starts from, and what it must hear of first."""

    snapshot: Snapshot
    events: Sequence[Event] = ()


class Host(ABC):
    """Each method that takes in something returns what the table says about it."""

    has_game: ClassVar[bool]

    def __init__(self, lobby: LobbyState, config: Config) -> None:
        self.lobby: LobbyState = lobby
        self.config = config
        self.handover: Handover | None = None
        self.tidier = Tidier(config)

    @property
    def setup(self) -> Setup:
        return self.lobby.setup

    @property
    def is_playing(self) -> bool:
        return False

    @property
    def due(self) -> float:
        """When `advance` has something to do."""
        return NEVER

    @property
    def spins_by_button(self) -> bool:
        return self.setup.rules.spins and self.config.table.spinner == "button"

    def ask_for_spin(self, seat: int | None, key: Say = Say.SPIN) -> Cue:
        return Cue(key, seat, name="button" if self.spins_by_button else None)

    @abstractmethod
    def snapshot(self, time: float) -> Snapshot: ...

    @abstractmethod
    def view(self, now: Now) -> View: ...

    @abstractmethod
    def prompt(self, now: Now) -> Cue | None:
        """What the table is waiting for."""

    @abstractmethod
    def reminder(self, now: Now) -> list[Cue]:
        """What to say after a long silence."""

    @abstractmethod
    def handle(self, event: Event | HostCommand, now: Now) -> Reply: ...

    @abstractmethod
    def advance(self, now: Now) -> Reply:
        """Let time pass, with the whole position in sight."""

    def tidy(self, now: Now) -> Reply:
        """Count the worms home, unless they are being played with."""
        self.lobby = self.lobby.seeing(now.position)
        if self.is_playing:
            self.tidier.rest()
            return []
        self.lobby, cues = self.tidier.watch(
            self.lobby, now.position, now.sure, now.time, won=self.has_game
        )
        return [*cues]

    def first_look(self, now: Now) -> Reply:
        """The switches have settled for the first time."""
        return []

    def watch_popper(self, now: Now) -> Reply:
        """Called at every step, whatever is out of sight."""
        return []

    def interrupt(self, now: Now) -> Reply:
        """A fault has paused the game."""
        return []

    def catch_up(self, events: list[Event], since: float, now: Now) -> Reply:
        """Take in what hands did while some of the table was out of sight."""
        return []
