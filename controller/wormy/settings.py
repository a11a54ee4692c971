"""The config as it stands now: the builder's file, with what a grown-up changed on the page."""

import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Lock
from typing import Any

from wormy.config import Config, load_config
from wormy.config.adjusted import (
    Adjustment,
    checked,
    read_adjustments,
    save_adjustments,
    values_in,
    with_values,
)
from wormy.config.reader import blaming
from wormy.errors import UserError
from wormy.phrases import Phrases
from wormy.user_input import fold, quoted

log = logging.getLogger(__name__)


class NotKept(UserError):
    """The change applies, but could not be saved."""


class Settings:
    def __init__(self, config: Config, state: Path, path: Path | None = None) -> None:
        """`config` is the builder's, and `path` is its file."""
        self.state, self._path = state, path
        self.listeners: list[Callable[[Settings], None]] = []  # called after each change
        self._lock = Lock()
        self._in_file = values_in(config)
        saved = read_adjustments(state)
        self._adjustments = {k: a for k, a in saved.items() if a.file == self._in_file[k]}
        self._has_outdated = self._adjustments != saved
        self.config, self.phrases = _speakable(with_values(config, self.from_page), config)

    @property
    def from_page(self) -> dict[str, Any]:
        return {key: adjustment.page for key, adjustment in self._adjustments.items()}

    def forget_outdated(self) -> None:
        """Or else putting the file back as it was would revive a change that it had replaced."""
        if self._has_outdated:
            with suppress(OSError):  # The store warns of a folder that cannot be written to.
                save_adjustments(self.state, self._adjustments)

    def change(self, wanted: Mapping[str, object]) -> None:
        """All or nothing: a bad value is a UserError. It waits for the disk."""
        with self._lock:
            values = {key: checked(key, value) for key, value in wanted.items()}
            if "language" in values:
                self.phrases = Phrases(values["language"], self.config.folder)
                values["language"] = self.phrases.language
            self.config = with_values(self.config, values)
            for listener in self.listeners:
                listener(self)
            self._keep(values)

    def _keep(self, values: Mapping[str, Any]) -> None:
        if self._path:  # An edit since the start is still earlier than this change.
            with suppress(UserError):
                self._in_file = values_in(load_config(self._path))
        self._adjustments |= {key: Adjustment(values[key], self._in_file[key]) for key in values}
        try:
            save_adjustments(self.state, self._adjustments)
        except OSError as error:
            raise NotKept(
                f"this applies now, but cannot be saved ({error.strerror}), so it lasts only "
                "until the table restarts. Check that the disk has room and can be written to."
            ) from None


def check_language(config: Config) -> None:
    """For the builder's commands. The table itself would rather speak another than not start."""
    with blaming("voice", "language"):
        Phrases(config.voice.language, config.folder)


def _speakable(config: Config, builders: Config) -> tuple[Config, Phrases]:
    """A language whose file has gone, or is spoiled, gives way to the next best."""
    languages = map(fold, (config.voice.language, builders.voice.language, "en"))
    for language in dict.fromkeys(languages):
        try:
            return with_values(config, {"language": language}), Phrases(language, config.folder)
        except UserError as error:
            log.warning(
                "The table cannot speak %s, so it uses another: %s", quoted(language), error
            )
    return replace(with_values(config, {"language": "en"}), folder=""), Phrases()
