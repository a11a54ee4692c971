"""The errors that are told to the user, with no traceback."""

from collections.abc import Callable


class UserError(Exception):
    """Something that the user can put right. The message names the cause and the fix."""


class RetryableError(UserError):
    """It may come right by itself, so the service tries again."""


def problem_with(attempt: Callable[..., object], *args: object, **options: object) -> str | None:
    """What the user would be told if this were tried, or None if it works."""
    try:
        attempt(*args, **options)
    except UserError as error:
        return str(error)
    return None
