"""A game written as a scenario, with an `expect` for all that the table should conclude.

What it may say is in the comments that `ears.py` reads.

The writers keep their own truth, and their own idea of what a sensor can prove, taken from the
rules and not from the referee: they import nothing from the product.
"""

from collections import Counter
from contextlib import contextmanager

COLORS = ("blue", "green", "orange", "purple")
SPACES = (*COLORS, "wild", "add", "give", "trade")
STEP_SECONDS, SPIN_SECONDS = 0.4, 1.5
LONGEST_PAUSE = 60
UNTIMED = ("turn", "arrow")  # only the table knows how long the wait for these is


class GotAway(Exception):
    """A foul that no sensor could prove has stood, so the table's promises end here."""


class Story:
    def __init__(self, rng, game, build, *, fouls=0.06, faults=0.05):
        self.rng, self.game, self.build = rng, game, build
        self.lines = []
        self.tally = Counter()
        self.corrections = 0
        self.now = 0.0  # leaves out the steps whose length only the table knows
        self.allowed = ()
        self.skipped = set()
        self.seats = sorted(rng.sample(build.seats, rng.randint(2, len(build.seats))))
        self.player = rng.choice(self.seats)
        self.has_reader = rng.random() < 0.5
        self._foul_rate, self._fault_rate = fouls, faults

    def write(self):
        try:
            self.play()
            self.tally["played to a win"] += 1
        except GotAway:
            self.tally["ended by an unprovable foul"] += 1
        return "\n".join(self.lines) + "\n"

    def start(self, options=""):
        build, reader = self.build, "yes" if self.has_reader else "no"
        self.do(
            f"start {self.game} seats={spell(self.seats)} first={self.player} reader={reader} "
            f"spinner={build.spinner} popper={build.popper} expander={build.expander} {options}"
        )
        used = f"spinner: {build.spinner}" if self.game == "spinner" else f"popper: {build.popper}"
        fitted = f"docks: {len(build.docks)}", f"expander: {build.expander}", f"reader: {reader}"
        self.tally.update([f"game: {self.game}", f"rung: {build.rung}", used, *fitted])

    def do(self, *lines):
        self.lines += lines
        for verb, *words in map(str.split, lines):
            is_timed = verb == "wait" and words[0] not in UNTIMED
            self.now += float(words[0]) if is_timed else STEP_SECONDS * (verb != "expect")

    def settle(self):
        """Let the table take in what has been done, as the pause after a careful step has."""

    def note(self, *words):
        self.lines.append(" ".join(map(str, ("#>", *words))))

    @contextmanager
    def allowing(self, *cues):
        self.settle()
        before, self.allowed = self.allowed, (*self.allowed, *cues)
        self.note("allow", *self.allowed)
        yield
        self.settle()
        self.allowed = before
        self.note("allow", *before)

    @contextmanager
    def hearing_only(self, *cues):
        with self.allowing():
            self.note("only", *cues)
            yield
            self.settle()
            self.note("anything")

    def heard(self, cue):
        self.settle()
        self.note("heard", cue)

    def chance(self, share):
        return self.rng.random() < share

    def fouls(self):
        return self.chance(self._foul_rate)

    def breaks(self):
        return self.chance(self._fault_rate)

    def expect(self, status="playing", **values):
        pairs = {"status": status, **values, "corrections": self.corrections}
        self.do("expect " + " ".join(f"{key}={spell(value)}" for key, value in pairs.items()))

    def count_foul(self, is_provable):
        reader = "with" if self.has_reader else "without"
        self.tally[f"fouls {reader} the reader"] += 1
        self.tally[f"provable {reader} the reader"] += bool(is_provable)

    def caught(self):
        self.corrections += 1
        self.do("wait 3.5")
        self.expect("correcting")

    def maybe_get_away(self):
        """Usually another player objects, and the game goes on."""
        if self.chance(0.1):
            raise GotAway

    def next_player(self):
        return min(self.present(), key=lambda seat: (seat <= self.player, seat))

    def present(self):
        return [seat for seat in self.seats if seat not in self.skipped]

    def small_fault(self, parts):
        """One that play should not notice."""
        self.tally["faults"] += 1
        part = self.rng.choice(parts)
        self.do(self.rng.choice(("fault noise 0.05", "fault glitch 0.01", f"fault reset {part}")))

    def outage(self, needed_parts, meanwhile=()):
        """The table is blind while these steps are taken. Returns the unplugged part, if any."""
        self.tally["faults"] += 1
        kind = self.rng.choice(("unplug", "power-cut", "bus-lock"))
        self.tally["power cuts"] += kind == "power-cut"
        part = self.rng.choice(needed_parts) if kind == "unplug" else None
        with self.allowing(*["part_missing"] * (kind != "power-cut")):
            if part:
                self.do(f"fault unplug {part}", "wait 1")
                self.expect("paused", popping="no")
            else:
                self.do(f"fault {kind}")
            self.do(*meanwhile)
            if kind != "bus-lock":
                self.do("repair")
            elif self.build.can_cycle_power:
                self.do("wait 3.6")
            else:
                self.do("wait 3.6", "repair", "wait 3.6")  # A locked bus is seldom tried.
            self.do("wait 1.6")
        return part


def spell(value):
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def letters(colors):
    return "".join(color[0].upper() for color in colors)


def long_tailed(rng, shortest):
    """Seconds. Half are under twice the shortest, and one in ten is over ten times as long."""
    return min(shortest * rng.paretovariate(1), LONGEST_PAUSE)
