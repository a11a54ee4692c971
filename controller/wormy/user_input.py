"""Reading what people typed and saved, and telling them what is wrong with it."""

from codecs import BOM_UTF8
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar, cast
from unicodedata import category, normalize

from wormy.errors import UserError

# Windows lets five bytes through that Python's cp1252 refuses. Without Latin-1, one of them in a
# note, such as the ü of an old console, would cost the whole file.
ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]
LONGEST_LETTER = 10  # code points
# Some scripts and emoji need these invisible characters: two joiners, and the tags of a flag.
_JOINERS = {"\u200c", "\u200d", *map(chr, range(0xE0020, 0xE0080))}
_KINDS = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
    list: "a list",
    dict: "a JSON object",
}

T = TypeVar("T")


class WrongType(UserError):
    def __init__(self, value: object, kind: type, called: str) -> None:
        self.value, self.wanted, self.called = value, _KINDS[kind], called
        super().__init__(f"{called} must be {self.wanted}, not {quoted(value)}.")


def read_text(path: Path, *, kind: str, megabytes: int) -> str:
    """A text file as any common editor saves it, with plain line ends."""
    from charset_normalizer import from_bytes  # Only a launch that reads a file waits for it.

    limit = megabytes * 1_000_000
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise UserError(
            f"{path}: cannot read this {kind} file ({error.strerror}). "
            "Check the path and its permissions."
        ) from None
    if len(data) > limit:
        raise UserError(
            f"{path}: a {kind} file may be {megabytes} MB at most. "
            "Check that this is the right file, or shorten it."
        )
    data = data.removeprefix(BOM_UTF8)  # PowerShell appends Windows-1252 even after this mark.
    # With no text to sample it cannot guess, and takes the first encoding that fits every byte.
    match = from_bytes(
        data, cp_isolation=ENCODINGS, steps=1, chunk_size=0, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in (text := str(match)):
        raise UserError(
            f"{path}: this is not a text file in UTF-8, UTF-16 or Windows-1252. "
            f"Save the {kind} as UTF-8 text."
        )
    text = text.replace("\N{BYTE ORDER MARK}", "")  # Two files that were joined have one each.
    return text.replace("\r\n", "\n").replace("\r", "\n")


def typed(value: object, kind: type[T], called: str) -> T:
    """A value from TOML or JSON. True is no number, nor is "1"; but 1 will do for 1.0."""
    if type(value) is not kind and (kind, type(value)) != (float, int):
        raise WrongType(value, kind, called)
    return cast(T, value)


def fold(word: str) -> str:
    """A name in the one spelling that the program uses."""
    return normalize("NFKC", word).strip().lower().replace("colour", "color")


def quoted(value: object) -> str:
    """A user's value, quoted and cut to fit in a message."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def suggest(word: str, choices: Iterable[str]) -> str:
    """The sentence that offers the nearest choice, or else all of them."""
    from difflib import get_close_matches

    options = list(choices)
    if near := get_close_matches(word[:60], options, n=1):
        return f"Did you mean {near[0]!r}?"
    listed = options if len(options) <= 24 else [*options[:3], "...", *options[-3:]]
    return f"Use one of: {', '.join(listed)}."


def choose(word: str, choices: Iterable[str], kind: str) -> str:
    """The choice that a word names, in any letter case."""
    name = fold(word)
    if name not in choices:
        raise UserError(f"unknown {kind} {quoted(word)}. {suggest(name, choices)}")
    return name


def first_letters(text: str, count: int) -> str:
    """As a reader counts them: an accented letter is one, and so is a family of emoji."""
    if len(text) <= count:
        return text
    from rich.cells import split_graphemes

    letters, _ = split_graphemes(text[: count * LONGEST_LETTER])
    return "".join(text[start:end] for start, end, _ in letters[:count])


def printable(text: str, blank: str = " ") -> str:
    """With `blank` in place of each line end, and of whatever else a terminal would obey."""
    unsafe = ("Cc", "Cf", "Cs", "Zl", "Zp")
    return "".join(blank if category(c) in unsafe and c not in _JOINERS else c for c in text)
