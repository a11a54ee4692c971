"""When the prompt is said: once it changes, when asked for, and once more after a silence."""

from wormy.cues import Cue
from wormy.messages import NEVER
from wormy.play.host import PROMPT, Host, Now, Reply


class Prompter:
    def __init__(self, reminder_seconds: float) -> None:
        self.remind_at = NEVER
        self._reminder_seconds = reminder_seconds
        self._said: Cue | None = None
        self._is_asked_for = False

    def forget(self) -> None:
        self._said = None

    def news(self, reply: Reply) -> list[Cue]:
        """The cues alone, for a moment when the table cannot yet tell what the prompt is."""
        self._is_asked_for |= PROMPT in reply
        return [cue for cue in reply if cue is not PROMPT]

    def speak(
        self, reply: Reply, prompt: Cue | None, host: Host, now: Now, *, was_touched: bool
    ) -> list[Cue]:
        cues = self.news(reply)
        # The lobby counts the worms in, rather than asking afresh after each one.
        gist = prompt._replace(holes=()) if prompt and not host.has_game else prompt
        if prompt and (gist != self._said or self._is_asked_for):
            cues.append(prompt)
        self._said, self._is_asked_for = gist, False
        if cues or was_touched:
            self.remind_at = now.time + self._reminder_seconds
        elif now.time >= self.remind_at:
            self.remind_at = NEVER
            cues += host.reminder(now)
        return cues
