"""The spinner game in time: which spin a move belongs to, and when a win has stood."""

from wormy.config import Config
from wormy.cues import Cue, Say
from wormy.messages import (
    NEVER,
    ArrowStarted,
    ArrowStopped,
    Event,
    GoPressed,
    Moved,
    SeatPressed,
    TailRead,
)
from wormy.names import SEATED_MASK, SPACES
from wormy.play.host import PROMPT, Now, Reply
from wormy.play.judge import Judge
from wormy.play.stands import Stands
from wormy.play.state import HostCommand, Snapshot
from wormy.play.view import Lamps, View
from wormy.referee.spinner import SpinnerGame
from wormy.referee.unseen import MAX_UNSEEN_SPINS, most_innocent
from wormy.rules import ONLY

WIN_SECONDS = 1.0
SPIN_AGAIN = {"line": Say.SPIN_LINE, "weak": Say.SPIN_WEAK}


class SpinnerJudge(Judge[SpinnerGame]):
    def __init__(self, game: SpinnerGame, snapshot: Snapshot, config: Config) -> None:
        super().__init__(game, snapshot, config)
        self._stands = Stands(game.seats, game.undocked)
        self._wants_apple = False
        self._was_spun_by_button = False  # and the spin is not over
        self._win_at = NEVER
        self._arrow_since = NEVER
        self._refusal: Say | None = None  # why the spin in progress will not count
        self._for_this_spin: list[Event] = []

    @property
    def due(self) -> float:
        apple_due = NEVER if self._wants_apple else self._stands.overdue_at(self._lifted)
        return min(super().due, self._win_at, apple_due)

    @property
    def _lifted(self) -> list[int]:
        """The docks whose apple is needed and is off, longest first."""
        return [dock for dock in self._stands.empty_since if dock in self.game.needed]

    def view(self, now: Now) -> View:
        game = self.game
        return self._view(
            now,
            worms=game.worms,
            space=game.instruction.space if game.instruction else None,
            is_spinning=now.is_spinning,
            spins_next=game.next_to_spin,
            dock_worms=game.board.holes,
        )

    def handle(self, event: Event | HostCommand, now: Now) -> Reply:
        if isinstance(event, Moved):
            self._stands.see(event.position, event.at)
        return super().handle(event, now) + self._stop_asking_for_apples()

    def advance(self, now: Now) -> Reply:
        reply: Reply = []
        for dock in self._lifted:
            if now.time < self._stands.overdue_at([dock]):
                break
            if (game := self.game.go_on_without(dock)) is self.game:
                self._wants_apple = True
            else:
                reply += self._set_game(self._seen(game, now), now.time)
        reply += self._stop_asking_for_apples() + super().advance(now)
        if now.time >= self._win_at:
            reply += self._set_game(self.game._replace(winner=self.game.emptied), now.time)
        return reply

    def _take_in(self, unseen: list[Event], since: float, now: Now) -> Reply:
        events = self._end_spin() + unseen
        stops = [event.result for event in events if isinstance(event, ArrowStopped)]
        for event in unseen:
            if isinstance(event, Moved):
                self._stands.see(event.position, event.at)
        self._stands.see(now.position, now.time)
        game, lifted, is_as_seen = self.game, 0, True
        for event in events:
            match event:
                case Moved(position):
                    lifted |= ~position & SEATED_MASK
                    game = game.see(position, self._stands.handled)
                case ArrowStopped(result) if result in SPACES:
                    is_as_seen &= game.may_spin
                    game = game.spin(result) if game.may_spin else game
        # The sequence that the working docks saw is best, unless the others hid a part of it.
        game = game.see(now.position, self._stands.handled)
        if lifted or game.fixes or not is_as_seen:
            spins = [result for result in stops if result in SPACES][:MAX_UNSEEN_SPINS]
            game = most_innocent(self.game, spins, now.position, lifted, self._stands.handled)
        reply = self._set_game(game, now.time) + [PROMPT] * bool(stops)
        reply += self._stop_asking_for_apples()
        # A button pressed before the last spin was meant for a turn that is over.
        last = max((i for i, e in enumerate(events) if isinstance(e, ArrowStarted)), default=-1)
        for event in events[last + 1 :]:
            if not isinstance(event, Moved | ArrowStopped):
                reply += self.handle(event, now)
        return reply

    def _request(self) -> Cue | None:
        """Nothing can be done with an apple in the hand, but to trade it."""
        if self._wants_apple and (lifted := self._lifted):
            pending = self.game.pending
            if not (pending and pending.trades) or self.game.verdict.fixes:
                return Cue(Say.SEAT_APPLE, lifted[0])
        return super()._request()

    def _ask_again(self) -> Reply:
        self._wants_apple = bool(self._lifted)
        return super()._ask_again()

    def _stop_asking_for_apples(self) -> Reply:
        """Once the apples are back, what was asked for before them may have been done."""
        if not self._wants_apple or self._lifted:
            return []
        self._wants_apple = False
        return self._ask_again() if self._fixes else []

    def _next_in_play(self) -> Cue | None:
        game, pending = self.game, self.game.pending
        if game.emptied or self._was_spun_by_button:
            return None
        if not pending:
            return self.ask_for_spin(game.turn)
        if pending.space in ONLY:
            key = Say.TAKE_IF if pending.may_pass else Say.TAKE
            return Cue(key, game.player, color=pending.space)
        return Cue(Say(pending.space), game.player, next(iter(pending.trades), None))

    def _lamps(self) -> Lamps:
        request = self._request() if self._wants_apple and self.is_playing else None
        if request and request.seat and request.key is Say.SEAT_APPLE:
            return Lamps(blinking=(request.seat,))
        return super()._lamps()

    def _turn_lamps(self) -> Lamps:
        return Lamps((self.game.turn or self.game.player,))

    def _hear(self, event: Event, now: Now) -> Reply:
        """What hands do once the arrow has started waits for it to stop."""
        at = event.at if isinstance(event, Moved) else now.time
        if at >= self._arrow_since and not isinstance(event, ArrowStopped):
            self._refusal = self._refusal or self._why_no_spin()
            if not self._refusal:
                self._for_this_spin.append(event)
                return []
        return super()._hear(event, now)

    def _play(self, event: Event, now: Now) -> Reply:
        match event:
            case Moved(position, at):
                return self._set_game(self.game.see(position, self._stands.handled), at)
            case ArrowStarted(at):
                self._arrow_since = at
            case ArrowStopped():
                return self._read_spin(event, now)
            case SeatPressed():
                return self._press(event, now)
            case TailRead(color):
                return self._set_game(self.game.show(color), now.time)
            case GoPressed(is_hurried=False):
                return self._ask_again()
        return []

    def _press(self, press: SeatPressed, now: Now) -> Reply:
        game = self.game.press(press.seat)
        if game is not self.game or not self.spins_by_button or press.seat != game.next_to_spin:
            return self._set_game(game, now.time)
        if why := self._why_no_spin():
            return [] if press.is_hurried else [self._refusal_for(why), *self._ask_again()]
        self._was_spun_by_button = True
        return [Cue(Say.SPINNING)]

    def _read_spin(self, stop: ArrowStopped, now: Now) -> Reply:
        refusal, result = self._refusal or self._why_no_spin(), stop.result
        waiting = self._end_spin()
        spun = self.game.spin(result) if result in SPACES and not refusal else None
        # A second flick is the next player's once the first has been played, or else a do-over.
        was_played = any(isinstance(event, Moved | SeatPressed) for event in waiting)
        reply: Reply = []
        if spun and (not stop.flicked_again or was_played or spun.may_spin):
            reply += self._set_game(spun, now.time)
        elif result != "still" and not stop.flicked_again:
            reply += self._refuse(refusal) if refusal else [Cue(SPIN_AGAIN[result])]
        for event in waiting:
            # No position can be called wrong before the table knows what the spin asked for.
            late = event._replace(at=now.time) if isinstance(event, Moved) else event
            reply += self._hear(late, now)
        return reply

    def _why_no_spin(self) -> Say | None:
        game = self.game
        if game.may_spin:
            return None
        return Say.SPIN_APPLE_OFF if game.awaited else Say.NOT_YET if game.fixes else Say.SPIN_OWED

    def _refusal_for(self, why: Say) -> Cue:
        if why is Say.SPIN_OWED:
            return Cue(why, self.game.player)
        empty = self._lifted  # It may be back, since the arrow started.
        return Cue(why, empty[0]) if why is Say.SPIN_APPLE_OFF and empty else Cue(Say.NOT_YET)

    def _refuse(self, why: Say) -> Reply:
        """The arrow now shows a space that a child would follow."""
        reply: Reply = [self._refusal_for(why), Cue(Say.SPIN_IGNORED)]
        if pending := self.game.pending:
            reply.append(Cue(Say.SPIN_STANDS, self.game.player, name=pending.space))
        return reply + self._ask_again()

    def _end_spin(self) -> list[Event]:
        waiting, self._for_this_spin = self._for_this_spin, []
        self._arrow_since, self._refusal, self._was_spun_by_button = NEVER, None, False
        return waiting

    def _seen(self, game: SpinnerGame, now: Now) -> SpinnerGame:
        self._stands.see(now.position, now.time)
        return game.see(now.position, self._stands.handled)

    def _is_right(self) -> bool:
        """Lifting an apple hides what is wrong with it, and mends nothing."""
        return not self.game.verdict.fixes

    def _announce_changes(self, before: SpinnerGame, at: float) -> Reply:
        game, instruction = self.game, self.game.instruction
        reply: Reply = []
        if game.winner:
            self._end_spin()
        is_winning = game.emptied and not game.winner
        self._win_at = min(self._win_at, at + WIN_SECONDS) if is_winning else NEVER
        self._stands.handled -= set(before.undocked) - set(game.undocked)
        if self._asked and not game.fixes and self._asked not in game.verdict.fixes:
            self._wants_apple |= bool(game.verdict.fixes)  # All that is left is out of sight.
        if instruction and instruction is not before.instruction:
            if game.skipped == before.skipped:
                reply += [Cue(Say.SPUN, game.player, name=instruction.space), PROMPT]
            if instruction.is_void:
                reply.append(self._why_nothing_happens(instruction.space))
        if game.progress == "moved" and (before.progress != "moved" or before.worms != game.worms):
            left = game.worms[game.seats.index(game.player)]
            reply.append(Cue(Say.MOVED, game.player, number=left))
        return reply

    def _why_nothing_happens(self, space: str) -> Cue:
        player = self.game.player
        if space in ONLY:
            return Cue(Say.NO_COLOR, player, color=space)
        if space != "add" and len(self.game.present) == 1:
            return Cue(Say.NO_FRIEND, player)
        if space == "give":
            return Cue(Say.NO_ROOM, player)
        return Cue(Say.APPLE_FULL if self.game.board.pile else Say.PILE_EMPTY, player)
