"""Which apple is on which dock. The apples have no wires, so only their holes can tell."""

from itertools import permutations

from wormy.games.spinner.board import Board, colors_of, pattern
from wormy.games.spinner.rules import Instruction
from wormy.games.spinner.verdict import is_trade, verdict_on
from wormy.table.names import APPLE_MASK, SEATED, SEATS


def follow_apples(
    board: Board,
    position: int,
    seats: tuple[int, ...],
    were_undocked: tuple[int, ...],
    player: int,
    instruction: Instruction | None,
) -> tuple[Board, set[int]]:
    """The board with the apples that have landed, and the docks whose apple is still unknown."""
    touched = {dock for dock in seats if (board.filled ^ position) & APPLE_MASK[dock]}
    undocked = {seat for seat in seats if not position & SEATED[seat]}
    landed = set(were_undocked) - undocked
    trader = player if instruction and instruction.trades else None
    if landed and _may_be_mid_swap(board, position, landed, undocked, trader):
        undocked, landed = undocked | landed, set()
    before = board.apples
    # Two apples that change at once were out of sight, and may have been swapped there.
    if len(suspects := landed | (touched - undocked)) > 1:
        board = _identify(board, position, suspects, landed, player, instruction)
    for dock in landed:
        if board.apples[dock - 1] == before[dock - 1]:  # It was no part of a trade.
            board = board.shuffle(dock)  # Its worms may have changed holes while it was off.
    return board, undocked


def _may_be_mid_swap(
    board: Board, position: int, landed: set[int], undocked: set[int], trader: int | None
) -> bool:
    """Must the apples that have landed wait for the others before they can be told apart?"""
    if trader in landed | undocked:
        return bool(undocked) and not (trader in landed and len(landed) > 1)
    displaced = {dock for dock, apple in enumerate(board.apples, 1) if dock != apple}
    if landed & displaced and undocked & displaced:
        return True  # They may be going back, with no hole to show it.
    return any(
        pattern(board.filled, dock) != pattern(position, dock) == pattern(board.filled, other)
        for dock in landed
        for other in undocked
    )


def _identify(
    board: Board,
    position: int,
    docks: set[int],
    landed: set[int],
    player: int,
    instruction: Instruction | None,
) -> Board:
    """The board with the apples on these docks where they most likely are.

    `landed` are those of the docks whose apples were seen to be off together.

    Say that blue's apple lacked its first worm and green's its third, and now dock 1 lacks its
    third and dock 2 its first. Left in place, the apples differ from the switches in four holes;
    exchanged, in none. So they were exchanged. Where two readings tie, the worms' colors mix.
    """
    watched = sum(APPLE_MASK[dock] for dock in docks)
    trading = bool(instruction and instruction.trades)
    was_legal = board.apples == SEATS or is_trade(board.apples, player, instruction)
    already_astray = len(verdict_on(board, player, instruction).strays)

    def unlikeliness(sources: dict[int, int]) -> tuple[int, ...]:
        carried = board.carry(sources)
        differences = (carried.filled ^ position) & watched
        seen = carried.follow(carried.filled ^ differences)
        moved = {dock for dock, source in sources.items() if dock != source}
        # One worm changing hands can look just like two apples swapped; the legal reading wins.
        one_worm = (differences & carried.filled).bit_count() <= 1
        verdict = verdict_on(seen, player, instruction)
        is_no_worse = not verdict.is_tangled and len(verdict.strays) <= already_astray
        innocent = not trading and one_worm and is_no_worse
        legal = carried.apples == SEATS or is_trade(carried.apples, player, instruction)
        displaced = sum(dock != apple for dock, apple in enumerate(carried.apples, 1))
        exchanged = trading and len(moved) == 2 and player in moved and moved <= landed
        return (
            not innocent,
            differences.bit_count(),
            0 if legal or (was_legal and exchanged and len(landed) == 2) else displaced,
            not exchanged,
            len(moved),
        )

    ordered = sorted(docks)
    options = [dict(zip(ordered, sources, strict=True)) for sources in permutations(ordered)]
    ranks = [unlikeliness(option) for option in options]
    best = min(ranks)
    likeliest, *rivals = (board.carry(o) for o, r in zip(options, ranks, strict=True) if r == best)
    for rival in rivals:
        likeliest = likeliest.widen((h, colors_of(worm)) for h, worm in enumerate(rival.holes))
    return likeliest
