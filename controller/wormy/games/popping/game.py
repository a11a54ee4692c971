"""A popping game as frozen data. Each method returns the game after something happens."""

from dataclasses import dataclass
from typing import Self

from wormy.games.popping import rules
from wormy.games.popping.phases import Phase, Trigger, after, allows
from wormy.games.popping.worms import NOBODY, Kept, Loose, Standing, Worms
from wormy.referee.fix import Fix
from wormy.table.colors import ANY_COLOR, ONLY, Row
from wormy.table.names import POP_HOLES, POP_MASK, POP_SHIFT, indexes
from wormy.table.seats import next_seat, without


def empty_holes_in(position: int) -> set[int]:
    return set(indexes((~position & POP_MASK) >> POP_SHIFT))


@dataclass(frozen=True)
class PoppingGame(Worms):
    name: str
    seats: tuple[int, ...]
    rows: tuple[Row, ...]  # empty when dealt by hand
    player: int  # in the fast game, who slides the lever
    phase: Phase = "waiting"
    claimant: int | None = None
    winner: int | None = None
    last_player: int | None = None  # whose turn an undo takes back
    kept_before: tuple[Kept, ...] = ()  # as that turn began
    skipped: tuple[int, ...] = ()
    must_show: bool = False  # no worm counts until it has touched the reader
    has_pressed: bool = False  # for what seems the last card, and the win is waiting
    presses: tuple[int, ...] = ()  # the seat of each press for a found worm

    @classmethod
    def begin(
        cls,
        name: str,
        seats: tuple[int, ...],
        first: int,
        rows: tuple[Row, ...],
        position: int,
    ) -> Self:
        empty = tuple(Kept(h, NOBODY, 0, "excused") for h in sorted(empty_holes_in(position)))
        return cls(
            name, seats, rows or rules.default_rows(rules.VARIANTS[name], seats), first, kept=empty
        )

    @property
    def variant(self) -> rules.Variant:
        return rules.VARIANTS[self.name]

    @property
    def is_fast(self) -> bool:
        return not self.variant.has_turns

    @property
    def present(self) -> tuple[int, ...]:
        return without(self.seats, self.skipped)

    @property
    def turn(self) -> int | None:
        return None if self.is_fast or self.winner else self.player

    @property
    def goal(self) -> int:
        return rules.row_length(self.variant, len(self.seats))

    @property
    def score(self) -> tuple[int, ...] | None:
        if self.is_fast:
            return None
        keepers, goal = [worm.seat for worm in self.kept], self.goal
        return tuple(min(keepers.count(seat), goal) for seat in self.seats)

    @property
    def on_last_card(self) -> bool:
        return len(self.kept_by(self.player)) == self.goal - 1

    @property
    def hand(self) -> Loose | None:
        """The loose worm that the player is taken to be looking at."""
        if self.on_last_card and (winners := [w for w in self.loose if self._may_keep(w)]):
            return max(reversed(winners), key=lambda worm: worm.hole in self.shown)
        return self._just_lifted

    @property
    def _just_lifted(self) -> Loose | None:
        if not self.loose or self.phase not in ("popping", "cut", "grace"):
            return None
        last = self.loose[-1]
        return last if last.lifted_in_time and last.sits_in is None else None

    @property
    def may_keep(self) -> bool:
        return self.hand is not None and self._may_keep(self.hand)

    @property
    def holds_a_mismatch(self) -> bool:
        return self.hand is not None and not any(self._matches(self.hand))

    @property
    def unshown(self) -> list[int]:
        """The worms that would count, were they shown."""
        if not self.must_show:
            return []
        out = (
            self._on_anybodys_cards
            if self.is_fast
            else [w.hole for w in self.held if w.lifted_in_time]
        )
        return [hole for hole in out if hole not in self.shown]

    @property
    def fixes(self) -> tuple[Fix, ...]:
        """A worm may stay out for as long as it could be a match, or is being looked at."""
        last, unshown = self._just_lifted, self.unshown
        innocent = [w for w in self.loose if w == last or w.hole in unshown or self._may_keep(w)]
        return tuple(self._fix(worm) for worm in self.loose if worm not in innocent)

    @property
    def extra_worms(self) -> list[Loose]:
        """Those that are out besides the one for the last card. A win waits for them."""
        return [worm for worm in self.held if worm != self.hand] if self.on_last_card else []

    @property
    def has_a_find_waiting(self) -> bool:
        """The worm in hand has been vouched for, and yet has not won."""
        if not (hand := self.hand) or not self.on_last_card:
            return False
        return self.has_pressed or (self._is_proven(hand) and not self.extra_worms)

    def proven_count(self, seat: int) -> int:
        """How many worms this player has for certain."""
        return sum(not worm.is_in_doubt for worm in self.kept_by(seat))

    def row_of(self, seat: int) -> Row:
        return self.rows[self.seats.index(seat)]

    def can_come_back(self, position: int) -> bool:
        """Not once all its kept worms are back in the apple, and the score has gone with them."""
        kept = self._on_anybodys_cards
        return not kept or not empty_holes_in(position).isdisjoint(kept)

    def after(self, trigger: Trigger) -> Self:
        return self._replace(phase=after(self.phase, trigger))._scored()

    def see(self, position: int, *, popping: bool) -> Self:
        """`popping` says whether the apple was popping when these switches moved."""
        was_empty, empty = self.empty_holes, empty_holes_in(position)
        lifts, wrongly_filled = empty - was_empty, {worm.sits_in for worm in self.loose}
        # What happened out of sight is taken in its most innocent sequence.
        game = self._with_loose(
            w._replace(sits_in=None) if w.sits_in in lifts else w for w in self.loose
        )
        loose = {worm.hole for worm in self.loose}
        settled_ones_back = was_empty - empty - loose - set(self.in_doubt(self.player))
        if lifts or settled_ones_back:  # A press was meant for the worms that were then out.
            game = game._replace(has_pressed=False)
        for hole in sorted(was_empty - empty, key=lambda hole: (hole not in loose, hole)):
            matches = [w.hole for w in game.held if w.hole in game.shown and game._may_keep(w)]
            is_anybodys = self.is_fast and self.phase == "popping"
            filled = game._fill(hole, self.player, is_anybodys=is_anybodys, matches=matches)
            if hole in game.shown and hole in game.in_doubt(self.player) and filled.unshown:
                # Of two that were out together, the match that was shown is the one still out.
                filled = filled._shown_as(filled.unshown[-1], game.colors[hole])
            game = filled
            if self.is_fast:  # With every hand in the apple, it could be any worm that was out.
                game = game._with_colors({hole: ANY_COLOR})
        lifted = [Loose(hole, popping) for hole in sorted(lifts - wrongly_filled)]
        for worm in sorted(lifted, key=lambda worm: not any(self._matches(worm))):
            game = game._with_loose((*game.loose, worm))
            game = game._keep(worm) if self.is_fast and worm.lifted_in_time else game
        return game._scored()

    def slide(self) -> Self:
        """The game after the lever. It is the very same game if the lever has to wait."""
        game = self.after("grace_over") if self.phase == "grace" else self
        if game.fixes or not allows(game.phase, "slide"):
            return self
        if self.phase == "grace":  # Both hands may be full, and have been given no time to empty.
            game = game._with_standing("in_hand", game.in_doubt(self.player))
        if game.phase != "cut":
            game = game._confirmed(("unproven", "on_trust"))
            game = game._replace(claimant=None, last_player=game.player, kept_before=game.kept)
        return game.after("slide")

    def press(self, seat: int) -> Self:
        """The player says that they have found one, or in the fast game that they have five."""
        if self.is_fast:
            claims = not self.claimant and self._has_five(seat)
            return self._replace(claimant=seat).after("claim") if claims else self
        game, hand = self, self.hand if seat == self.player else None
        if hand and not self._may_confirm(hand):
            return self
        if self.presses.count(seat) < len(self.kept_by(seat)) + bool(hand):
            game = game._replace(presses=(*self.presses, seat))
        if hand and self.on_last_card:
            return game._replace(has_pressed=True)._scored()
        game = game._keep(hand, "on_trust") if hand else game
        return game._with_standing("on_trust", game.in_doubt(seat))._scored()

    def show(self, color: str) -> Self:
        game, last = self, self.kept[-1] if self.kept else None
        if last and (last.seat, last.standing) == (self.player, "unproven") and not self.held:
            # Two were out together, and the other has gone back.
            game = self._off_its_card(last.hole)._with_loose((*self.loose, Loose(last.hole, True)))
        if not (candidates := game.unshown or [worm.hole for worm in game.held]):
            return self
        return game._shown_as(candidates[-1], ONLY[color])._scored()

    def skip(self, seat: int) -> Self:
        game = self._replace(skipped=(*self.skipped, seat))
        return game.after("skip") if seat == self.turn else game._scored()

    def accept(self) -> Self:
        game = self
        for worm in self.held:
            game = game._with_colors({worm.hole: ANY_COLOR})._keep(worm)
        for worm in game.loose:
            game = game._rehomed(worm)
        return game._confirmed()._scored()

    def undo(self) -> Self:
        """Take back a win, and with it the last worm; or else the whole of the last turn."""
        if self.winner:
            player, last_player = self.player, self.last_player
            staying = [k for k in self.kept if k not in self.kept_by(self.winner)[self.goal - 1 :]]
        elif self.last_player:
            player, last_player = self.last_player, None
            staying = [k for k in self.kept_before if any(k.hole == now.hole for now in self.kept)]
        else:
            return self
        back = {k.hole for k in self.kept} - {k.hole for k in staying}
        game = self
        # A worm in a hole that is no longer kept may as well stay, and its neighbor fill the gap.
        for worm in self.loose:
            if worm.sits_in in back:
                game, back = game._rehomed(worm), back - {worm.sits_in} | {worm.hole}
        loose = [w._replace(lifted_in_time=False) for w in game.loose]
        loose += [Loose(k.hole, False) for k in game.kept if k.hole in back]
        game = game._replace(player=player, last_player=last_player, claimant=None, winner=None)
        game = game._replace(kept=tuple(staying), loose=tuple(loose), has_pressed=False)
        return game._confirmed().after("undo")

    @property
    def _on_anybodys_cards(self) -> list[int]:
        return [worm.hole for worm in self.kept if worm.standing != "excused"]

    def _has_five(self, seat: int) -> bool:
        """Could this player have covered their cards, in the game where everyone picks?"""
        worms = self._on_anybodys_cards
        if self.must_show:
            own = ONLY[self.row_of(seat)[0]]
            worms = [hole for hole in worms if hole in self.shown and self.colors[hole] == own]
        return rules.has_won(self.variant, len(self.seats), len(worms))

    def _matches(self, worm: Loose) -> list[bool]:
        """Whether the worm could match, for each way that the player's cards could be covered."""
        colors = self.colors[worm.hole]
        if not self.rows or colors == ANY_COLOR:
            return [True]
        game, ways = self, []
        for hole in (None, *reversed(self.in_doubt(self.player))):  # They may yet go back.
            game = game if hole is None else game._off_its_card(hole)
            covering = {kept.card: self.colors[kept.hole] for kept in game.kept_by(self.player)}
            ways += rules.wanted_colors(self.variant, self.row_of(self.player), covering)
        return [bool(colors & wanted) for wanted in ways] or [True]

    def _may_keep(self, worm: Loose) -> bool:
        is_ready = worm.lifted_in_time and worm.sits_in is None and worm.hole not in self.unshown
        return is_ready and any(self._matches(worm))

    def _may_confirm(self, worm: Loose) -> bool:
        """A win waits for any worm that must go back."""
        return self._may_keep(worm) and not (self.on_last_card and self.fixes)

    def _is_proven(self, worm: Loose) -> bool:
        """The reader cannot prove a match to cards that were dealt by hand."""
        return bool(self.rows) and worm.hole in self.shown and all(self._matches(worm))

    def _fix(self, worm: Loose) -> Fix:
        home = POP_HOLES[worm.hole]
        if worm.sits_in is not None:
            return Fix("wrong_hole", self.turn, source=POP_HOLES[worm.sits_in], target=home)
        return Fix("pop_back", self.turn, target=home)

    def _keep(self, worm: Loose, standing: Standing = "sure") -> Self:
        """The game with this worm on the player's first bare card."""
        covered = {kept.card for kept in self.kept_by(self.player)}
        card = min(set(range(len(covered) + 1)) - covered)
        kept = Kept(worm.hole, NOBODY if self.is_fast else self.player, card, standing)
        at, unshown = [w.hole for w in self.loose].index(worm.hole), self.unshown
        # A mismatch that was held while a later worm was kept is no longer just being looked at.
        earlier = (
            w._replace(lifted_in_time=False) if w.sits_in is None and w.hole not in unshown else w
            for w in self.loose[:at]
        )
        return self._replace(loose=(*earlier, *self.loose[at + 1 :]), kept=(*self.kept, kept))

    def _scored(self) -> Self:
        """The game with every worm that has stayed out on a card, and the turn passed if over."""
        return self._with_earlier_worms_kept()._with_hand_kept()._with_proof()._finish_turn()

    def _with_earlier_worms_kept(self) -> Self:
        """The last card's worm needs the button or the reader: looking at a tail never wins."""
        game = self
        for worm in self.loose[:-1]:
            if not game.on_last_card and game._may_keep(worm):
                game = game._keep(worm, "on_trust" if game._is_proven(worm) else "unproven")
        return game

    def _with_hand_kept(self) -> Self:
        """The latest worm is kept once the reader proves it, or once time is up."""
        hand = self.hand or (self.loose[-1] if self.loose else None)
        if not hand or not self._may_confirm(hand) or self.extra_worms:
            return self
        if (self._is_proven(hand) or self.has_pressed) and not self._may_be_a_worm_short:
            return self._keep(hand, "on_trust")._replace(has_pressed=False)
        is_over = self.phase == "ending" and not self.on_last_card
        return self._keep(hand, "in_hand") if is_over else self

    @property
    def _may_be_a_worm_short(self) -> bool:
        """Could a dropped worm be making this seem the last card?

        The reader proves one tail, and no more. A press claims the win, except from a child who
        has pressed for every other worm: theirs may only mean that they have found one.
        """
        doubtful = [worm for worm in self.kept_by(self.player) if worm.is_in_doubt]
        if not (self.on_last_card and doubtful):
            return False
        presses = self.presses.count(self.player)
        if self.has_pressed:
            return presses == self.goal - 1
        return presses >= self.goal - 2 or any(worm.standing != "on_trust" for worm in doubtful)

    def _with_proof(self) -> Self:
        """The button or the reader proves a worm when it could have meant no other."""
        game = self
        for seat in self.seats:
            doubtful = [worm for worm in self.kept_by(seat) if worm.is_in_doubt]
            has_another = seat == self.player and any(w.lifted_in_time for w in self.held)
            if [worm.standing for worm in doubtful] == ["on_trust"] and not has_another:
                game = game._with_standing("sure", [doubtful[0].hole])
        return game

    def _finish_turn(self) -> Self:
        """The game once any win is declared, and any finished turn is passed on."""
        if rules.has_won(self.variant, len(self.seats), len(self.kept_by(self.player))):
            return self._confirmed()._replace(winner=self.player)
        if self.claimant and (self.claimant in self.skipped or not self._has_five(self.claimant)):
            return self._replace(claimant=None).after("lapse")
        if self.phase == "ending":
            return self._ended()
        if self.player in self.skipped and (self.is_fast or self.phase == "waiting"):
            return self._replace(player=next_seat(self.present, self.player))
        return self

    def _ended(self) -> Self:
        """The turn passes once no worm is loose. Any that cannot be kept must go back."""
        if self.loose:
            asked = [w.hole for w in self.loose if w.hole in self.unshown or self._may_keep(w)]
            asked = asked if self.player in self.present else []
            return self._with_loose(w._replace(lifted_in_time=w.hole in asked) for w in self.loose)
        still_out = {(k.hole, k.seat) for k in self.kept if k.standing != "unproven"}
        from_last_turn = [
            k.hole for k in self.kept_before if k.is_in_doubt and (k.hole, k.seat) in still_out
        ]
        game = self._with_standing("sure", from_last_turn)
        player = next_seat(self.present, self.player)
        return game._replace(player=player, has_pressed=False).after("tidied")
