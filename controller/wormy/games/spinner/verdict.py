"""Is this board a legal result of the spin, and if not, what goes where?"""

from functools import lru_cache
from typing import Literal, NamedTuple

from wormy.games.spinner.board import Board, Stray, pattern, worms_in
from wormy.games.spinner.rules import PILE, Instruction, Move
from wormy.referee.fix import Fix
from wormy.table.colors import ONLY
from wormy.table.names import APPLE_SIZE, DOCK_HOLES, SEATS, indexes

Progress = Literal["unmoved", "giving", "moved"]  # "giving": the gift is between two apples


class Verdict(NamedTuple):
    progress: Progress
    fixes: tuple[Fix, ...] = ()  # empty when the position is right
    strays: tuple[Stray, ...] = ()  # the worms that those fixes move
    late: tuple[Move, ...] = ()  # those of the passed moves that are now made

    @property
    def is_tangled(self) -> bool:
        """Something is wrong between two apples. Any other fault belongs to its own apple."""
        return len(self.fixes) > sum(stray.concerns_one_apple for stray in self.strays)


@lru_cache(maxsize=32)  # A game is asked about its position many times before that changes.
def verdict_on(
    board: Board, player: int, instruction: Instruction | None, passed: tuple[Move, ...] = ()
) -> Verdict:
    """The legal result that the board is nearest to. `passed` moves may still be made."""
    options: list[tuple[Progress, Move | None]] = [("unmoved", None)]
    if board.apples != SEATS:
        if not is_trade(board.apples, player, instruction):
            return Verdict("unmoved", (_swap_back(board, player, instruction),))
        options = [("moved", None)]
    elif instruction:
        if instruction.space == "give" and instruction.moves:
            options.append(("giving", Move(player, PILE)))
        options += [("moved", move) for move in instruction.moves]
    # With a worm in the air, a move is the likelier reading, so it is tried first.
    verdicts = [
        _verdict(board, progress, strays, passed)
        for progress, move in (reversed(options) if board.lifted else options)
        if (strays := board.strays(move)) is not None
    ]
    return min(verdicts, key=lambda verdict: (len(verdict.strays), verdict.is_tangled))


def _verdict(
    board: Board, progress: Progress, strays: list[Stray], passed: tuple[Move, ...]
) -> Verdict:
    late = []
    for move in passed:
        discards = (s for s in strays if (s.place, s.home) == (PILE, move.source))
        if discard := next((s for s in discards if s.colors & move.colors), None):
            strays.remove(discard)
            late.append(move)
    return Verdict(progress, _fixes(board, strays), tuple(strays), tuple(late))


def is_trade(apples: tuple[int, ...], player: int, instruction: Instruction | None) -> bool:
    carried = {dock for dock, apple in enumerate(apples, 1) if dock != apple}
    return any(carried == {player, other} for other in (instruction.trades if instruction else ()))


def _swap_back(board: Board, player: int, instruction: Instruction | None) -> Fix:
    carried = [dock for dock, apple in enumerate(board.apples, 1) if dock != apple]
    if instruction and instruction.trades:  # Leave the player the apple that they chose.
        carried = [d for d in carried if player not in (d, board.apples[d - 1])] or carried
    dock = carried[0]
    return Fix("swap_back", dock, board.apples[dock - 1])


def _fixes(board: Board, strays: list[Stray]) -> tuple[Fix, ...]:
    """What can be done now comes first.

    A worm that is already out goes home before another is lifted, or the two could be confused.
    """

    def urgency(stray: Stray) -> tuple[bool, bool, bool]:
        dock = stray.home != PILE and board.dock_with(stray.home)
        has_room = not dock or worms_in(board.filled, dock) < APPLE_SIZE
        return not has_room, (stray.place == PILE) != has_room, stray.home == PILE

    return tuple(_fix(board, stray) for stray in sorted(strays, key=urgency))


def _fix(board: Board, stray: Stray) -> Fix:
    place, home, hole, colors = stray
    if place != PILE:  # A worm from the pile may have gone in, in place of the one that was lifted.
        colors |= board.pile_colors
    color = next((name for name, only in ONLY.items() if only == colors), None)
    source = None if place == PILE or hole is None else DOCK_HOLES[hole]
    if home == PILE:
        return Fix("take_out", board.dock_with(place), source=source, color=color)
    dock = board.dock_with(home)
    free = ~pattern(board.filled, dock) & 0xFF
    vacated = free & pattern(board.filled_at_spin, home)
    targets = [APPLE_SIZE * (dock - 1) + i for i in indexes(vacated or free)]
    targets.sort(key=lambda target: target != hole)
    target = DOCK_HOLES[targets[0]] if targets else None
    if place == PILE:
        return Fix("put_back", dock, target=target, color=color)
    if not target:  # Its apple is full of somebody else's worm, which needs this hole.
        return Fix("take_out", board.dock_with(place), source=source, color=color)
    return Fix("hand_back", board.dock_with(place), dock, source, target, color)
