"""Which stands have no apple on them, and for how long."""

from collections.abc import Collection, Sequence

from wormy.messages import NEVER
from wormy.names import SEATED

PATIENCE_SECONDS = 3.0
REARRANGE_SECONDS = 1.45  # 1.5 s, less the spread in a seat switch's edges


class Stands:
    def __init__(self, seats: Collection[int], empty: Collection[int]) -> None:
        self.handled: set[int] = set()  # those whose apple was away long enough to be rearranged
        self._seats = seats
        self.empty_since = dict.fromkeys(empty, -NEVER)  # longest first

    def see(self, position: int, at: float) -> None:
        for seat in self._seats:
            if not position & SEATED[seat]:
                self.empty_since.setdefault(seat, at)
            elif at - self.empty_since.pop(seat, at) >= REARRANGE_SECONDS:
                self.handled.add(seat)

    def overdue_at(self, empty: Sequence[int]) -> float:
        return self.empty_since[empty[0]] + PATIENCE_SECONDS if empty else NEVER
