"""The spinner game in time: which spin a move belongs to, and when a win has stood."""

from dataclasses import dataclass, field
from typing import Any

from wormy.config.model import Config
from wormy.games.spinner.accounts import may_begin_a_turn, see, show, spin
from wormy.games.spinner.board import colors_of
from wormy.games.spinner.game import SpinnerGame
from wormy.games.spinner.unseen import MAX_UNSEEN_SPINS, most_innocent
from wormy.referee.judge import Judge, Notes
from wormy.referee.readings import PROMPT, Lamps, Readings, Reply
from wormy.speech.cues import SPIN_AGAIN, Cue, Say
from wormy.table.colors import ONLY
from wormy.table.messages import (
    NEVER,
    Abandon,
    ArrowStarted,
    ArrowStopped,
    Event,
    GoPressed,
    Moved,
    SeatPressed,
    TailRead,
)
from wormy.table.names import SEATED, SEATED_MASK, SPACES
from wormy.table.seats import without

WIN_SECONDS = 1.0
PATIENCE_SECONDS = 3.0  # before an apple that the move needs is asked for
LESSONS = {"add": Say.COACH_ADD, "give": Say.COACH_GIVE, "trade": Say.COACH_TRADE}


def ask_for_spin(seat: int, config: Config, key: Say = Say.SPIN) -> Cue:
    return Cue(key, seat, name="button" if config.table.spinner == "button" else None)


@dataclass
class Spin:
    """The arrow's spin, from the flick until it has stopped."""

    began: float = NEVER
    was_early: bool = False  # it began while a move was owed
    by: int | None = None  # the seat whose button spun it
    waiting: list[Event] = field(default_factory=list)  # what hands have done meanwhile


