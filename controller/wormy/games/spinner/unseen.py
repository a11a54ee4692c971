"""Spins and moves that were made while the docks were out of sight."""

from itertools import combinations

from wormy.games.spinner.accounts import see, spin
from wormy.games.spinner.game import SpinnerGame
from wormy.table.names import APPLE_MASK, indexes

# The sequences in which things could have happened multiply, so only a few are tried.
MAX_UNSEEN_SPINS = 3
MAX_UNSEEN_CHANGES = 6


def most_innocent(game: SpinnerGame, spins: list[str], position: int, lifted: int) -> SpinnerGame:
    """The game after these spins and this position, in a legal sequence if there is one.

    `lifted` are the seat switches that were seen to open meanwhile.
    """
    if not spins:
        # One apple of a trade may have been lifted unseen, and then neither lift explains it.
        as_seen = see(see(game, position & ~lifted) if lifted else game, position)
        at_once = see(game, position) if lifted and as_seen.fixes else as_seen
        return as_seen if at_once.fixes else at_once
    holes = sum(APPLE_MASK[seat] for seat in game.seats)
    changes = [1 << i for i in indexes((game.board.filled ^ position) & holes)]
    start = position & ~holes | game.board.filled
    some = changes if len(changes) <= MAX_UNSEEN_CHANGES else []
    befores = [see(game, start ^ sum(bits)) for n in range(3) for bits in combinations(some, n)]
    options = [(before, lifted) for before in befores]
    options += [(most_innocent(game, [], seated, lifted), 0) for seated in (position, start)]
    results = []
    for before, still_lifted in options:
        before = before.play_held_spin()
        if before.may_spin and not before.fixes:
            after = most_innocent(spin(before, spins[0]), spins[1:], position, still_lifted)
            if not after.play_held_spin().fixes:
                return after
            results.append(after)
    if results:
        return results[0]
    return most_innocent(
        spin(game, spins[0]) if game.takes_a_spin else game, spins[1:], position, lifted
    )
