"""Following every honest account of a game, while the table cannot tell whose a spin was.

Say that Green's spin was held, and the arrow turns again before Green has moved. Green may have
spun afresh, or Orange may have spun early. Each account is a whole game, and takes in all that the
hands do. The table speaks for the one that needs the fewest fixes, which carries the others.
"""

from collections.abc import Iterable

from wormy.games.spinner.game import SpinnerGame

MAX_ACCOUNTS = 8  # each spin in a row with no move between can double them


def see(game: SpinnerGame, position: int) -> SpinnerGame:
    return _likeliest(account.see(position) for account in _accounts(game))


def show(game: SpinnerGame, color: str) -> SpinnerGame:
    return _likeliest(account.show(color) for account in _accounts(game))


def may_begin_a_turn(game: SpinnerGame) -> bool:
    """Would a spin be played at once in any account? If so, a move after the flick may be its."""
    return game.takes_a_spin and any(a.may_spin or a.may_be_spun_over for a in _accounts(game))


def spin(
    game: SpinnerGame,
    space: str,
    *,
    was_early: bool = False,
    was_cut_short: bool = False,
    by: int | None = None,
) -> SpinnerGame:
    """The game after a spin that `takes_a_spin` allows.

    One that `was_early` began while a move was owed. It is as a held spin, however quickly that
    move was then made.
    """
    lead, *others = _accounts(game)
    # A twirl in the first guess looks just like half of a gift in a second guess.
    if lead.progress == "giving" and (guesses := [a for a in others if a.rank < lead.rank]):
        lead = next((guess for guess in guesses if guess.may_spin), lead)
    results = [
        result._replace(
            was_held=was_early and not result.held,
            rank=0,
            is_outvoted=_fixes_in(account) > _fixes_in(lead),
        )
        for account in dict.fromkeys((lead, *others, *lead.with_a_twirl()))
        if account.takes_a_spin
        for result in account.spins(space, was_cut_short, by)
        if _outlasts_the_spin(account, result, lead)
    ]
    distinct = list(dict.fromkeys(results))[:MAX_ACCOUNTS]
    return _likeliest(result._replace(rank=rank) for rank, result in enumerate(distinct))


def _outlasts_the_spin(account: SpinnerGame, result: SpinnerGame, lead: SpinnerGame) -> bool:
    """One worm that speaks against an account may be twirled, until its owner's next turn ends."""
    extra = _fixes_in(account) - _fixes_in(lead)
    if extra <= 0:
        return True
    owners = {fix.seat for fix in account.verdict.fixes if fix not in lead.verdict.fixes}
    if extra > 1 or (account.is_outvoted and account.player in owners):
        return False
    if _turn_in(account) == _turn_in(lead):
        return True
    # If the new spin could excuse that worm too, nearly any account could be made to fit.
    return _fixes_in(result) == _fixes_in(account) and not result.held


def _accounts(game: SpinnerGame) -> list[SpinnerGame]:
    """The judge plays the held spin of the account that it speaks for, and of no other."""
    others = (other._replace(skipped=game.skipped).play_held_spin() for other in game.others)
    return [game._replace(others=()), *others]


def _likeliest(accounts: Iterable[SpinnerGame]) -> SpinnerGame:
    """A second guess is there to clear the children, so a foul of its own ends it."""
    first, *others = accounts
    if others:
        first, *others = sorted((first, *others), key=_unlikeliness)
    kept = (a for a in others if a.rank < first.rank or _fouls_in(a) == _fouls_in(first))
    return first._replace(others=tuple(kept))


def _unlikeliness(account: SpinnerGame) -> tuple[int, int, int]:
    return _fouls_in(account), _fixes_in(account), account.rank


def _fixes_in(account: SpinnerGame) -> int:
    return len(account.play_held_spin().verdict.fixes)


def _fouls_in(account: SpinnerGame) -> int:
    """The fixes that a twirl does not explain."""
    return sum(fix.action != "put_back" for fix in account.play_held_spin().verdict.fixes)


def _turn_in(account: SpinnerGame) -> tuple[int, str | None]:
    return account.player, account.instruction.space if account.instruction else None
