"""Spinner games with clumsy and cheating players."""

from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass

from .story import COLORS, SPACES, Story

FIXES = ("put_back", "take_out", "hand_back", "swap_back")
REFUSALS = ("not_yet", "spin_ignored", "spin_stands")


@dataclass
class Worm:
    color: str
    could_be: frozenset  # as far as the sensors can tell


class SpinnerStory(Story):
    held = None  # a space that the next player has spun before the move was made
    may_be_out_of_step = False  # since an early spin, no move has shown the table whose turn it is
    is_still_in_doubt = False  # the moves since then could all be late ones, for earlier spins

    def play(self):
        self.holes = {
            f"{seat}.{hole + 1}": Worm(COLORS[hole // 2], frozenset({COLORS[hole // 2]}))
            for seat in self.seats
            for hole in range(8)
        }
        self.pile, self.pile_could_be = [], frozenset()
        self.air_could_be, self.can_be_seen_afterwards = frozenset(), False
        self.passers = set()  # the seats that let their last move go, and might still make it
        self.late_movers = Counter()  # for so many turns of theirs, that worm might be twirled
        self.last_player, self.discard_could_be = None, frozenset()
        self.has_arrow = self.build.spinner != "button"
        self.parts = ["spinner"] * self.has_arrow + [f"dock{seat}" for seat in self.seats]
        self.start()
        while True:
            self.play_turn()
            if not self.filled(self.player):
                self.do("wait 1")
                self.expect("won", winner=self.player, worms=self.counts(), popping="no")
                return
            self.late_movers -= Counter([self.player])
            self.last_player, self.player = self.player, self.next_player()

    def play_turn(self):
        self.fidget()
        space = self.rng.choice(SPACES)
        self.clear_the_air()
        self.do(f"spin {space}")
        self.take_turn(space)

    def clear_the_air(self):
        """At a spin. The worm that was just discarded may stay in a hand for one more turn."""
        self.air_could_be, self.discard_could_be = self.discard_could_be, frozenset()

    def filled(self, seat):
        return [hole for hole in sorted(self.holes) if hole[0] == str(seat)]

    def free(self, seat):
        return [f"{seat}.{n}" for n in range(1, 9) if f"{seat}.{n}" not in self.holes]

    def counts(self):
        return [len(self.filled(seat)) for seat in self.seats]

    def rivals(self):
        return [seat for seat in self.present() if seat != self.player]

    def fidget(self):
        """Harmless things that happen between turns."""
        rng, seat = self.rng, self.rng.choice(self.seats)
        if self.breaks():
            self.small_fault(self.parts)
        if self.breaks():
            self.outage(self.parts)
        if self.chance(0.15):
            hole = rng.choice(self.filled(seat))
            choices = ["press go", *("nudge", "spin line") * self.has_arrow]
            if self.chance(0.6):
                self.do(rng.choice(choices))
            else:
                with self.holding(seat):
                    self.do(*["wait 4"] * self.chance(0.5))
            if self.chance(0.5):
                self.touch(hole)

    @contextmanager
    def holding(self, seat):
        """Once an apple has been in the hand, its worms could be in any of its holes."""
        with self.allowing(f"seat_apple:{seat}"):
            self.do(f"undock {seat}")
            yield
            self.do(f"dock {seat}")
        self.blur(seat)

    def colors_in(self, seat):
        return frozenset().union(*(self.holes[hole].could_be for hole in self.filled(seat)))

    def blur(self, seat, others=frozenset()):
        colors = self.colors_in(seat) | others
        for hole in self.filled(seat):
            self.holes[hole].could_be = colors

    def touch(self, hole):
        """A worm goes out and back. One that is in the air with the last move's mixes with it."""
        self.do(f"lift {hole}", f"put {hole}")
        self.mix_with_the_air(self.holes[hole])

    def mix_with_the_air(self, worm):
        if self.air_could_be:
            worm.could_be = self.air_could_be = worm.could_be | self.air_could_be
            self.pile_could_be |= worm.could_be
        if self.discard_could_be:
            self.discard_could_be = self.air_could_be

    def take_turn(self, space, *, at_once=False):
        self.could_be_at_spin = self.colors_in(self.player)
        if not at_once and self.chance(0.15):
            self.rearrange()
        if not at_once and self.rivals() and self.fouls():
            self.foul(space)
        if self.player != self.last_player:  # A passed move stays open for one more spin.
            self.passers.discard(self.player)
        steps = self.plan(space)
        if steps is None:  # The player lets the next spin say that they pass.
            self.may_be_out_of_step = self.has_arrow
            return
        if not self.filled(self.player):
            self.note("winner", self.player)
        self.make_move(steps)
        if not all(step.startswith(("press", "swap")) for step in steps):
            self.follow_the_doubt()
        if self.filled(self.player) and not self.held:
            self.expect(turn=self.next_player(), worms=self.counts())

    def follow_the_doubt(self):
        """After a worm has moved. One that fits the spin before as well settles nothing."""
        spins = [line.split()[1] for line in self.lines if line.startswith(("spin", "flick"))]
        spaces = [space for space in spins if space in SPACES][-2:]
        may_be_late = len(set(spaces)) == 1 or {*spaces} <= {*COLORS, "wild"}
        may_be_late |= spaces[-1] == "add"  # It could be the player's last worm, going back.
        if self.is_in_doubt():
            self.late_movers[self.player] = 2
        self.is_still_in_doubt = may_be_late and self.is_in_doubt()
        self.may_be_out_of_step = False

    def plan(self, space):
        """The steps of a legal move, which the story's truth already takes as made."""
        return getattr(self, space if space not in COLORS else "color")(space)

    def make_move(self, steps):
        if steps and self.can_be_seen_afterwards and self.breaks():
            part, (verb, *places) = self.outage(self.parts, steps), steps[0].split()
            for seat in self.seats:  # An apple that was out of sight may have been lifted too.
                if verb == "swap" and part == f"dock{seat}" and str(seat) not in places:
                    self.blur(seat)
        else:
            self.do(*steps)

    def rearrange(self):
        """Worms change holes within the player's own apple."""
        mine, free = self.filled(self.player), self.free(self.player)
        if len(mine) < 2:
            return
        one, other = self.rng.sample(mine, 2)
        if free and self.chance(0.5):
            target = self.rng.choice(free)
            self.do(f"lift {one}", f"put {target}")
            self.holes[target] = self.holes.pop(one)
        else:
            self.do(f"lift {one}", f"lift {other}", f"put {one}", f"put {other}")
            first, second = self.holes[one], self.holes[other]
            first.could_be = second.could_be = first.could_be | second.could_be
            self.holes[one], self.holes[other] = second, first

    def color(self, space):
        mine = self.filled(self.player)
        if right := [hole for hole in mine if self.holes[hole].color == space]:
            return self.discard(self.rng.choice(right), frozenset({space}))
        if space in self.could_be_at_spin:
            return self.decline()
        return []

    def wild(self, space):
        if self.chance(0.1):
            return self.decline()
        mine = self.filled(self.player)
        if len(mine) > 1 and self.chance(0.1):  # second thoughts
            self.touch(self.rng.choice(mine))
        return self.discard(self.rng.choice(mine), frozenset(COLORS))

    def decline(self):
        self.can_be_seen_afterwards = False
        self.passers.add(self.player)
        return [f"press {self.player}"] if self.chance(0.5) else None

    def discard(self, hole, ordered):
        self.can_be_seen_afterwards = True
        worm = self.holes.pop(hole)
        self.pile.append(worm.color)
        self.air_could_be |= worm.could_be
        self.discard_could_be |= worm.could_be
        self.pile_could_be |= worm.could_be & ordered
        return [f"lift {hole}"]

    def add(self, space):
        if not self.pile or not self.free(self.player):
            return []
        self.can_be_seen_afterwards = True
        hole, color = self.rng.choice(self.free(self.player)), self.rng.choice(self.pile)
        self.holes[hole] = Worm(color, self.pile_could_be)
        self.mix_with_the_air(self.holes[hole])
        self.pile.remove(color)
        self.pile_could_be = self.pile_could_be if self.pile else frozenset()
        return [f"put {hole} {color}"]

    def give(self, space):
        targets = [hole for seat in self.rivals() for hole in self.free(seat)]
        if not targets:
            return []
        self.can_be_seen_afterwards = True
        hole, target = self.rng.choice(self.filled(self.player)), self.rng.choice(targets)
        self.holes[target] = self.holes.pop(hole)
        self.mix_with_the_air(self.holes[target])
        return [f"lift {hole}", *["wait 5"] * self.chance(0.1), f"put {target}"]

    def trade(self, space):
        if not self.rivals():
            return []
        seat, other = self.player, self.rng.choice(self.rivals())
        self.can_be_seen_afterwards = len(self.filled(seat)) != len(self.filled(other))
        if not self.can_be_seen_afterwards and (self.held or self.is_in_doubt()):
            either = self.colors_in(seat) | self.colors_in(other)  # Both may have been put back.
            self.blur(seat, either)
            self.blur(other, either)
        if seat in self.late_movers or other in self.late_movers:
            self.late_movers |= Counter({seat: 2, other: 1})
        swapped = {str(seat): other, str(other): seat}
        self.holes = {f"{swapped.get(h[0], h[0])}{h[1:]}": w for h, w in self.holes.items()}
        return [f"swap {seat} {other}"]

    def foul(self, space):
        rng, mine, rival = self.rng, self.filled(self.player), self.rng.choice(self.rivals())
        kind = rng.choice(("color", "color", "color", "rival's", "pile", "swap"))
        wrong = [hole for hole in mine if self.holes[hole].color != space]
        if self.has_last_move_open() or self.is_in_doubt():
            return
        if kind == "color" and space in COLORS and wrong and len(mine) > 1:
            self.wrong_color(rng.choice(wrong), space)
        elif kind == "rival's" and not self.may_still_move(rival):
            hole = rng.choice(self.filled(rival))
            self.provably([f"lift {hole}"], [f"put {hole}"])
            self.mix_with_the_air(self.holes[hole])
        elif kind == "pile" and self.pile and self.free(rival) and not self.may_rethink(rival):
            hole = rng.choice(self.free(rival))
            self.provably([f"put {hole} {rng.choice(self.pile)}"], [f"lift {hole}"])
            self.air_could_be = self.pile_could_be  # It is in the air until the next spin.
        elif kind == "swap" and space in COLORS and self.would_show_a_swap(rival):
            self.provably([f"swap {self.player} {rival}"], [f"swap {self.player} {rival}"])

    def would_show_a_swap(self, rival):
        """One worm fewer here and one more there could be a move, and a change of mind."""
        lead = len(self.filled(self.player)) - len(self.filled(rival))
        gainer = rival if lead > 0 else self.player
        return lead != 0 and not (abs(lead) == 1 and self.may_rethink(gainer))

    def has_last_move_open(self):
        """A child who has been playing alone may take a second worm, for the spin before."""
        return self.player == self.last_player and self.player in self.passers

    def may_still_move(self, seat):
        return seat in self.passers or self.is_in_doubt()

    def is_in_doubt(self):
        """The spins may have been other children's, so a foul could pass for an honest move."""
        return self.may_be_out_of_step or self.is_still_in_doubt

    def may_rethink(self, seat):
        return seat in (self.last_player, *self.passers) or bool(self.late_movers)

    def wrong_color(self, hole, space):
        worm, steps = self.holes[hole], [f"lift {hole}"]
        if self.has_reader and self.chance(0.7):
            worm.could_be = frozenset({worm.color})
            steps.append("show")
        if space not in worm.could_be:
            self.provably(steps, [f"put {hole}"])
        else:
            self.count_foul(False)
            self.maybe_get_away()
            self.do(*steps, f"put {hole}")

    def provably(self, foul, mending):
        self.count_foul(True)
        with self.allowing("oops", *FIXES, *REFUSALS):
            self.do(*foul)
            self.caught()
            self.mend(mending)
        self.expect(worms=self.counts())

    def mend(self, steps):
        self.do(*steps)
