"""What the table stops being sure of, when a request may have been met in another way."""

from collections.abc import Sequence

from wormy.games.spinner.board import Board, Lifted, colors_of, dock_of, worm_from
from wormy.games.spinner.rules import PILE, Instruction
from wormy.referee.fix import Fix
from wormy.table.colors import ANY_COLOR, ONLY
from wormy.table.names import DOCK_HOLES


def with_neighbors_mixed(board: Board, fixes: Sequence[Fix], position: int) -> Board:
    """Two holes share each rim's color, so a child who is sent to one may empty the other."""
    if not fixes or not (fix := fixes[0]).source:
        return board
    meant = DOCK_HOLES.index(fix.source)
    neighbor = meant ^ 1
    is_lifted = position >> meant & 1 and not position >> neighbor & 1
    fits_the_words = colors_of(board.holes[neighbor]) & ONLY.get(fix.color or "", ANY_COLOR)
    return board.mix(meant, neighbor) if is_lifted and fits_the_words else board


def with_colors_forgotten(
    board: Board, fixes: Sequence[Fix], player: int, instruction: Instruction | None
) -> Board:
    """An accept concerns the worms that are out of place, or else those that were asked for."""
    concerned = [DOCK_HOLES.index(hole) for fix in fixes for hole in fix.holes]
    if instruction and not fixes and not instruction.may_pass:
        asked = ONLY.get(instruction.space)
        concerned = [
            hole
            for hole, worm in enumerate(board.holes)
            if dock_of(hole) == player and colors_of(worm) == asked
        ]
    board = board.widen((hole, ANY_COLOR) for hole in concerned)
    lifted = tuple(Lifted(worm_from(PILE), hole) for _, hole in board.lifted)
    return board._replace(lifted=lifted)
