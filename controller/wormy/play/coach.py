"""Teaching a game: its goal, and then each thing at the moment when it is first needed.

The coach only adds to what is said. It changes nothing in the game, and nothing waits for it.
So it is silent while a turn is being timed: a child who stopped to listen would lose by it.
"""

from wormy.games import GAMES
from wormy.play.commands import Choose, Command
from wormy.play.mode import Mode
from wormy.play.saved import Lessons
from wormy.play.view import View
from wormy.speech.cues import Cue, Say
from wormy.table.messages import Event, GoPressed, GoTapped

ROUNDS_TO_LEARN = 2  # a game that is given up sooner is taught again

_READY = {Say.READY_SPIN, Say.READY_SAME, Say.READY_MIXED, Say.SPIN, Say.SLIDE}
_NEW_LISTENERS = {Say.JOINED, Say.OFFER}


class Coach:
    def __init__(self, lessons: Lessons) -> None:
        self.lessons = lessons
        self._repeated: Cue | None = None  # the prompt that Go asked for, if nothing has followed
        self._is_asked = False

    def notice(self, event: Event | Command, view: View) -> None:
        """`view` is the table as it was just before."""
        if isinstance(event, GoTapped):  # Its press has been noticed already.
            return
        if isinstance(event, Choose):
            known = tuple(GAMES) if event.is_briefed else self.lessons.known
            self.lessons = Lessons(known, has_cards=event.is_briefed)
        is_go = isinstance(event, GoPressed) and not event.is_hurried and _is_under_way(view)
        self._is_asked = is_go and self._repeated is not None and self._repeated == view.prompt
        self._repeated = view.prompt if is_go and not self._is_asked else None

    def has_taught(self, view: View) -> bool:
        return view.setup.game in self.lessons.known and not self.lessons.is_teaching

    def add_to(self, cues: list[Cue], view: View, mode: Mode) -> list[Cue]:
        keys, game, judge = {cue.key for cue in cues}, view.setup.game, mode.judge
        is_asked, self._is_asked = self._is_asked, False
        is_new = game not in self.lessons.known
        if view.status == "lobby":
            if keys & _NEW_LISTENERS:
                self.lessons = self.lessons._replace(told=())
            is_ready = is_new and keys & _READY
            return _before_prompt(cues, self._once(_briefing(mode)), view) if is_ready else cues
        if not judge:
            return cues
        if Say.BEGIN in keys:
            told = tuple(cue for cue in self.lessons.told if cue in _briefing(mode))
            self.lessons = self.lessons._replace(is_teaching=is_new, told=told)
            briefing = self._once(_briefing(mode)) if is_new and not view.timer else []
            briefing += [] if self.lessons.has_cards else judge.how_to_lay_out()
            cues = _before_prompt(cues, briefing, view)
        if is_new and (view.winner or view.turns > ROUNDS_TO_LEARN * len(view.setup.players)):
            self.lessons = self.lessons._replace(known=(*self.lessons.known, game))
        if not _is_under_way(view) or (view.prompt and view.prompt.key is Say.SEAT_APPLE):
            return cues
        if is_asked:
            self.lessons = self.lessons._replace(is_teaching=True, told=())
        if view.timer:
            return cues
        if is_asked:
            return cues + self._once([_goal(game), *judge.how_to_play()])
        is_teaching = self.lessons.is_teaching and view.status == "playing"
        return cues + self._once(judge.lessons()) if is_teaching else cues

    def _once(self, lessons: list[Cue]) -> list[Cue]:
        """Those that have not yet been told in this game."""
        if new := [cue for cue in lessons if cue not in self.lessons.told]:
            self.lessons = self.lessons._replace(told=(*self.lessons.told, *new))
        return new


def _is_under_way(view: View) -> bool:
    return view.status in ("playing", "correcting")


def _goal(game: str) -> Cue:
    return Cue(Say.GOAL, name=game)


def _briefing(mode: Mode) -> list[Cue]:
    setup = mode.setup
    return [_goal(setup.game), *setup.kind.first_lessons(mode.config, setup.rows)]


def _before_prompt(cues: list[Cue], briefing: list[Cue], view: View) -> list[Cue]:
    """Children do the first thing that they hear, and a spin or a slide would cut this short."""
    at = cues.index(view.prompt) if view.prompt and view.prompt in cues else len(cues)
    return [*cues[:at], *briefing, *cues[at:]]