class SpinnerJudge(Judge[SpinnerGame]):
    def __init__(self, game: SpinnerGame, config: Config, notes: Notes) -> None:
        super().__init__(game, config, notes)
        self._wants_apple = False  # it is asking for a lifted one
        self._apples_off: list[int] = []  # the docks that are empty
        self._spin = Spin()

    @property
    def prompt(self) -> Cue | None:
        return Cue(Say.SEAT_APPLE, dock) if (dock := self._apple_to_ask_for) else super().prompt

    @property
    def lamps(self) -> Lamps:
        return Lamps(blinking=(dock,)) if (dock := self._apple_to_ask_for) else super().lamps

    def details(self, now: Readings) -> dict[str, Any]:
        game = self.game
        return {
            "worms": game.worms,
            "space": game.instruction.space if game.instruction else None,
            "is_spinning": now.is_spinning,
            "spins_next": game.next_to_spin,
            "dock_colors": tuple(map(colors_of, game.board.holes)),
        }

    def lessons(self) -> list[Cue]:
        game = self.game
        if pending := game.pending:
            has_no_choice = pending.space == "give" and len({m.target for m in pending.moves}) == 1
            if key := LESSONS.get(pending.space):
                return [Cue(key, name="only" if has_no_choice else None)]
            return [Cue(Say.COACH_TAKE, game.player)]
        passes_on = game.progress == "moved" and not game.emptied and len(game.seats) > 1
        return [Cue(Say.COACH_TURNS)] if passes_on else []

    def how_to_play(self) -> list[Cue]:
        return self.lessons() if self.game.pending else [Cue(Say.COACH_SPIN)]

    def handle(self, event: Event, now: Readings) -> Reply:
        if self._belongs_to_the_spin(event, now):
            self._spin.waiting.append(event)
            return []
        return super().handle(event, now)

    def advance(self, now: Readings) -> Reply:
        self._wants_apple |= self._timers.ran_out("apple", now.time)
        reply = super().advance(now)
        if self._timers.ran_out("win", now.time):
            reply += self._set_game(self.game._replace(winner=self.game.emptied), now.time)
        return reply

    def may_catch_up(self, now: Readings) -> bool:
        """Half of a trade, with one apple already on the other's stand, looks like a foul."""
        game = self.game
        newly_off = [
            d for d in without(game.present, game.undocked) if not now.position & SEATED[d]
        ]
        if len(newly_off) == 1 and game.pending and game.pending.trades:
            self._timers.start_unless_running("apple", now.time + PATIENCE_SECONDS)
            if not self._timers.ran_out("apple", now.time):
                return False
        return super().may_catch_up(now)

    def _belongs_to_the_spin(self, event: Event, now: Readings) -> bool:
        """Once the last move is made, what hands do waits for the arrow. A fix need not."""
        game, at = self.game, event.at if isinstance(event, Moved) else now.time
        if at < self._spin.began or isinstance(event, ArrowStopped | Abandon):
            return False
        if self._spin.waiting:
            return True
        after = see(game, event.position) if isinstance(event, Moved) else game
        return may_begin_a_turn(game) and len(after.fixes) >= len(game.fixes)

    def _take_in(self, unseen: list[Event], since: float, now: Readings) -> Reply:
        events = self._end_spin().waiting + unseen
        stops = [event.result for event in events if isinstance(event, ArrowStopped)]
        game, lifted, was_legal = self.game, 0, True
        for event in events:
            match event:
                case Moved(position):
                    lifted |= ~position & SEATED_MASK
                    game = see(game, position).play_held_spin()
                case ArrowStopped(result) if result in SPACES:
                    was_legal &= game.may_spin and not game.fixes
                    game = spin(game, result) if game.takes_a_spin else game
        # The sequence that the working docks saw is best, unless the others hid a part of it.
        game = self._seen(game, now)
        if lifted or game.fixes or game.progress == "giving" or not was_legal:
            spins = [result for result in stops if result in SPACES][:MAX_UNSEEN_SPINS]
            game = most_innocent(self.game, spins, now.position, lifted)
        has_spun = game.instruction is not self.game.instruction
        reply = self._play_spin(game, now.time) if has_spun else self._set_game(game, now.time)
        reply += [PROMPT] * bool(stops)
        # A button pressed before the last spin was meant for a turn that is over.
        last = max((i for i, e in enumerate(events) if isinstance(e, ArrowStarted)), default=-1)
        for event in events[last + 1 :]:
            if not isinstance(event, Moved | ArrowStopped):
                reply += self.handle(event, now)
        return reply

    @property
    def _apple_to_ask_for(self) -> int | None:
        """A needed apple that seems to be back is waiting to be told from another that is not."""
        if not self._wants_apple:
            return None
        return max(self._apples_off, key=lambda dock: dock in self.game.needed, default=None)

    def _lamps_in_play(self) -> Lamps:
        return Lamps((self.game.turn or self.game.player,))

    def _next_move(self) -> Cue | None:
        game, pending = self.game, self.game.pending
        if not all(game.worms) or self._spin.by:
            return None
        if not pending:
            return ask_for_spin(game.next_to_spin, self.config)
        if pending.space in ONLY:
            key = Say.TAKE_IF if pending.may_pass else Say.TAKE
            return Cue(key, game.player, color=pending.space)
        name = "only" if len(pending.trades) == 1 else None
        return Cue(Say(pending.space), game.player, next(iter(pending.trades), None), name=name)

    def _ask_again(self) -> Reply:
        self._wants_apple = bool(self.game.needed)
        return super()._ask_again()

    def _play(self, event: Event, now: Readings) -> Reply:
        match event:
            case Moved(position, at):
                return self._set_game(self._seen(self.game, now._replace(position=position)), at)
            case ArrowStarted(at):
                self._spin.began = at
                self._spin.was_early = self.game.owes_a_move and not self.game.may_spin
            case ArrowStopped():
                return self._read_spin(event, now)
            case SeatPressed():
                return self._press(event, now)
            case TailRead(color):
                return self._set_game(show(self.game, color), now.time)
            case GoPressed(is_hurried=False):
                return self._ask_again()
        return []

    def _press(self, press: SeatPressed, now: Readings) -> Reply:
        game = self.game
        spinners = (game.next_to_spin, game.player if game.may_spin_afresh else None)
        is_a_spin = self.config.table.spinner == "button" and press.seat in spinners
        if (pressed := game.press(press.seat)) is not game or not is_a_spin:
            return self._set_game(pressed, now.time)
        if press.is_hurried and not game.may_spin:
            return []
        if not game.takes_a_spin:
            return [self._why_no_spin(), *self._ask_again()]
        self._spin.by = press.seat
        return [Cue(Say.SPINNING)]

    def _read_spin(self, stop: ArrowStopped, now: Readings) -> Reply:
        ended = self._end_spin()
        if stop.result in SPACES and self.game.takes_a_spin:
            reply = self._count_spin(stop, ended, now)
        else:
            reply = [] if stop.result == "still" or stop.flicked_again else self._refuse(stop)
        for event in ended.waiting:
            # No position can be called wrong before the table knows what the spin asked for.
            late = event._replace(at=now.time) if isinstance(event, Moved) else event
            if not (self.game.winner and isinstance(event, GoPressed)):  # It came before the win.
                reply += self.handle(late, now)
        return reply

    def _count_spin(self, stop: ArrowStopped, ended: Spin, now: Readings) -> Reply:
        game = spin(
            self.game,
            stop.result,
            was_early=ended.was_early,
            was_cut_short=stop.flicked_again,
            by=ended.by,
        )
        if not game.held:
            return self._play_spin(game, now.time)
        return [Cue(Say.SPIN_HELD), *self._set_game(game, now.time), *self._ask_again()]

    def _play_spin(self, game: SpinnerGame, at: float) -> Reply:
        """`game` is the game with the new spin's instruction."""
        assert game.instruction
        self.turns += 1
        reply: Reply = [Cue(Say.SPUN, game.player, name=game.instruction.space)]
        if game.instruction.is_void:
            reply.append(_why_nothing_happens(game, game.instruction.space))
        return reply + self._set_game(game, at) + [PROMPT]

    def _refuse(self, stop: ArrowStopped) -> Reply:
        """Say which spin counts, since a child would follow the space that the arrow shows."""
        game = self.game
        if game.emptied:  # The win is about to be announced.
            return []
        if game.may_spin:
            return [Cue(SPIN_AGAIN[stop.result])]
        reply: Reply = [] if game.takes_a_spin else [self._why_no_spin()]
        reply.append(Cue(Say.SPIN_IGNORED))
        if game.pending:
            reply.append(Cue(Say.SPIN_STANDS, game.player, name=game.pending.space))
        return reply + self._ask_again()

    def _why_no_spin(self) -> Cue:
        game = self.game
        if game.fixes:
            return Cue(Say.NOT_YET)
        if game.verdict.fixes and game.needed:
            return Cue(Say.SPIN_APPLE_OFF, min(game.needed))
        return Cue(Say.SPIN_OWED, game.player)

    def _end_spin(self) -> Spin:
        ended, self._spin = self._spin, Spin()
        return ended

    def _seen(self, game: SpinnerGame, now: Readings) -> SpinnerGame:
        self._apples_off = [dock for dock in game.seats if not now.position & SEATED[dock]]
        return see(game, now.position)

    def _is_right(self) -> bool:
        """Lifting an apple hides what is wrong with it, and mends nothing."""
        return not self.game.verdict.fixes

    def _set_game(self, game: SpinnerGame, at: float) -> Reply:
        last_move = self._next_move()
        reply = super()._set_game(game, at)
        if (next_turn := game.play_held_spin()) is not game:
            return reply + self._play_spin(next_turn, at)
        is_apple_first = game.pending and self._apple_to_ask_for == game.player
        if self._asked and not is_apple_first and (move := self._next_move()) and move != last_move:
            self._ask_for_first_fix()  # A trade may have given the stray worm's apple away.
            reply += [move, PROMPT]  # One child's stray worm has the prompt, but the rest play on.
        if game.needed:
            self._timers.start_unless_running("apple", at + PATIENCE_SECONDS)
        else:
            self._timers.stop("apple")
            if self._wants_apple:  # What was asked for before the apple may have been done since.
                reply += self._ask_again()
        return reply

    def _announce_changes(self, before: SpinnerGame, at: float) -> Reply:
        game = self.game
        if game.winner:
            self._end_spin()
        if game.emptied and not game.winner:
            self._timers.start_unless_running("win", at + WIN_SECONDS)
        else:
            self._timers.stop("win")
        if self._asked and not game.fixes and self._asked not in game.verdict.fixes:
            self._wants_apple |= bool(game.verdict.fixes)  # All that is left is out of sight.
        reply: Reply = []
        if _has_just_moved(before, game):
            reply.append(Cue(Say.MOVED, game.player, number=_count(game, game.player)))
        is_new_instruction = game.instruction is not before.instruction
        if game.skipped != before.skipped and is_new_instruction and game.instruction:
            is_void = game.instruction.is_void
            reply += [_why_nothing_happens(game, game.instruction.space)] * is_void
        return reply


def _has_just_moved(before: SpinnerGame, game: SpinnerGame) -> bool:
    """A late move is not announced, because its worm may only be twirled."""
    if before.progress != "moved" or before.instruction is not game.instruction:
        return game.progress == "moved"
    is_late = before.verdict.late != game.verdict.late
    is_changed = _count(before, game.player) != _count(game, game.player)
    return game.progress == "moved" and is_changed and not is_late


def _count(game: SpinnerGame, seat: int) -> int:
    return game.worms[game.seats.index(seat)]


def _why_nothing_happens(game: SpinnerGame, space: str) -> Cue:
    if space in ONLY:
        return Cue(Say.NO_COLOR, game.player, color=space)
    if space != "add" and len(game.present) == 1:
        return Cue(Say.NO_FRIEND, game.player)
    if space == "give":
        return Cue(Say.NO_ROOM, game.player)
    return Cue(Say.APPLE_FULL if game.board.pile_at_spin else Say.PILE_EMPTY, game.player)
