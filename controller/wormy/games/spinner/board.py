"""Following the spinner game's worms from hole to hole.

A worm is the set of things that it could be: a bit for each color in each place (the pile or an
apple) where it could have been at the last spin. An apple is known by its dock at the last spin.
"""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from wormy.games.spinner.rules import PILE, Move
from wormy.table.colors import ANY_COLOR, ONLY, ColorSet, any_of
from wormy.table.names import APPLE_MASK, APPLE_SIZE, DOCK_HOLES, SEATS, indexes, rim_color

Worm = int
PLACES = (PILE, *SEATS)
STRANGER: Worm = 1 << 4 * len(PLACES)  # it came from neither an apple in play nor the pile


def worm_from(place: int, colors: ColorSet = ANY_COLOR) -> Worm:
    return colors << 4 * place


def colors_of(worm: Worm) -> ColorSet:
    if worm & STRANGER:
        return ANY_COLOR
    return (worm | worm >> 4 | worm >> 8 | worm >> 12 | worm >> 16) & ANY_COLOR


def homes_of(worm: Worm) -> list[int]:
    return [place for place in PLACES if worm & worm_from(place)]


def widened(worm: Worm, colors: ColorSet) -> Worm:
    return worm | sum(worm_from(home, colors) for home in homes_of(worm))


def dock_of(hole: int) -> int:
    return hole // APPLE_SIZE + 1


def holes_of(dock: int) -> slice:
    return slice(APPLE_SIZE * (dock - 1), APPLE_SIZE * dock)


def pattern(filled: int, dock: int) -> int:
    """Which of this dock's holes are filled, in a form that compares with another's."""
    return (filled & APPLE_MASK[dock]) >> APPLE_SIZE * (dock - 1)


def worms_in(filled: int, dock: int) -> int:
    return (filled & APPLE_MASK[dock]).bit_count()


class Lifted(NamedTuple):
    worm: Worm
    hole: int


class Stray(NamedTuple):
    """A worm that has to go from one place to another. PILE as a place includes the air."""

    place: int
    home: int
    hole: int | None  # the hole that it is in, or that it was lifted from
    colors: ColorSet = ANY_COLOR

    @property
    def concerns_one_apple(self) -> bool:
        """It is out of its apple, or is in one and belongs on the pile."""
        return self.hole is not None and PILE in (self.place, self.home)


