"""What the page says was touched. Gestures move the hardware and never call the game.

A gesture is a line of words. Unlike a scenario step it does not wait for the one before to end.
"""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import NamedTuple

from wormy import values
from wormy.errors import UserError
from wormy.messages import NEVER
from wormy.names import COLORS, HOLES, SEATS
from wormy.play.tidy import WARNING_SECONDS
from wormy.sim.clock import Script
from wormy.sim.physical.table import shuffled_tails
from wormy.sim.players.hand.base import GameOver, Hand, Refused
from wormy.sim.players.hand.between_games import LobbyHand
from wormy.sim.players.hand.popping import PoppingHand
from wormy.sim.players.hand.presses import POLL_SECONDS, Presses
from wormy.sim.players.hand.spinner import SpinnerHand
from wormy.sim.players.robots import Robots
from wormy.sim.scenarios.steps import Step, parse_step
from wormy.sim.simulation import Simulation
from wormy.user_input import choose, quoted

FASTEST_FLICK = 1800.0  # degrees a second
DOUBLE_TAP_SECONDS = 0.45
MASH_SECONDS = 1.5  # a child goes on pressing until the screen is seen to change
SKIP_SECONDS = 1.0
TIDY_SECONDS = WARNING_SECONDS - 5
CHEER_SECONDS = 4.0  # after a win, before a tap on an empty hole is taken for tidying up
BUTTONS = ("go", "grownup", *(f"button.{seat}" for seat in SEATS))
SCENARIO_STEPS = ("fault", "repair")

_READERS: dict[str, Callable[[str], object]] = {
    "HOLE": lambda word: choose(word, HOLES, "hole"),
    "COLOR": lambda word: choose(word, COLORS, "color"),
    "WORM": lambda word: choose(word, (*COLORS, *HOLES), "worm"),
    "SEAT": values.seat,
    "SEATS": lambda word: () if word == "none" else values.seats(word),
    "SPEED": lambda word: values.number(word, "the speed", -FASTEST_FLICK, FASTEST_FLICK),
    "BUTTON": lambda word: choose(word, BUTTONS, "button"),
}
_MOVES = {  # Each is a method of the Hand.
    "tap": ("HOLE",),
    "lift": ("HOLE",),
    "put": ("HOLE", "WORM"),
    "cards": ("SEAT",),
    "keep": ("WORM", "SEAT"),
    "show": (),
    "face": ("SEAT",),
    "swap": ("SEAT", "SEAT"),
    "spin": (),
    "flick": ("SPEED",),
    "lever": (),
}
_FORMS = _MOVES | {  # Each of these is a method of Gestures.
    "heap": ("COLOR",),
    "press": ("BUTTON",),
    "down": ("BUTTON",),
    "up": ("BUTTON",),
    "robots": ("SEATS",),
    "hush": (),
    "tidy": (),
}


class Refusal(NamedTuple):
    why: str = ""
    gesture: str = ""
    number: int = 0  # so that the same one twice is news


def parse_gesture(line: str) -> Step:
    verb, *words = line.split() or [""]
    verb = choose(verb, (*_FORMS, *SCENARIO_STEPS), "gesture")
    if verb in SCENARIO_STEPS and (step := parse_step(line)):
        return step
    form = _FORMS[verb]
    if len(words) != len(form):
        raise UserError(f"{quoted(line)} is no gesture. Write `{' '.join((verb, *form))}`.")
    return Step(verb, tuple(_READERS[kind](word) for kind, word in zip(form, words, strict=True)))


