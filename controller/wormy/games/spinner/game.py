"""A spinner game as frozen data. Each method returns the game after something happens."""

from typing import NamedTuple

from wormy.games.spinner.apples import follow_apples
from wormy.games.spinner.board import Board, Stray, homes_of, worms_in
from wormy.games.spinner.forgetting import with_colors_forgotten, with_neighbors_mixed
from wormy.games.spinner.rules import PILE, Instruction, Move, first_empty_apple, instruction_for
from wormy.games.spinner.verdict import Progress, Verdict, is_trade, verdict_on
from wormy.referee.fix import Fix
from wormy.table.colors import ONLY
from wormy.table.names import APPLE_MASK
from wormy.table.seats import next_seat, without


class Checkpoint(NamedTuple):
    board: Board
    player: int
    passed: tuple[Move, ...] = ()


class SpinnerGame(NamedTuple):
    seats: tuple[int, ...]
    board: Board
    player: int  # whose spin is being played; with no instruction, who spins next
    worms: tuple[int, ...]  # how many each apple has, once any stray worm has gone home
    instruction: Instruction | None = None
    progress: Progress = "unmoved"
    declined: bool = False  # the player has passed
    undocked: tuple[int, ...] = ()  # docks whose apple was lifted and has not been identified since
    winner: int | None = None
    before_accept: Checkpoint | None = None  # where an undo returns to, after an accept
    skipped: tuple[int, ...] = ()
    held: str | None = None  # a spin that came while the move was owed, kept for the next player
    was_held: bool = False  # the player's own spin began that early, so they may spin afresh
    may_be_done_over: bool = False  # the last player, or a hasty finger, may have made that spin
    passed: tuple[Move, ...] = ()  # earlier players' optional moves, still open to second thoughts
    chooser: int | None = None  # the seat whose worm for one of those was out before the spin
    # When the table cannot tell who spun, this is one account of the game. See accounts.py.
    others: tuple["SpinnerGame", ...] = ()
    rank: int = 0  # how many accounts were likelier at the spin
    is_outvoted: bool = False  # the worms already spoke against it then

    @classmethod
    def begin(
        cls,
        seats: tuple[int, ...],
        first: int,
        position: int,
        spare: int = 0,
        *,
        any_order: bool = False,
    ) -> "SpinnerGame":
        filled = position & sum(APPLE_MASK[seat] for seat in seats)
        board = Board.set_up(filled, spare, any_order=any_order)
        return cls(seats, board, first, tuple(worms_in(filled, seat) for seat in seats))

    @property
    def verdict(self) -> Verdict:
        return verdict_on(self.board, self.player, self.instruction, self.passed)

    @property
    def fixes(self) -> tuple[Fix, ...]:
        """An apple in the hand may be on its way back, and may hold the missing worm."""
        hidden = self.undocked
        return tuple(
            f for f in self.verdict.fixes if f.seat not in hidden and f.other not in hidden
        )

    @property
    def present(self) -> tuple[int, ...]:
        return without(self.seats, self.skipped)

    @property
    def pending(self) -> Instruction | None:
        """What the player has been told to do, and has yet to."""
        if self.progress == "moved" or self.declined or not self.instruction:
            return None
        return None if self.instruction.is_void else self.instruction

    @property
    def may_pass(self) -> bool:
        return bool(self.pending and self.pending.may_pass and self.progress != "giving")

    @property
    def owes_a_move(self) -> bool:
        """Nobody waits for a discard from an apple that is off, where it cannot be seen."""
        is_unseen = self.player in self.undocked and bool(self._discards)
        return bool(self.pending) and not self.may_pass and not is_unseen

    @property
    def turn(self) -> int | None:
        if self.winner:
            return None
        return self.player if self.pending else self.next_to_spin

    @property
    def next_to_spin(self) -> int:
        is_over = self.instruction or self.player in self.skipped
        return next_seat(self.present, self.player) if is_over else self.player

    @property
    def emptied(self) -> int | None:
        """The seat whose apple a legal move has left empty."""
        if self.fixes:
            return None
        return first_empty_apple(dict(zip(self.seats, self.worms, strict=True)))

    @property
    def needed(self) -> set[int]:
        """The docks whose apple is off, and without which the move or a fix cannot be seen."""
        docks = {self.player} if self.pending and not self.pending.trades else set()
        takers = {move.target for move in self.pending.moves} - {PILE} if self.pending else set()
        if self.progress == "giving" or takers.issubset(self.undocked):
            docks |= takers
        if not self.fixes:
            docks |= {dock for fix in self.verdict.fixes for dock in (fix.seat, fix.other) if dock}
        return docks.intersection(self.undocked)

    @property
    def takes_a_spin(self) -> bool:
        """Only a tangle between two apples, or a win that is about to stand, stops the arrow."""
        return not self.verdict.is_tangled and all(self.worms)

    @property
    def may_spin_afresh(self) -> bool:
        return self.was_held and self.progress == "unmoved" and not self.declined

    @property
    def may_spin(self) -> bool:
        """A spin would be played at once, and not held."""
        return self.takes_a_spin and (self.may_spin_afresh or not self.owes_a_move)

    @property
    def may_be_spun_over(self) -> bool:
        """In some honest story, the spin being played is not the player's own."""
        return self.may_spin_afresh or (self.may_be_done_over and self.progress == "unmoved")

    def see(self, position: int) -> "SpinnerGame":
        board = with_neighbors_mixed(self.board, self.fixes, position)
        board, undocked = follow_apples(
            board, position, self.seats, self.undocked, self.player, self.instruction
        )
        watched = sum(APPLE_MASK[seat] for seat in self.seats if seat not in undocked)
        filled = board.filled & ~watched | position & watched
        is_a_gift = self.pending and self.pending.space == "give"
        if is_a_gift and self.player in undocked and self.progress == "unmoved":
            # The gift may come from the lifted apple, which will show when that is seated.
            filled &= board.filled
        board = board.follow(filled, self.pending.moves if self.pending else ())
        game = self._replace(undocked=tuple(sorted(undocked)))._on(board)
        game = game._as_room_allows() if game.verdict.late != self.verdict.late else game
        is_still_out = any(move.source == game.chooser for move in game.verdict.late)
        if not is_still_out and not game.verdict.is_tangled:
            game = game._replace(chooser=None)
        return game._without_moves_traded_away()

    def spins(self, space: str, was_cut_short: bool, by: int | None) -> list["SpinnerGame"]:
        """The game after a spin, for each child who may have made it, with the likelier first.

        Only a button tells who a spin is `by`. One that comes before the player has moved is the
        next player's, unless the player may be spinning afresh.
        """
        if made := self._as_the_move_was_made():
            games = made.spins(space, was_cut_short, by)
            return [game._on(game.board.follow(self.board.filled)) for game in games]
        games = [self._replace(held=space) if self.owes_a_move else self._next_turn(space)]
        is_known = bool(by) and self.player != self.next_to_spin
        if is_known:
            games = [self._spun_afresh(space)] if by == self.player else games
        elif self.may_spin_afresh and self.pending:
            games.insert(0, self._spun_afresh(space))
        elif self.may_be_spun_over:
            games.append(self._spun_afresh(space))
        if self.pending and self.may_pass and not self._discards:  # A gift cannot be made late.
            owed = self.pending._replace(may_pass=False)
            games.append(self._replace(instruction=owed, held=space))
        return [
            game._replace(
                may_be_done_over=was_cut_short or (not is_known and self._may_have_spun(game))
            )
            for game in games
        ]

    def with_a_twirl(self) -> list["SpinnerGame"]:
        """For each worm that was lifted after a pass, the game in which it is only twirled."""
        games = [
            self._replace(passed=tuple(move for move in self.passed if move != late))
            for late in self.verdict.late
            if late.source != self.chooser
        ]
        has_passed = self.declined and self.player not in self.skipped
        if self.instruction and has_passed and self.progress == "moved" and self._discards:
            games.append(self._replace(instruction=self.instruction._replace(moves=())))
        return [game._on(self.board) for game in games]

    def play_held_spin(self) -> "SpinnerGame":
        """The very same game, unless a spin is held and the move before it has now been made."""
        if not self.held or self.owes_a_move or not self.takes_a_spin or self.winner:
            return self
        return self._next_turn(self.held)._replace(
            was_held=True, others=self.others, rank=self.rank, is_outvoted=self.is_outvoted
        )

    def skip(self, seat: int) -> "SpinnerGame":
        """Their own move is waived, and nobody else's may involve them."""
        game = self._replace(skipped=(*self.skipped, seat), held=None, others=())
        if seat == self.player:
            return game._replace(declined=bool(self.instruction), may_be_done_over=False)
        if not (pending := self.pending):
            return game
        moves = tuple(move for move in pending.moves if move.target != seat)
        trades = tuple(other for other in pending.trades if other != seat)
        instruction = pending._replace(moves=moves, trades=trades)
        return game._replace(instruction=instruction)._on(game.board)

    def press(self, seat: int) -> "SpinnerGame":
        return self._replace(declined=True) if seat == self.player and self.may_pass else self

    def show(self, color: str) -> "SpinnerGame":
        if set(self.undocked).intersection(self.present):  # The worm may be from that apple.
            return self
        return self._on(self.board.reveal(ONLY[color]))

    def accept(self) -> "SpinnerGame":
        if not self.verdict.fixes and not self.pending:
            return self._replace(winner=self.emptied) if self.emptied else self
        board = with_colors_forgotten(self.board, self.fixes, self.player, self.instruction)
        board = board.settle()
        worms = {seat: worms_in(board.filled, seat) for seat in (self.player, *self.seats)}
        return self._between_turns(board, self.next_to_spin)._replace(
            winner=first_empty_apple(worms),
            before_accept=self.before_accept or Checkpoint(self.board, self.player, self.passed),
            held=self.held,
        )

    def undo(self) -> "SpinnerGame":
        """The game before the last spin, with the worms where they were last seen."""
        if not (self.instruction or self.before_accept or self.winner):
            return self
        board, player, passed = self.before_accept or (self.board, self.player, self.passed)
        is_a_gift = self.instruction and self.instruction.space == "give"
        if is_a_gift and self.verdict.progress == "moved" and not self.before_accept:
            board = board.with_gift_landed(player)
        # What is taken back must not pass for a late move, or it would never be asked for.
        mistaken = set(verdict_on(board, player, None, passed).late) - set(self.verdict.late)
        # A win by a late move is taken back with the spin, or it would only win again.
        passed = tuple(m for m in passed if m not in mistaken and m.source != self.emptied)
        game = self._between_turns(board, player)
        return game._replace(passed=passed, chooser=self.chooser)._on(board)

    def can_come_back(self, position: int) -> bool:
        """Always, since the table can ask for every worm to go back where it was."""
        return True

    @property
    def _discards(self) -> list[Move]:
        moves = self.instruction.moves if self.instruction else ()
        return [move for move in moves if move.target == PILE]

    @property
    def _choice_in_hand(self) -> Stray | None:
        """The worm of an optional move, which joins the pile only when the choice is closed."""
        if not (self.instruction and self.instruction.may_pass):
            return None
        asked_for = [stray.hole for stray in self.verdict.strays if stray.place == PILE]
        for worm, hole in self.board.lifted:
            if homes_of(worm) == [self.player] and hole not in asked_for:
                return Stray(PILE, self.player, hole)
        return None

    def _as_room_allows(self) -> "SpinnerGame":
        """A late move may make the only room for a gift, and second thoughts may take it away.

        The table has then said both things, so either is allowed.
        """
        if not self.instruction or self.instruction.space != "give" or self.progress != "unmoved":
            return self
        gift = self._instruction_for(self.player, "give")
        if gift.is_void == self.instruction.is_void:
            return self
        return self._replace(instruction=gift._replace(may_pass=True))._on(self.board)

    def _without_moves_traded_away(self) -> "SpinnerGame":
        """A child who passed can no longer move from an apple that is now somebody else's."""
        if not is_trade(self.board.apples, self.player, self.instruction):
            return self
        late, dock_with = self.verdict.late, self.board.dock_with
        still_open = (m for m in self.passed if m in late or dock_with(m.source) == m.source)
        return self._replace(passed=tuple(still_open))

    def _as_the_move_was_made(self) -> "SpinnerGame | None":
        """The game before a child lifted the worm that give or add had just brought them."""
        for out in self.board.lifted[::-1] if self.owes_a_move or self.progress == "giving" else ():
            game = self._on(self.board.follow(self.board.filled | 1 << out.hole))
            if game.progress == "moved" and game.takes_a_spin:
                return game
        return None

    def _may_have_spun(self, after: "SpinnerGame") -> bool:
        """Could the player have spun again, hoping for better, to bring that game about?

        Two turns in a row with nothing to do are too common to raise a doubt.
        """
        if not self.instruction or self.progress != "unmoved" or self.declined or after.held:
            return False
        return bool(self.pending or after.pending)

    def _spun_afresh(self, space: str) -> "SpinnerGame":
        return self._with_instruction(self.player, space)._replace(held=None)._on(self.board)

    def _next_turn(self, space: str) -> "SpinnerGame":
        """An optional move stays open for one more spin, or for longer in an apple that is off."""
        verdict, player, discards = self.verdict, self.next_to_spin, self._discards
        passed = [m for m in self.passed if m.source in self.undocked and m not in verdict.late]
        strays, chooser = list(verdict.strays), None
        needs_the_choice = space == "add" and not self.board.pile
        if self.progress != "moved":
            passed += discards if self.player not in self.skipped else []
        elif (choice := self._choice_in_hand) and not needs_the_choice and player != self.player:
            passed, strays, chooser = passed + discards, [*strays, choice], self.player
        game = self._between_turns(self.board.settle(strays, [*discards, *verdict.late]), player)
        game = game._replace(passed=tuple(passed), chooser=chooser)
        return game._with_instruction(player, space)._on(game.board)

    def _with_instruction(self, player: int, space: str) -> "SpinnerGame":
        instruction = self._instruction_for(player, space)
        return self._replace(player=player, instruction=instruction, declined=False)

    def _instruction_for(self, player: int, space: str) -> Instruction:
        """A worm that is out of its apple is still that apple's, unless it has been discarded."""
        apples = {seat: self.board.colors_at_spin(seat) for seat in self.present}
        for move in self.verdict.late:
            del apples.get(move.source, [])[-1:]
        instruction = instruction_for(space, player, apples, self.board.pile_at_spin)
        if space == "give" and instruction.moves:  # A passed move may yet make room for the gift.
            takers = {m.target for m in instruction.moves} | {m.source for m in self.passed}
            moves = (Move(player, seat) for seat in apples if seat in takers - {player})
            return instruction._replace(moves=tuple(moves))
        return instruction

    def _between_turns(self, board: Board, player: int) -> "SpinnerGame":
        worms = tuple(worms_in(board.filled_at_spin, seat) for seat in self.seats)
        game = SpinnerGame(self.seats, board, player, worms)
        return game._replace(undocked=self.undocked, skipped=self.skipped)

    def _on(self, board: Board) -> "SpinnerGame":
        """The game on this board. The progress and the counts follow it unless it is tangled."""
        verdict = verdict_on(board, self.player, self.instruction, self.passed)
        if verdict.is_tangled:
            return self._replace(board=board)
        worms = {seat: worms_in(board.filled, seat) for seat in self.seats}
        worms[self.player] += verdict.progress == "giving"
        for stray in verdict.strays:
            is_out = stray.place == PILE
            worms[board.dock_with(stray.home if is_out else stray.place)] += 1 if is_out else -1
        return self._replace(board=board, progress=verdict.progress, worms=tuple(worms.values()))
