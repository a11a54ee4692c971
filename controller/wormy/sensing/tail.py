"""Naming the color of a tail on the reader, from the shares of red, green and blue in its light."""

from collections import deque
from collections.abc import Mapping, Sequence
from math import dist

Shares = tuple[float, ...]

DIMMEST = 300  # counts in all. A tail that the reader's LED lights is brighter.
FADING = 0.7  # of that, before a tail has gone
STEADY_SAMPLES = 3
STEADY_SECONDS = 0.25  # samples that are further apart are those that a bad bus let through
STEADY = 0.02  # this and the next two are distances between shares
SAME_ROOM = 0.04
WIDEST_MATCH = 0.07
MATCH_OF_GAP = 0.4  # of the way to the nearest other color, so that no two matches meet
ROOM_SECONDS = 3.0  # whatever stays this long is the room's light, or a worm left lying there


def shares_of(counts: Sequence[float]) -> Shares:
    total = sum(counts) or 1
    return tuple(count / total for count in counts)


class Palette:
    def __init__(self, colors: Mapping[str, Sequence[float]]) -> None:
        self._shares = {name: shares_of(counts) for name, counts in colors.items()}
        self._reach = {
            name: min(WIDEST_MATCH, MATCH_OF_GAP * self.nearest(name)[0]) for name in colors
        }

    def nearest(self, color: str) -> tuple[float, str]:
        """How far off the most similar other color is, and its name."""
        own = self._shares[color]
        return min((dist(own, other), n) for n, other in self._shares.items() if n != color)

    def match(self, shares: Shares) -> str:
        near = (name for name, own in self._shares.items() if dist(shares, own) < self._reach[name])
        return next(near, "unsure")


class TailReader:
    """A touch is steady light that is bright enough and is not the room's."""

    def __init__(self, palette: Palette, full_scale: int) -> None:
        self.tail: str | None = None
        self.is_idle = False  # its last sample was only the room's light
        self._palette, self._full_scale = palette, full_scale
        self._recent: deque[tuple[float, Shares]] = deque(maxlen=STEADY_SAMPLES)
        self._room: Shares | None = None
        self._lying: Shares | None = None  # has a tail's color, so it counts only while it stays
        self._has_looked = False
        self._since = 0.0

    def release(self) -> None:
        self.tail, self.is_idle = None, False
        self._recent.clear()

    def is_news(self, counts: Sequence[int]) -> bool:
        return not (self.is_idle and self._is_room(counts))

    def update(self, now: float, counts: Sequence[int]) -> None:
        shares = shares_of(counts)
        self.is_idle = False
        if self._is_room(counts):
            self.release()
            self._lying, self._has_looked, self.is_idle = None, True, True
        elif _like(shares, self._lying):
            self.release()
        elif self._is_steady(now, shares):
            is_dazzled = max(counts) >= self._full_scale
            self._judge(now, shares, "unsure" if is_dazzled else self._palette.match(shares))

    def _is_room(self, counts: Sequence[int]) -> bool:
        dimmest = DIMMEST * FADING if self.tail else DIMMEST
        return sum(counts) < dimmest or _like(shares_of(counts), self._room)

    def _is_steady(self, now: float, shares: Shares) -> bool:
        self._recent.append((now, shares))
        return len(self._recent) == STEADY_SAMPLES and all(
            now - at < STEADY_SECONDS and dist(shares, old) < STEADY for at, old in self._recent
        )

    def _judge(self, now: float, shares: Shares, color: str) -> None:
        if not self._has_looked or (self.tail and now - self._since > ROOM_SECONDS):
            self._has_looked = True
            if color == "unsure":
                self._room = shares
            else:
                self._lying = shares
            self.release()
        # A tail that is slowly drawn away fades through "unsure", which is no news.
        elif color != self.tail and (color != "unsure" or not self.tail):
            self.tail, self._since = color, now


def _like(shares: Shares, background: Shares | None) -> bool:
    return background is not None and dist(shares, background) < SAME_ROOM
