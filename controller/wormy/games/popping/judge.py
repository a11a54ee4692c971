"""The popping games in time: the lever, the turn and the grace."""

from typing import Any

from wormy.config.model import Config
from wormy.games.popping.game import PoppingGame, empty_holes_in
from wormy.games.popping.lessons import how_to_pick
from wormy.referee.judge import Judge, Notes
from wormy.referee.readings import PROMPT, Lamps, PopTimer, Readings, Reply
from wormy.speech.cues import Cue, Say
from wormy.table.messages import (
    NEVER,
    Event,
    GoPressed,
    GoTapped,
    LeverSlid,
    Moved,
    SeatPressed,
    TailRead,
)

GRACE_SECONDS = 3.0
HURRY_SECONDS = 4.0
SHOW_SECONDS = 3.0  # how long a worm may stay out unshown before it is asked for
SAME_TAIL_SECONDS = 1.5  # a tail that wobbles on the reader is read more than once
OVERLAP_SECONDS = 0.3  # after a lift, the worm before may still be going into its hole
SHORTEST_TURN = 1.0
OVERRUN_SECONDS = 2.0  # a popper that is this late in reporting the end is stopped
BUS_TIMEOUT = 1.1  # a locked bus hides the table for this long before the scan finds out


class PoppingJudge(Judge[PoppingGame]):
    def __init__(self, game: PoppingGame, config: Config, notes: Notes) -> None:
        super().__init__(game._replace(must_show=config.game.show_tails), config, notes)
        self._counts_said = {seat: game.proven_count(seat) for seat in game.seats}
        self._lifted_at = -NEVER  # the latest worm
        self._last_tail = "", -NEVER, set[int]()  # its color, when, and the holes then empty
        self._popping: PopTimer | None = None
        self._popped_until = -NEVER  # a lift before then was in time
        self._seconds_owed = notes.seconds_left

    def details(self, now: Readings) -> dict[str, Any]:
        game = self.game
        return {
            "score": game.score,
            "goal": game.goal,
            "phase": None if game.winner else game.phase,
            "rows": game.rows,
            "kept": game.kept,
            "timer": self._popping,
            "seconds_owed": 0.0 if self._popping else self._seconds_owed,
        }

    def lessons(self) -> list[Cue]:
        """The first player has had the first lessons. Each turn after that begins with its own."""
        game = self.game
        if game.phase != "waiting" or not game.last_player:
            return []
        return [*self._how_to_pick(Say.COACH_LIFT, game.turn), Cue(Say.COACH_WAIT)]

    def how_to_play(self) -> list[Cue]:
        return self._how_to_pick(Say.COACH_POPPING, self.game.turn)

    def how_to_lay_out(self) -> list[Cue]:
        game = self.game
        if game.phase != "waiting":
            return []
        if game.variant.deal == "one-color":
            return [Cue(Say.TAKE_CARDS, seat, color=game.row_of(seat)[0]) for seat in game.seats]
        return [Cue(Say.COPY_CARDS) if game.rows else Cue(Say.DEAL_CARDS, number=game.goal)]

    def _how_to_pick(self, key: Say, seat: int | None) -> list[Cue]:
        return how_to_pick(key, seat, self.game.variant, self.config, self.game.rows)

    def watch(self, now: Readings) -> Reply:
        game = self.game
        if game.phase != "popping" or game.winner:
            return []
        if not self._popping:  # The power was cut during this turn.
            self._popped_until = now.time
        if not self._popping or now.popper == "cut":
            return self._set_game(game.after("fault"), now.time)
        if now.popper == "idle" or self._timers.ran_out("overrun", now.time):
            return self._set_game(game.after("time_up"), now.time)
        return [Cue(Say.HURRY)] if self._timers.ran_out("hurry", now.time) else []

    def advance(self, now: Readings) -> Reply:
        reply: Reply = []
        if self._timers.ran_out("press", now.time):
            reply += self._press(self.game.player, now)
        if self._timers.ran_out("grace", now.time):
            reply += self._set_game(self.game.after("grace_over"), now.time)
        if self._timers.ran_out("show_tail", now.time):
            reply += self._ask_for_tail()
        return reply + super().advance(now)

    def interrupt(self, now: Readings) -> Reply:
        return self.watch(now._replace(popper="cut")) + super().interrupt(now)

    def reminder(self, prompt: Cue) -> list[Cue]:
        return [] if self._popping else super().reminder(prompt)

    def _take_in(self, unseen: list[Event], since: float, now: Readings) -> Reply:
        maybe_popping = since - BUS_TIMEOUT < self._popped_until
        reply = self._set_game(self.game.see(now.position, popping=maybe_popping), now.time)
        # A press or a tail was meant for the worm then in hand, so only the latest still apply.
        last = max((i for i, e in enumerate(unseen) if isinstance(e, Moved)), default=-1)
        for index, event in enumerate(unseen):
            if index > last or not isinstance(event, Moved | TailRead | SeatPressed | GoTapped):
                reply += self.handle(event, now)
        return reply

    def _next_move(self) -> Cue | None:
        game = self.game
        if game.has_a_find_waiting:  # No switch can tell which worm is the extra one.
            return Cue(Say.EXTRA_WORM if game.extra_worms else Say.CONFIRM, game.player)
        match game.phase:
            case "waiting":
                return Cue(Say.SLIDE_FAST if game.is_fast else Say.SLIDE, game.player)
            case "cut":
                return Cue(Say.SLIDE_AGAIN, game.player)
            case "grace":
                return Cue(Say.TIME_UP)
            case "ending" if game.unshown and not game.is_fast:
                return Cue(Say.SHOW_TAIL, game.player)
            case "ending":
                return Cue(Say.CONFIRM, game.player) if game.hand else None
            case "claimed":
                return Cue(Say.CLAIM, game.claimant)
        if game.is_fast:
            return Cue(Say.FIND_FAST)
        if game.on_last_card:
            return Cue(Say.FIND_LAST, game.player)
        if game.variant.deal == "one-color":
            return Cue(Say.FIND_COLOR, game.player, color=game.row_of(game.player)[0])
        return Cue(Say.FIND_NEXT if game.variant.in_order else Say.FIND_ANY, game.player)

    def _lamps_in_play(self) -> Lamps:
        game = self.game
        if game.claimant or game.phase == "ending":  # The table is waiting for that player.
            return Lamps(blinking=(game.claimant or game.player,))
        return Lamps(game.present if game.is_fast and game.phase == "popping" else (game.player,))

    def _seconds_left(self, at: float) -> float:
        return max(0.0, self._popping.ends - at) if self._popping else self._seconds_owed

    def _play(self, event: Event, now: Readings) -> Reply:
        game = self.game
        match event:
            case Moved(position, at):
                return self._see(position, at)
            case LeverSlid():
                return self._slide(now)
            case SeatPressed(is_hurried=True) | GoPressed(is_hurried=True):
                return []  # Mashing the buttons claims and confirms nothing.
            case SeatPressed(seat) if seat == game.turn and self._may_be_putting_back(now):
                self._timers["press"] = self._lifted_at + OVERLAP_SECONDS
            case SeatPressed(seat) if seat in game.seats:
                return self._press(seat, now)
            case TailRead(color):
                return self._show(color, now)
            case GoTapped() if game.claimant:
                return self._set_game(game._replace(winner=game.claimant), now.time)
            case GoPressed() if not game.claimant:
                return self._ask_again()
        return []

    def _see(self, position: int, at: float) -> Reply:
        if empty_holes_in(position) - self.game.empty_holes:
            self._lifted_at = at
            self._timers.stop("press")  # A press that is waiting was not meant for this worm.
        return self._set_game(self.game.see(position, popping=at < self._popped_until), at)

    def _slide(self, now: Readings) -> Reply:
        game = self.game.slide()
        if game is self.game:
            if game.fixes:
                return [Cue(Say.NOT_YET), *self._ask_again()]
            if game.phase == "grace":
                return [Cue(Say.WAIT), PROMPT]
            return [PROMPT] if game.phase == "ending" else []
        seconds = self.config.game.seconds_for(game.turn)
        if self.game.phase == "cut":
            seconds = max(self._seconds_owed, SHORTEST_TURN)
        else:
            self.turns += 1
        self._popping = PopTimer(now.time, seconds)
        self._popped_until = NEVER
        self._timers["overrun"] = self._popping.ends + OVERRUN_SECONDS
        if seconds >= 2 * HURRY_SECONDS:
            self._timers["hurry"] = self._popping.ends - HURRY_SECONDS
        return self._set_game(game, now.time)

    def _may_be_putting_back(self, now: Readings) -> bool:
        """A press must not vouch for a worm that is just going in, and above all not win by it."""
        game = self.game
        has_two = len(game.held) + len(game.in_doubt(game.player)) > 1
        is_overlap = game.on_last_card and has_two and now.time < self._lifted_at + OVERLAP_SECONDS
        return bool(game.loose) and (is_overlap or now.is_wiggling)

    def _press(self, seat: int, now: Readings) -> Reply:
        before, game = self.game, self.game.press(seat)
        reply = self._set_game(game, now.time)
        if game.is_fast:
            return reply if game.claimant else [Cue(Say.TOO_FEW, seat), *self._ask_for_tail()]
        if game.kept != before.kept:
            return reply + self._cheer(seat, reply)
        if seat != game.turn or not game.loose:
            return reply
        if game.has_a_find_waiting:
            return reply + self._cheer(seat, reply) + self._ask_again()
        if game.fixes:
            return reply + self._ask_again()
        return reply + (self._ask_for_tail() or [Cue(Say.NO_MATCH)])

    def _cheer(self, seat: int, said: Reply) -> Reply:
        """A found worm is always answered, with a count if it is certain and plainly theirs."""
        if any(isinstance(cue, Cue) and (cue.key, cue.seat) == (Say.KEPT, seat) for cue in said):
            return []
        game = self.game
        at_least = game.proven_count(seat) + bool(game.in_doubt(seat))
        count = self._say_count(seat) if seat == game.player else []
        return count or [Cue(Say.KEPT, seat, number=at_least, name="uncounted")]

    def _show(self, color: str, now: Readings) -> Reply:
        last_color, last_at, were_empty = self._last_tail
        empty = self.game.empty_holes
        is_same_worm = color == last_color and now.time - last_at < SAME_TAIL_SECONDS
        self._last_tail = color, now.time, empty
        reply: Reply = []
        if not (is_same_worm and empty <= were_empty):
            before = self.game
            reply += self._set_game(before.show(color), now.time)
            if len(self.game.kept) > len(before.kept) or self.game.has_a_find_waiting:
                reply += self._cheer(before.player, reply)
        if self.game.unshown and not self.game.winner:
            self._timers["show_tail"] = now.time + SHOW_SECONDS
        hand = self.game.hand
        is_mismatch = hand and hand.hole in self.game.shown and self.game.holds_a_mismatch
        return [*reply, Cue(Say.NO_MATCH)] if is_mismatch else reply

    def _ask_for_tail(self) -> Reply:
        cue = Cue(Say.SHOW_TAIL, self.game.turn)
        return [PROMPT if cue == self.prompt else cue] if self.game.unshown else []

    def _undo_takes_back_a_turn(self) -> bool:
        """Undoing a win takes back only the last worm."""
        return not self.game.winner

    def _seen(self, game: PoppingGame, now: Readings) -> PoppingGame:
        return game.see(now.position, popping=False)

    def _announce_changes(self, before: PoppingGame, at: float) -> Reply:
        game = self.game
        color, shown_at, were_empty = self._last_tail
        self._last_tail = color, shown_at, were_empty & game.empty_holes  # A new lift is news.
        phase = None if game.winner else game.phase
        if game.winner:
            self._timers.stop("press")
        if self._popping and phase != "popping":
            self._seconds_owed = self._seconds_left(at) if phase == "cut" else 0.0
            self._popping, self._popped_until = None, at
            self._timers.stop("hurry", "overrun")
        if phase == "grace":
            self._timers.start_unless_running("grace", at + GRACE_SECONDS)
        else:
            self._timers.stop("grace")
        if not game.unshown or phase in (None, "ending"):
            self._timers.stop("show_tail")
        elif set(game.unshown) - set(before.unshown):
            self._timers.start_unless_running("show_tail", at + SHOW_SECONDS)
        return self._announce_counts(before)

    def _announce_counts(self, before: PoppingGame) -> Reply:
        game = self.game
        reply: Reply = []
        for seat, said in self._counts_said.items():
            # A kept worm's hole may have taken the worm in hand, which leaves the score as it was.
            if len(game.kept_by(seat)) + (seat == game.player and game.may_keep) < said:
                self._counts_said[seat] = len(game.kept_by(seat))
                reply.append(Cue(Say.RETURNED, seat, number=self._counts_said[seat]))
        has_moved_on = (game.player, game.phase) != (before.player, before.phase)
        if has_moved_on and game.phase in ("waiting", "popping") and not game.winner:
            reply += self._say_count(game.player, "so_far")
        elif game.proven_count(game.player) > before.proven_count(game.player):
            reply += self._say_count(game.player)
        return reply

    def _say_count(self, seat: int, variant: str | None = None) -> Reply:
        """Once only, and only when none of that player's worms can still go back."""
        count = min(self.game.proven_count(seat), self.game.goal)
        if self.game.in_doubt(seat) or count <= self._counts_said[seat]:
            return []
        self._counts_said[seat] = count
        return [Cue(Say.KEPT, seat, number=count, name=variant)]