class Board(NamedTuple):
    holes: tuple[Worm, ...]  # by index in DOCK_HOLES; 0 is an empty hole
    filled: int
    filled_at_spin: int
    lifted: tuple[Lifted, ...] = ()  # since the spin: in a hand, or on the pile unseen
    pile: int = 0  # how many worms
    pile_colors: ColorSet = 0
    pile_at_spin: int = 0
    apples: tuple[int, ...] = SEATS  # which apple is on each dock

    @classmethod
    def set_up(cls, filled: int, spare: int = 0, *, any_order: bool) -> "Board":
        """The worms of the `spare` holes begin the pile, where any others may have joined them."""
        holes = [0] * len(DOCK_HOLES)
        for hole in indexes(filled):
            colors = ANY_COLOR if any_order else ONLY[rim_color(hole)]
            holes[hole] = worm_from(dock_of(hole), colors)
        pile = spare.bit_count()
        return cls(tuple(holes), filled, filled, (), pile, ANY_COLOR if pile else 0, pile)

    def colors_in(self, dock: int) -> list[ColorSet]:
        return [colors_of(worm) for worm in self.holes[holes_of(dock)] if worm]

    def colors_at_spin(self, apple: int) -> list[ColorSet]:
        """The worms that this apple had at the spin, wherever they are now."""
        worms = [*self.holes, *(out.worm for out in self.lifted)]
        its_own = [colors_of(worm) for worm in worms if worm & worm_from(apple)]
        return its_own[: worms_in(self.filled_at_spin, apple)]

    def dock_with(self, apple: int) -> int:
        return self.apples.index(apple) + 1

    def follow(self, filled: int, expected: Collection[Move] = ()) -> "Board":
        """The board once these holes are the filled ones. Lifts come first, to feed the fills.

        An apple is taken to get its own worm back, unless one is `expected` from somewhere else.
        """
        if filled == self.filled:
            return self
        holes, lifted = list(self.holes), list(self.lifted)
        pile, pile_colors = self.pile, self.pile_colors
        for hole in indexes(self.filled & ~filled):
            if holes[hole] != STRANGER:
                lifted.append(Lifted(holes[hole], hole))
            holes[hole] = 0
        for hole in indexes(filled & ~self.filled):
            apple = self.apples[dock_of(hole) - 1]
            source = next((move.source for move in expected if move.target == apple), apple)
            its_own = [out for out in lifted if out.worm & (worm_from(apple) | worm_from(PILE))]
            if source == PILE and pile and not its_own:
                # A worm that has just been discarded may be the one that was taken.
                colors = pile_colors | any_of(colors_of(out.worm) for out in lifted)
                holes[hole] = worm_from(PILE, colors)
                lifted = [Lifted(widened(out.worm, colors), out.hole) for out in lifted]
                pile -= 1
                pile_colors = pile_colors if pile or lifted else 0
            elif lifted:
                suspects = its_own if its_own and source in (apple, PILE) else list(lifted)
                holes[hole] = any_of(out.worm for out in suspects)
                lifted.remove(next((out for out in suspects if out.hole == hole), suspects[-1]))
                lifted = [o._replace(worm=holes[hole]) if o in suspects else o for o in lifted]
            elif pile:
                holes[hole] = worm_from(PILE, pile_colors)
                pile -= 1
                pile_colors = pile_colors if pile else 0
            else:
                holes[hole] = STRANGER
        return Board(
            tuple(holes), filled, self.filled_at_spin, tuple(lifted),
            pile, pile_colors, self.pile_at_spin, self.apples,
        )  # fmt: skip

    def carry(self, sources: dict[int, int]) -> "Board":
        """The board once each of these docks has the apple from another."""
        holes, apples = list(self.holes), list(self.apples)
        for dock, source in sources.items():
            holes[holes_of(dock)] = self.holes[holes_of(source)]
            apples[dock - 1] = self.apples[source - 1]
        filled = sum(1 << hole for hole, worm in enumerate(holes) if worm)
        return self._replace(holes=tuple(holes), filled=filled, apples=tuple(apples))

    def widen(self, extra: Iterable[tuple[int, ColorSet]]) -> "Board":
        """The board on which the worms in these holes could be these colors too."""
        holes = list(self.holes)
        for hole, colors in extra:
            holes[hole] = widened(holes[hole], colors)
        return self._replace(holes=tuple(holes))

    def mix(self, one: int, other: int) -> "Board":
        """The board on which either of these holes could hold either of their worms."""
        holes = list(self.holes)
        holes[one] = holes[other] = holes[one] | holes[other]
        return self._replace(holes=tuple(holes))

    def with_gift_landed(self, giver: int) -> "Board":
        """The board on which the gift is no longer confused with another worm that was out."""
        holes, givers = list(self.holes), worm_from(giver)
        gift = next(h for h, worm in enumerate(holes) if worm & givers and dock_of(h) != giver)
        holes[gift] = worm_from(giver, colors_of(holes[gift]))
        lifted = (Lifted(widened(w, colors_of(w)) & ~givers or w, hole) for w, hole in self.lifted)
        return self._replace(holes=tuple(holes), lifted=tuple(lifted))

    def shuffle(self, dock: int) -> "Board":
        """The board on which this apple holds the same worms, in any of its holes."""
        colors = any_of(self.colors_in(dock))
        return self.widen((hole, colors) for hole in indexes(self.filled & APPLE_MASK[dock]))

    def reveal(self, colors: ColorSet) -> "Board":
        """The board once the worm lifted last is known to be this color."""
        if not self.lifted:
            return self
        worm, hole = self.lifted[-1]
        seen = sum(worm_from(home, colors) for home in homes_of(worm))
        # The reader outranks the rims, which a child may not have followed.
        return self._replace(lifted=(*self.lifted[:-1], Lifted(worm & seen or seen, hole)))

    def settle(self, strays: Iterable[Stray] = (), discards: Collection[Move] = ()) -> "Board":
        """The board as the start of a spin. Lifted worms join the pile; strays keep their homes.

        `discards` are the moves that sent worms to the pile, which tell those worms' colors.
        """
        holes = [w and worm_from(dock_of(h), colors_of(w)) for h, w in enumerate(self.holes)]
        to_pile, still_out = self._lifted_with_discards_mixed(discards), []
        filled_at_spin, pile_at_spin = self.filled, 0
        for stray in sorted(strays, key=lambda stray: stray.place == PILE):
            assert stray.concerns_one_apple and stray.hole is not None
            if stray.place == PILE:
                out = next(out for out in to_pile if out.hole == stray.hole)
                to_pile.remove(out)
                dock = self.dock_with(stray.home)
                free = list(indexes(APPLE_MASK[dock] & ~filled_at_spin))
                hole = out.hole if out.hole in free else free[0]
                still_out.append(Lifted(worm_from(dock, colors_of(out.worm)), hole))
                filled_at_spin |= 1 << hole
            else:
                is_stranger = self.holes[stray.hole] == STRANGER
                holes[stray.hole] = STRANGER if is_stranger else worm_from(PILE, stray.colors)
                filled_at_spin &= ~(1 << stray.hole)
                pile_at_spin += not is_stranger
        pile = self.pile + len(to_pile)
        pile_colors = self.pile_colors if pile else 0
        for worm, _ in to_pile:
            told = (move.colors for move in discards if homes_of(worm) == [move.source])
            pile_colors |= colors_of(worm) & (any_of(told) or ANY_COLOR)
        return Board(
            tuple(holes), self.filled, filled_at_spin, tuple(still_out),
            pile, pile_colors, pile + pile_at_spin,
        )  # fmt: skip

    def _lifted_with_discards_mixed(self, discards: Collection[Move]) -> list[Lifted]:
        """Of several worms that each fit a discard, any may be the one that is on the pile."""
        lifted = list(self.lifted)
        for move in discards:
            fitting = [out for out in lifted if out.worm & worm_from(move.source, move.colors)]
            colors = any_of(colors_of(out.worm) for out in fitting)
            lifted = [
                o._replace(worm=widened(o.worm, colors)) if o in fitting else o for o in lifted
            ]
        return lifted

    def strays(self, move: Move | None) -> list[Stray] | None:
        """What must change for this to be the result of the move; None if no worm has made it.

        Say that blue must discard a green worm, and has lifted a green one and an orange one. Both
        are travelers. The green one is the mover, so it is struck off. The orange one is in the
        air, where it was not at the spin, so it is a stray whose home is blue's apple.
        """
        # For each place, how many more worms it has than at the spin.
        surplus = [self.pile + len(self.lifted) - self.pile_at_spin, 0, 0, 0, 0]
        travelers = []  # the place, hole and worm of each that might not be where it was
        for dock, apple in enumerate(self.apples, 1):
            now, at_spin = self.filled & APPLE_MASK[dock], self.filled_at_spin & APPLE_MASK[apple]
            surplus[apple] = now.bit_count() - at_spin.bit_count()
            worms, elsewhere = self.holes[holes_of(dock)], ~worm_from(apple)
            if now and any_of(worms) & elsewhere:
                in_holes = enumerate(worms, holes_of(dock).start)
                travelers += [(apple, hole, worm) for hole, worm in in_holes if worm & elsewhere]
        travelers += [(PILE, hole, worm) for worm, hole in self.lifted]
        if move:
            wanted = worm_from(move.source, move.colors)
            movers = [t for t in travelers if t[0] == move.target and t[2] & wanted]
            if not movers:
                return None
            travelers.remove(min(movers, key=lambda t: bool(t[2] & worm_from(t[0]))))
            surplus[move.source] += 1
            surplus[move.target] -= 1
        strays = []
        # A worm that could be from several places takes whichever the surer ones leave short.
        for place, hole, worm in sorted(travelers, key=lambda t: len(homes_of(t[2]))):
            if not worm & worm_from(place):
                home = min(homes_of(worm), key=surplus.__getitem__, default=PILE)
                strays.append(Stray(place, home, hole, colors_of(worm)))
                surplus[place] -= 1
                surplus[home] += worm != STRANGER
        # Worms that were in the air together could each be at home, yet not all at once.
        while max(surplus) > 0 > min(surplus):
            home, named = surplus.index(min(surplus)), {(s.place, s.hole) for s in strays}
            suspects = [(p, h) for p, h, worm in travelers if p != home and worm & worm_from(home)]
            place, where = max(
                (suspect for suspect in suspects if suspect not in named),
                key=lambda suspect: surplus[suspect[0]],
                default=(surplus.index(max(surplus)), None),
            )
            strays.append(Stray(place, home, where))
            surplus[place] -= 1
            surplus[home] += 1
        return strays
