"""The hand in the spinner game. It tries each move on a copy of the referee's game first."""

from collections.abc import Sequence

from wormy.games.spinner.accounts import see
from wormy.games.spinner.board import colors_of, worm_from
from wormy.games.spinner.game import SpinnerGame
from wormy.sim.clock import Script
from wormy.sim.physical.table import LooseWorm, holes_at
from wormy.sim.players.virtual.hand import Hand, Refused
from wormy.sim.scenarios.steps import Step
from wormy.table.colors import ONLY
from wormy.table.names import APPLE_MASK, BIT, DOCK_HOLES, SEATED, mask_of


class SpinnerHand(Hand):
    _is_swapping = False

    @property
    def game(self) -> SpinnerGame:
        return self._game(SpinnerGame)

    @property
    def waits_for(self) -> int | None:
        return self.game.fixes[0].seat if self.game.fixes else self.game.turn

    @property
    def is_ready(self) -> bool:
        return self._is_all_noticed and not self._is_swapping

    def glowing(self) -> list[str]:
        game, worms = self.game, self.table.worms
        if self.is_spinning or not self.is_ready or game.emptied:
            return []
        if lifted := self.table.undocked.intersection(game.present):
            return [f"face {seat}" for seat in sorted(lifted)]
        if game.fixes:
            fix = game.fixes[0]
            if fix.action == "swap_back":
                return [f"face {fix.other}"]
            if not fix.source and (holes := self._holes_to_refill_instead(fix.target)):
                return [f"tap {hole}" for hole in holes]
            can_be_done = fix.source in worms if fix.source else fix.target not in worms
            return [f"tap {fix.holes[0]}"] if fix.holes and can_be_done else ["press grownup"]
        if not (pending := game.pending):
            return [self._way_to_spin]
        if pending.trades:
            return [f"face {seat}" for seat in pending.trades]
        if pending.space == "add" or game.progress == "giving":
            holes = [h for move in pending.moves for h in holes_at(move.target) if h not in worms]
        else:
            holes = self._worms_asked_for
        way_out = f"press button.{game.player}" if pending.may_pass else "press grownup"
        return [f"tap {hole}" for hole in holes] or [way_out]

    def unsort(self) -> None:
        """The lobby sorts worms by their rings, so a game that comes back needs its own colors."""
        for hole, color in self.table.worms.items():
            if hole in DOCK_HOLES and color not in (known := self.view.colors_in(hole) or (color,)):
                self.table.worms[hole] = known[0]

    def tap(self, hole: str) -> None:
        self._require_a_still_arrow(hole)
        self._refuse_to_choose_for_a_robot(hole)
        if hole not in self.table.worms:
            self._put_one_of(self._worms_for(hole), hole)
            return
        after, color = self._after(hole), self.table.worms[hole]
        air = [*self._lifted, LooseWorm(color, hole)]
        late = set(after.verdict.late) - set(self.game.verdict.late)
        is_false = self._passes_for_the_color(after, air) and not self._glows(hole)
        if is_false or any(not move.colors & ONLY[color] for move in late):
            raise Refused("wrong_color")
        self._take(hole)

    def put(self, hole: str, worm: str) -> None:
        self._require_a_still_arrow(hole)
        self._refuse_to_choose_for_a_robot(hole)
        if hole not in self.table.worms:
            named = [each for each in self._worms_for(hole) if worm in (each.color, each.source)]
            self._put_one_of(named, hole, is_chosen=True)

    def keep(self, worm: str, seat: int) -> None:
        """A worm that is dropped anywhere on a seat finds the hole that is waiting for one."""
        for hole in self._waiting_holes(seat)[:1]:
            self.put(hole, worm)

    def face(self, seat: int) -> Script | None:
        game = self.game
        if seat in self.table.undocked:
            return super().face(seat)
        if holes := self._waiting_holes(seat):
            self.tap(holes[0])
            return None
        if f"face {seat}" not in self.glowing():
            raise Refused("no_trade")
        return self.swap(self.waits_for or game.player, seat)

    def swap(self, seat: int, other: int) -> Script:
        game = self.game
        if self.is_spinning:
            raise Refused("spinning")
        if seat == other or not {seat, other} <= set(game.seats):
            return
        partner = other if seat == self.waits_for else seat
        if self.waits_for not in (seat, other) or f"face {partner}" not in self.glowing():
            self._refuse_an_unseen_swap(seat, other)
        self._is_swapping = True
        try:
            yield from self._simulation.perform(Step("swap", (seat, other)))
        finally:
            self._is_swapping = False

    def press(self, button: str) -> Script:
        if button in (f"button.{self.game.player}", self._spin_button):
            yield from self.until(lambda: self.is_ready)
            if button == f"button.{self.game.player}":
                self._refuse_a_false_pass()
            else:
                self._before_a_spin()
        self.buttons.press_unless_down(button)

    @property
    def _lifted(self) -> list[LooseWorm]:
        """Those in the basket that the referee has yet to count on the pile, last lifted first."""
        holes = [DOCK_HOLES[out.hole] for out in self.game.board.lifted]
        latest = {worm.source: worm for worm in self.basket}
        known = [latest[hole] for hole in holes if hole in latest]
        return sorted(self.basket, key=lambda worm: worm in known)[::-1][: len(holes)]

    def _worms_for(self, hole: str) -> list[LooseWorm]:
        """Those that could go in this hole, likeliest first. While its own is out, no other may."""
        lifted = self._lifted
        still_out = [out.hole for out in self._after(hole).board.lifted]
        if len(still_out) < len(lifted):
            others = [DOCK_HOLES[index] for index in still_out]
            own = [worm for worm in lifted if worm.source == hole]
            return own or sorted(lifted, key=lambda worm: worm.source in others)
        pile = [worm for worm in self.basket[::-1] if worm not in lifted]
        return sorted(pile, key=lambda worm: worm.color != self.chosen_color)

    def _holes_to_refill_instead(self, asked: str | None) -> list[str]:
        """A referee that is unsure of colors may ask for the very worm that should stay out."""
        own = [worm for worm in self._lifted if worm.source not in self.table.worms]
        if all(self._is_honest(worm, worm.source) for worm in own if worm.source == asked):
            return []
        return [worm.source for worm in own if self._is_honest(worm, worm.source)]

    @property
    def _worms_asked_for(self) -> list[str]:
        game, worms = self.game, self.table.worms
        mine = [hole for hole in holes_at(game.player) if hole in worms]
        if not game.pending or (color := game.pending.space) not in ONLY:
            return mine
        return [
            hole for hole in mine if worms[hole] == color and color in self.view.colors_in(hole)
        ]

    def _before_a_spin(self) -> None:
        """The table would hold an early spin for the next player, whoever had made it."""
        game = self.game
        self._refuse_a_false_pass()
        is_for_a_robot = game.next_to_spin in self.table.robots
        if game.owes_a_move or (game.pending and is_for_a_robot):
            raise Refused("your_move")
        if game.fixes and is_for_a_robot:
            raise Refused("robots_turn")

    def _refuse_a_false_pass(self) -> None:
        pending = self.game.pending
        if pending and pending.may_pass and pending.space in ONLY and self._worms_asked_for:
            raise Refused("you_have_one")

    def _refuse_an_unseen_swap(self, seat: int, other: int) -> None:
        """Two apples with the same holes filled could change places with nobody the wiser."""
        game, both = self.game, APPLE_MASK[seat] | APPLE_MASK[other]
        twins = zip(holes_at(seat) + holes_at(other), holes_at(other) + holes_at(seat), strict=True)
        swapped = mask_of(twin for hole, twin in twins if hole in self.table.worms)
        rest = self.view.position & ~both
        after = see(see(game, rest & ~SEATED[seat] & ~SEATED[other]), rest | swapped)
        if game.fixes or not after.fixes or after.board.apples == game.board.apples:
            raise Refused("no_trade")

    def _refuse_to_choose_for_a_robot(self, hole: str) -> None:
        """The table would take it for the robot's second thoughts about its last move."""
        is_robots = int(hole[0]) in self.table.robots and not self._glows(hole)
        if is_robots and self._after(hole).verdict.late != self.game.verdict.late:
            raise Refused("not_now")

    def _require_a_still_arrow(self, hole: str) -> None:
        if self.is_spinning:
            raise Refused("spinning")
        if hole not in DOCK_HOLES or int(hole[0]) not in set(self.game.seats) - self.table.undocked:
            raise Refused("not_now")

    def _glows(self, hole: str) -> bool:
        return f"tap {hole}" in self.glowing()

    def _waiting_holes(self, seat: int) -> list[str]:
        return [h for h in holes_at(seat) if h not in self.table.worms and self._glows(h)]

    def _after(self, hole: str) -> SpinnerGame:
        """The referee's game, were this hole to empty or fill."""
        return see(self.game, self.view.position ^ BIT[hole])

    def _put_one_of(
        self, worms: Sequence[LooseWorm], hole: str, *, is_chosen: bool = False
    ) -> None:
        honest = [worm for worm in worms if self._is_honest(worm, hole)]
        # After a fault the referee may be wrong about colors, and what it asks must still be done.
        if not honest and not (worms and self._glows(hole) and not is_chosen):
            raise Refused("other_worm" if worms or is_chosen else "no_worm")
        self._place(hole, (honest or worms)[0])
        self.chosen_color = None

    def _is_honest(self, worm: LooseWorm, hole: str) -> bool:
        """Would all that the referee then believes be true?"""
        after = self._after(hole)
        believed = colors_of(after.board.holes[DOCK_HOLES.index(hole)])
        air = [other for other in self._lifted if other is not worm]
        return bool(believed & ONLY[worm.color]) and not self._passes_for_the_color(after, air)

    def _passes_for_the_color(self, game: SpinnerGame, air: Sequence[LooseWorm]) -> bool:
        """Would the referee believe that the player has lifted the spin's color, and be wrong?"""
        color = game.instruction.space if game.instruction else ""
        asked_for = worm_from(game.player, ONLY.get(color, 0))
        own = [worm.color for worm in air if worm.source in holes_at(game.player)]
        return any(out.worm & asked_for for out in game.board.lifted) and color not in own
