"""Asking the builder to do something, and waiting for it, but never for ever."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, NamedTuple, Self

from wormy.workbench.bench import Bench

PATIENCE_SECONDS = 120
# An Enter this soon after a new prompt was meant for the last one, which had ended by itself.
IGNORE_ENTER_SECONDS = 1.0

ENTER, SKIP, SKIP_PART, QUIT = "\n", "s", "p", "q"

Action = Literal["wait", "fill", "work", "take", "put", "point", "show", "lamp", "hopped", "look"]


class Prompt(NamedTuple):
    text: str
    action: Action = "wait"  # with `target`, the same request for a simulated builder
    target: str = ""
    answers: str = ENTER  # the keys that answer it


class Skipped(Exception):
    """The builder passed over this step."""


class SkippedPart(Exception):
    """The builder passed over the rest of this part."""


class Stopped(Exception):
    """The builder quit, or, with a message, never answered."""


class Guide:
    def __init__(self, bench: Bench, interact: Callable[[Self], str | None]) -> None:
        """`interact` is called at every scan, to show the prompt and return any key pressed."""
        self.bench, self.config = bench, bench.config
        self._interact = partial(interact, self)
        self.prompt, self.hint = Prompt("Hands off the table for a few seconds.", answers=""), ""

    def say(self, text: str) -> None:
        self.prompt = Prompt(text, answers="")
        self.interact()

    def next_scan(self) -> str | None:
        self.bench.next_scan()
        return self.interact()

    def interact(self) -> str | None:
        key = self._interact()
        if key == QUIT:
            raise Stopped
        return key

    def scans(self, prompt: Prompt) -> Iterator[str | None]:
        """Yields at every scan: the key that answers the prompt, or None. Break out when done."""
        self.prompt, self.hint, began = prompt, "", self.bench.now()
        while (waited := self.bench.now() - began) < PATIENCE_SECONDS:
            key = self.next_scan()
            if key == SKIP:
                raise Skipped
            if key == SKIP_PART:
                raise SkippedPart
            is_early = key == ENTER and waited <= IGNORE_ENTER_SECONDS
            yield key if key and key in prompt.answers and not is_early else None
        raise Stopped(f"nobody answered for {PATIENCE_SECONDS} s")

    def ask(self, prompt: Prompt) -> str:
        return next(filter(None, self.scans(prompt)))

    def ask_whether(self, text: str, action: Action = "wait", target: str = "") -> bool:
        return self.ask(Prompt(text, action, target, "yn")) == "y"

    def wait_for(self, prompt: Prompt, is_done: Callable[[], object]) -> None:
        """Until the table has come to rest that way, or the builder says that it is done."""
        for key in self.scans(prompt):
            if key or (self.bench.is_still() and is_done()):
                return


def at_each_prompt(action: Callable[[Prompt], None]) -> Callable[[Guide], None]:
    """Turns a call at every scan into one for each new prompt."""
    last = None

    def watch(guide: Guide) -> None:
        nonlocal last
        if guide.prompt is not last:
            last = guide.prompt
            action(last)

    return watch
