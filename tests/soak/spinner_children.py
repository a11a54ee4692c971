"""Spinner games at a child's speed."""

from .children import Children
from .spinner_story import FIXES, REFUSALS, SPACES, SpinnerStory
from .story import COLORS, GotAway

REMINDER_SECONDS = 31
QUICKEST_FLICK = 0.45  # after the arrow rests


class SpinnerChildren(Children, SpinnerStory):
    space = None  # of the last spin that counted
    has_flicked_at_once = False
    is_turn_over = True  # and not merely about to be passed by the next spin

    def play_turn(self):
        if not self.has_flicked_at_once:
            self.is_between_turns = True
            self.fidget()
            self.between_turns()
            self.is_between_turns = False
            self.settle()
        self.has_flicked_at_once, self.is_turn_over = False, False
        self.space, self.air_could_be = self.rng.choice(SPACES), frozenset()
        while self.one_button_does_all() and self.space in COLORS and not self.has_move():
            self.space = self.rng.choice(SPACES)  # Only the table knows if it must be passed.
        self.step(f"spin {self.space}")
        if self.has_move() and len(self.filled(self.player)) > 1 and self.does("quick-flick", 0.3):
            self.hurry()
            return
        self.pause(0.2, 2)
        if self.has_move():
            self.dawdle()
        if not self.lifts_two():
            self.take_turn(self.space)

    def one_button_does_all(self):
        """Alone and with no arrow, a player's press passes if it can, and otherwise spins."""
        return not self.has_arrow and not self.rivals()

    def decline(self):
        steps = super().decline()
        return [f"press {self.player}"] if self.one_button_does_all() else steps

    def has_move(self):
        if self.space in COLORS:
            return self.space in [self.holes[hole].color for hole in self.filled(self.player)]
        return {
            "wild": True,
            "add": self.pile and self.free(self.player),
            "give": any(map(self.free, self.rivals())),
            "trade": self.rivals(),
        }[self.space]

    def is_surely_owed(self):
        if self.space in COLORS:
            return any(self.holes[h].could_be == {self.space} for h in self.filled(self.player))
        return self.space != "wild"

    def hurry(self):
        rested_at = self.now
        self.pause(0.05, 0.3)
        if self.space == "wild":
            steps = self.discard(self.rng.choice(self.filled(self.player)), frozenset(COLORS))
        else:
            steps = self.plan(self.space)
        for step in steps:
            if not step.startswith("wait"):
                self.step(step)
                self.pause(0.15, 0.3)
        self.pause(rested_at + QUICKEST_FLICK - self.now)
        self.has_flicked_at_once = True

    def make_move(self, steps):
        moves = [step for step in steps if step.startswith(("lift", "put"))]
        if moves and self.does("hold-apple", 0.1):
            self.move_with_apple_in_hand(moves)
        elif moves and self.now > self.settled_at - 0.01:  # All that came before has been said.
            with self.allowing():
                faults = self.tally["faults"]
                super().make_move(steps)
                if faults == self.tally["faults"]:
                    self.settle()
                    self.note("once", "moved")
        else:
            super().make_move(steps)
        self.is_turn_over = True

    def move_with_apple_in_hand(self, moves):
        at = self.rng.randrange(len(moves))
        seat = int(moves[at].split()[1][0])
        was = self.colors_in(seat) | self.air_could_be
        self.do(*moves[:at])
        is_docked_late = self.chance(0.5)
        with self.holding(seat):
            self.do(*moves[at:] if is_docked_late else moves[at : at + 1])
        self.do(*() if is_docked_late else moves[at + 1 :])
        # Any of the apple's worms may be the one that left it.
        for hole in [*self.filled(seat), *(move.split()[1] for move in moves)]:
            if hole in self.holes:
                self.holes[hole].could_be |= was
        if self.space in (*COLORS, "wild"):
            self.air_could_be |= was
            self.pile_could_be |= was
        elif self.space == "give" and seat == self.player:
            self.blur(seat, self.holes[moves[-1].split()[1]].could_be)

    def before_docking(self, seat):
        if "hold-apple" in self.habits and seat in self.present() and self.chance(0.6):
            # An apple that has been in the hand for long may have been asked for already.
            is_fresh = self.now - self.undocked_at < 2 and not self.lines[-1].startswith("#")
            with self.hearing_only(f"seat_apple:{seat}"):
                self.do("wait 3.2" if is_fresh and self.chance(0.6) else "press go")
                self.heard(f"seat_apple:{seat}")

    def mend(self, steps):
        if self.does("refused-spin", 0.2):
            self.do(f"spin {self.rng.choice(SPACES)}")
            self.expect("correcting")
        if self.does("wrong-one", 0.1):
            self.wait_for_the_reminder()
        if steps[0].startswith("put") and self.space != "trade" and self.does("hold-apple", 0.3):
            with self.holding(int(steps[0].split()[1][0])):
                self.do(*steps)
        else:
            super().mend(steps)

    def wait_for_the_reminder(self):
        with self.allowing("ask_grownup"):
            self.do(f"wait {REMINDER_SECONDS}")
            self.heard("ask_grownup")

    def dawdle(self):
        """What comes between a spin and the move that it asks for."""
        if self.space not in ("give", "trade"):
            self.maybe_come_back()
        if self.does("bump", 0.4 if self.space == "trade" else 0.1):
            self.bump_the_table()
            self.expect(turn=self.player, worms=self.counts())
        if self.space != "trade" and self.does("rearrange", 0.03):
            self.rearrange_in_the_hand(self.player)
        if self.is_surely_owed():
            if self.does("mash", 0.05):
                with self.allowing(*["spin_owed"] * (not self.has_arrow)):
                    self.mash()
            if self.does("refused-spin", 0.08):
                with self.allowing(*REFUSALS):
                    self.do(f"spin {self.rng.choice(SPACES)}")
                    self.heard("spin_stands" if self.has_arrow else "spin_owed")
                self.expect(turn=self.player, worms=self.counts())
            elif self.does("wrong-one", 0.01):
                self.wait_for_the_reminder()

    def buttons(self):
        """With no arrow, the due player's press between turns would be a spin."""
        would_spin = not self.has_arrow and self.is_between_turns
        return [button for button in super().buttons() if not would_spin or button != self.player]

    def between_turns(self):
        seat = self.rng.choice(self.seats)
        if self.does("bump", 0.1):
            self.bump_the_table()
        if self.does("mash", 0.05):
            self.mash()
        if self.space != "trade" and self.does("rearrange", 0.04):
            self.rearrange_in_the_hand(seat)
        if seat in self.present() and self.does("refused-spin", 0.02):
            with self.holding(seat), self.allowing(f"spin_apple_off:{seat}", *REFUSALS):
                self.do(f"spin {self.rng.choice(SPACES)}")
                self.heard(f"spin_apple_off:{seat}")
        if self.does("undo", 0.05):
            self.move_and_undo()
        elif self.is_turn_over and self.does("undo", 0.01):
            self.abandon_by_mistake()
        elif self.is_turn_over and len(self.present()) > 1 and self.does("skip", 0.04):
            self.wander_off()
        else:
            return
        self.expect(turn=self.player, worms=self.counts(), winner="none")

    def wander_off(self):
        if self.chance(0.3):  # with the move still to make
            self.space, self.air_could_be = "wild", frozenset()
            self.do("spin wild")
            self.skip(self.player)
        else:
            self.skip(self.rng.choice(self.present()))

    def bump_the_table(self):
        places = self.rng.sample(self.seats, self.rng.randint(1, len(self.seats)))
        jumpers = self.rng.sample(self.seats, self.rng.randint(0, len(self.seats)))
        with self.hearing_only():
            self.note("remember")
            if sum(len(self.filled(seat)) for seat in places) > 1:  # One would be a lift.
                self.bump(places)
            for seat in jumpers:
                self.step(f"undock {seat}")
            self.pause(0.03, 0.08)
            for seat in jumpers:
                self.step(f"dock {seat}")
            self.do("wait 0.5")
            self.note("nothing_forgotten")

    def rearrange_in_the_hand(self, seat):
        with self.holding(seat):
            mine = self.filled(seat)
            holes = self.rng.sample(mine, min(len(mine), self.rng.randint(2, 3)))
            worms = [self.holes.pop(hole) for hole in holes]
            self.do(*(f"lift {hole}" for hole in holes))
            for worm in worms:
                hole = self.rng.choice(holes if self.chance(0.7) else self.free(seat))
                hole = self.rng.choice(self.free(seat)) if hole in self.holes else hole
                self.holes[hole] = worm
                self.do(f"put {hole} {worm.color}")
            self.pause(self.undocked_at + 1.7 - self.now)
        self.blur(seat, self.air_could_be)
        for hole in self.filled(seat):
            self.mix_with_the_air(self.holes[hole])

    def move_and_undo(self):
        seat, hole = self.player, self.rng.choice(self.filled(self.player))
        rival = self.rng.choice(self.rivals() or [None])
        worm, is_last = self.holes[hole], len(self.filled(seat)) == 1
        options = [(self.rng.choice(("wild", worm.color)), [f"lift {hole}"], "put_back")]
        if rival and self.free(rival) and not is_last:
            options += [("give", [f"lift {hole}", f"put {self.free(rival)[0]}"], "hand_back")]
        if rival and len(self.filled(rival)) != len(self.filled(seat)):
            options += [("trade", [f"swap {seat} {rival}"], "swap_back")]
        space, steps, request = self.rng.choice(options)
        self.do(f"spin {space}", *steps)
        if is_last and space != "trade":
            self.note("winner", seat)
            self.do("wait 1")
            self.expect("won", winner=seat)
            self.do(*["press go", "wait 1"] * self.chance(0.5))
        opposite = {"lift": "put", "put": "lift", "swap": "swap"}
        with self.allowing(*FIXES):
            self.undo(request, "resumed")
            for verb, places in (step.split(" ", 1) for step in reversed(steps)):
                self.do(f"{opposite[verb]} {places}")
        self.space, self.air_could_be, self.is_turn_over = None, frozenset(), True

    def lifts_two(self):
        """The right worm comes out with another. Returns whether that was the move."""
        known = [hole for hole in self.filled(self.player) if len(self.holes[hole].could_be) == 1]
        right = [hole for hole in known if self.holes[hole].color == self.space]
        wrong = [hole for hole in known if hole not in right]
        if not (right and wrong and self.does("wrong-one", 0.15)):
            return False
        hole, extra = self.rng.choice(right), self.rng.choice(wrong)
        worm, other = self.holes[hole], self.holes[extra]
        self.count_foul(True)
        with self.allowing("oops", *FIXES):
            for each in self.rng.sample((hole, extra), 2):
                self.pause(0, 0.4)
                self.step(f"lift {each}")
            self.caught()
            self.heard(f"put_back:{self.player}:{other.color}")
            is_wrong_one = self.chance(0.2)
            self.do(f"put {extra} {(worm if is_wrong_one else other).color}")
        if is_wrong_one:
            self.count_foul(False)
            self.do(f"expect corrections={self.corrections} turn={self.next_player()}")
            raise GotAway
        worm.could_be = other.could_be = worm.could_be | other.could_be
        self.discard(hole, frozenset({self.space}))
        self.expect(turn=self.next_player(), worms=self.counts())
        self.is_turn_over = True
        return True
