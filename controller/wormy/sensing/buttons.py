"""From buttons going down and up to what the hands on them mean."""

from wormy.table.messages import (
    NEVER,
    Abandon,
    Accept,
    Award,
    Event,
    GoPressed,
    GoTapped,
    LeverSlid,
    SeatHeld,
    SeatPressed,
    Skip,
    Undo,
    VolumeTurned,
)
from wormy.table.names import BIT, BUTTON, SEATS, mask_of, names_in

HOLD_SECONDS = 2.0
MEANT_SECONDS = 0.97  # the first button of two is held for 1 s, and may be read a scan late
LOUDER_SECONDS = 1.0  # of Go, while the grown-up's button is down; a shorter press is quieter
HURRIED_SECONDS = 0.35
STUCK_SECONDS = 15.0  # a button that has been down for longer is not part of a gesture
BUTTONS = sum(BUTTON.values()) | mask_of(("lever", "go", "grownup"))
_SEAT_OF = {f"button.{seat}": seat for seat in SEATS}
_WHEN_HELD: dict[str, Event] = {
    "grownup": Undo(),
    "go": VolumeTurned(is_up=True),
    **{name: SeatHeld(seat) for name, seat in _SEAT_OF.items()},
}


class Buttons:
    def __init__(self) -> None:
        self.due = NEVER
        self._pressed_at = -NEVER
        self._down_since: dict[str, float] = {}
        self._held_at: dict[str, float] = {}  # when each that is down will count as held
        self._grownup_means: Event = Accept()  # if their button is let go before it counts as held
        self._volume_until = -NEVER  # Go turns the volume until then, or their button is let go
        self._volume_go_at = -NEVER  # when Go went down for the volume, if it still is
        self._is_go_alone = False  # it is down, and no other button has been pressed since

    def update(self, now: float, closed: int, changed: int) -> list[Event]:
        events: list[Event] = []
        for name in names_in(changed & BUTTONS):
            events += self._down(name, now) if closed & BIT[name] else self._up(name)
        for name in [name for name, at in self._held_at.items() if now >= at]:
            del self._held_at[name]
            events.append(_WHEN_HELD[name])
        self.due = min(self._held_at.values(), default=NEVER)
        return events

    def _down(self, name: str, now: float) -> list[Event]:
        self._is_go_alone = False
        if name == "lever":
            return [LeverSlid()]
        is_hurried, self._pressed_at = now - self._pressed_at < HURRIED_SECONDS, now
        if name == "go" and ("grownup" in self._held_at or now < self._volume_until):
            self._held_at.pop("grownup", None)  # Their button now means nothing else.
            self._held_at[name], self._volume_until = now + LOUDER_SECONDS, now + STUCK_SECONDS
            self._volume_go_at = now
            return []
        if name == "grownup" and now - self._volume_go_at < STUCK_SECONDS:
            self._volume_until = now + STUCK_SECONDS  # Their finger slipped, and is back.
            return []
        if name != "go":
            self._held_at[name] = now + HOLD_SECONDS
        if name == "grownup":
            self._grownup_means = self._grownup_gesture(now)
            return []
        self._down_since[name] = now
        if name == "go":
            self._is_go_alone = not is_hurried
            return [GoPressed(is_hurried)]
        if MEANT_SECONDS <= now - self._down_since.get("go", now) < STUCK_SECONDS:
            return [Skip(_SEAT_OF[name])]
        return [SeatPressed(_SEAT_OF[name], is_hurried)]

    def _up(self, name: str) -> list[Event]:
        self._down_since.pop(name, None)
        was_brief = self._held_at.pop(name, None) is not None
        if name == "go":
            self._volume_go_at = -NEVER
            if was_brief:
                return [VolumeTurned(is_up=False)]
            return [GoTapped()] if self._is_go_alone else []
        if name == "grownup":
            self._volume_until = -NEVER
            return [self._grownup_means] if was_brief else []
        return []

    def _grownup_gesture(self, now: float) -> Event:
        for name, since in self._down_since.items():
            if name == "go" and now - since < STUCK_SECONDS:
                return Abandon()
            if MEANT_SECONDS <= now - since < STUCK_SECONDS:
                return Award(_SEAT_OF[name])
        return Accept()
