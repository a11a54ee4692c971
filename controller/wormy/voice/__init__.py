"""The table's voice and sounds."""

from contextlib import closing
from pathlib import Path

from wormy.config import Config
from wormy.cues import Cue, Say
from wormy.daemon.outbox import Update
from wormy.errors import UserError
from wormy.phrases import Phrases


class Voice:
    def __init__(self, config: Config, state: Path) -> None:
        self._talker = None
        if config.voice.enabled:
            from wormy.voice.talker import Talker

            self._talker = Talker(config, state)

    def announce(self, update: Update) -> None:
        """Returns at once."""
        if self._talker:
            self._talker.announce(update)

    def set_volume(self, volume: int) -> None:
        """0 to 100. It applies at once, even to the line being said."""
        if self._talker:
            self._talker.set_volume(volume)

    def set_phrases(self, phrases: Phrases) -> None:
        """Another language, from the next line on."""
        if self._talker:
            self._talker.set_phrases(phrases)

    def close(self) -> None:
        if self._talker:
            self._talker.close()


def sound_problem(config: Config) -> str | None:
    """Why the table could not be heard, and the next step. It makes no sound itself."""
    if not config.voice.enabled:
        return None
    if not config.voice.volume:
        return "voice.volume is 0, so the table is silent. Raise it, or set voice.enabled = false."
    try:
        _play_test(config, 0)
    except UserError as error:
        return str(error)
    return None


def play_test_sound(config: Config) -> None:
    """A tune and a few words. Returns when they are over; a UserError says why they were not."""
    _play_test(config, config.voice.volume)


def _play_test(config: Config, volume: int) -> None:
    from wormy.voice import espeak, pcm, sounds
    from wormy.voice.stream import Stream

    phrases = Phrases(config.voice.language, config.folder)
    with closing(Stream(config.voice.device)) as stream:
        words = espeak.render(phrases.text(Cue(Say.BEGIN)), phrases.speech)
        samples = memoryview(sounds.sound("winner") + words if volume else b"").cast("h")
        stream.end_with(pcm.scaled(samples, volume / 100))