class Gestures:
    def __init__(self, simulation: Simulation, rng: Random) -> None:
        self.table = simulation.table
        self.faults: list[str] = []
        self.refusal = Refusal()
        self._simulation, self._rng = simulation, rng
        self._presses = Presses(self.table)
        self._robots = Robots(simulation, rng)
        self._hand = Hand(simulation, self._presses, rng)
        self._tapped_at: dict[str, float] = {}
        self._last_go = "", -NEVER  # in which status, and when
        self._is_in_use = False  # A table that is played by typing is never tidied.
        self._lying_since = self.table.clock.now
        self._playing_at = 0.0  # when there was last no winner
        self._spinning_at = -NEVER
        self.table.clock.spawn(self._forever(lambda: self.hand.carry_on()))
        self.table.clock.spawn(self._forever(self._let_robots_play))
        self.table.clock.spawn(self._forever(self._tidy_in_time))

    @property
    def hand(self) -> Hand:
        """A fresh one for each lobby and each game."""
        view = self._simulation.view
        kind: type[Hand] = SpinnerHand if view.setup.rules.spins else PoppingHand
        if view.status in ("lobby", "setup"):
            kind = LobbyHand
        if not view.winner:
            self._playing_at = self.table.clock.now
        if view.is_spinning:
            self._spinning_at = self.table.clock.now
        if type(self._hand) is not kind:
            self._hand = kind(self._simulation, self._presses, self._rng)
            self._note_a_touch()
        return self._hand

    @property
    def glowing(self) -> list[str]:
        """What the people could touch to lead on."""
        hand, robots = self.hand, self.table.robots
        if not self._is_working:
            return []
        if hand.view.winner:
            return ["press go"]
        is_for_robots = hand.waits_for in robots or robots >= set(hand.view.setup.seats or SEATS)
        return [] if is_for_robots and hand.view.prompt and not self._is_joining else hand.glowing()

    def perform(self, line: str) -> Script:
        step = parse_gesture(line)
        self._is_in_use = True
        self._note_a_touch()
        if step.verb in SCENARIO_STEPS:
            yield from self._simulation.perform(step)
            fault = " ".join(line.split()[1:])
            self.faults = list(dict.fromkeys((*self.faults[-9:], fault))) if fault else []
            return
        try:
            if step.verb not in _MOVES:
                yield from getattr(self, step.verb)(*step.args) or ()
            elif not (step.verb in ("tap", "face") and self._is_a_double_tap(line)):
                yield from self._move(step)
        except GameOver:
            pass
        except Refused as refused:
            self.refusal = Refusal(str(refused), line, self.refusal.number + 1)

    def heap(self, color: str) -> None:
        if isinstance(hand := self.hand, SpinnerHand):
            hand.chosen_color = color

    def down(self, button: str) -> Script:
        self.table.require(button)
        self._presses.fingers.add(button)
        try:
            yield from self.press(button)
        finally:
            if button not in self._presses.down_since:
                self.up(button)

    def up(self, button: str) -> None:
        self._presses.fingers.discard(button)

    def press(self, button: str) -> Script:
        self.table.require(button)
        hand, presses, view = self.hand, self._presses, self.hand.view
        seat = int(button[-1]) if button.startswith("button.") else None
        if button == "go" and self._is_go_again():
            return
        is_a_skip = seat and presses.held_for("go") > SKIP_SECONDS
        if is_a_skip or seat in view.skipped or view.winner:
            yield from presses.press(button)
        elif seat in self.table.robots and not isinstance(hand, LobbyHand):
            raise Refused("robots_button")
        elif seat and self._is_spin_just_over():
            return
        else:
            yield from hand.press(button)

    def robots(self, seats: tuple[int, ...]) -> None:
        for seat in seats:
            self.table.require(f"button.{seat}", f"seat {seat}")
        self.table.robots = set(seats)

    def hush(self) -> None:
        """A grown-up is deciding something, so the robots wait a little."""
        self._robots.hush()

    def tidy(self) -> None:
        """Every worm goes home, and the popping apple's worms and the cards are shuffled."""
        self.table.fill(shuffled_tails(self._rng))
        self.table.deck = shuffled_tails(self._rng)
        self._hand = Hand(self._simulation, self._presses, self._rng)

    @property
    def _is_working(self) -> bool:
        return self._simulation.daemon is not None and not self._simulation.view.missing

    @property
    def _is_joining(self) -> bool:
        prompt = self._simulation.view.prompt
        return prompt is not None and prompt.key in ("join", "join_more")

    def _move(self, step: Step) -> Script:
        is_tidying = step.verb == "tap" and step.args[0] not in self.table.worms
        if is_tidying and self.table.clock.now > self._playing_at + CHEER_SECONDS:
            yield from self._leave_the_won_game()
        yield from self.hand.until(lambda: self.hand.is_ready)
        hand = self.hand
        if step.verb in ("tap", "lift", "put"):
            self.table.require(step.args[0])
        if not self._is_working:
            raise Refused("broken")
        if hand.view.winner:
            raise Refused("game_over")
        if hand.waits_for in self.table.robots and not isinstance(hand, LobbyHand):
            raise Refused("robots_turn")
        yield from getattr(hand, step.verb)(*step.args) or ()

    def _leave_the_won_game(self) -> Script:
        """The cards show the final score for as long as the game is there to be seen."""
        if self.hand.view.winner:
            yield from self._presses.press("go")

    def _let_robots_play(self) -> Script:
        if not self.table.robots or not self._is_working:
            return
        if line := self._robots.next_gesture(hand := self.hand):
            step = parse_gesture(line)
            with suppress(Refused):  # A person's hand got there first.
                yield from getattr(hand, step.verb)(*step.args) or ()

    def _tidy_in_time(self) -> Script:
        """Between games the table would soon call the worms in the basket lost."""
        view, now = self._simulation.view, self.table.clock.now
        is_between_games = view.status in ("lobby", "setup", "won")
        if not (is_between_games and self.table.loose and self._is_in_use):
            self._lying_since = now
        elif now > self._lying_since + TIDY_SECONDS:
            LobbyHand(self._simulation, self._presses, self._rng).fill(HOLES)
        yield 1.0

    def _forever(self, chore: Callable[[], Script]) -> Script:
        while self._simulation.table is self.table:  # `start` lays a new table.
            if self._simulation.daemon:
                with suppress(GameOver, UserError):  # A typed step may get in the way.
                    yield from chore()
            yield POLL_SECONDS

    def _note_a_touch(self) -> None:
        if self._is_in_use and isinstance(self._hand, LobbyHand):
            self._hand.touched_at = min(self._hand.touched_at, self.table.clock.now)

    def _is_go_again(self) -> bool:
        """Go has just confirmed a win or left it. More would cut the cheer or change the game."""
        view, now = self._simulation.view, self.table.clock.now
        status, at = self._last_go
        if view.status in ("won", "lobby") and view.status != status and now < at + MASH_SECONDS:
            return True
        self._last_go = view.status, now
        return False

    def _is_spin_just_over(self) -> bool:
        """Where a button spins, a press now is one more for the spin, and would be told off."""
        is_recent = self.table.clock.now < self._spinning_at + DOUBLE_TAP_SECONDS
        return is_recent and not self.table.config.table.has_arrow

    def _is_a_double_tap(self, line: str) -> bool:
        """Its second half would take back what the first did."""
        line, now = " ".join(line.lower().split()), self.table.clock.now
        if not (is_double := now < self._tapped_at.get(line, -NEVER) + DOUBLE_TAP_SECONDS):
            self._tapped_at[line] = now
        return is_double
