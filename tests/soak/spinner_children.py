"""Spinner games at a child's speed."""

from .children import Children
from .spinner_story import FIXES, SpinnerStory
from .story import COLORS, SPACES, GotAway

REMINDER_SECONDS = 31
QUICKEST_FLICK = 0.45  # after the arrow rests


class SpinnerChildren(Children, SpinnerStory):
    space = None  # of the last spin that counted
    has_flicked_at_once = False
    was_held = False  # the player's own spin was, so another now would be theirs too
    is_turn_over = True  # and not merely about to be passed by the next spin

    def play_turn(self):
        if self.held:
            self.play_the_held_spin()
            return
        if not self.has_flicked_at_once:
            self.is_between_turns = True
            self.fidget()
            self.between_turns()
            self.is_between_turns = False
            self.think()
            self.settle()
            if self.rivals() and self.is_turn_over and self.plays_beside_another_child():
                return
        self.has_flicked_at_once = self.is_turn_over = self.was_held = False
        self.space = self.rng.choice(SPACES)
        self.clear_the_air()
        while self.one_button_does_all() and self.space in COLORS and not self.has_move():
            self.space = self.rng.choice(SPACES)  # Only the table knows if it must be passed.
        self.step(f"spin {self.space}")
        if self.has_move() and len(self.filled(self.player)) > 1 and self.does("quick-flick", 0.3):
            self.hurry()
            return
        self.pause(0.2, 2)
        self.think()
        if self.has_move():
            self.dawdle()
        if not self.lifts_two():
            # A held spin is played at once, so the move before it cannot be changed.
            self.take_turn(self.space, at_once=bool(self.held))

    def play_the_held_spin(self):
        self.space, self.held, self.was_held = self.held, None, True
        self.may_be_out_of_step = self.has_arrow
        self.is_turn_over = False
        self.clear_the_air()
        self.think()
        if spins_afresh := self.has_move() and self.has_arrow and self.chance(0.3):
            self.space, self.was_held = self.rng.choice(SPACES), False
            self.do(f"spin {self.space}")
        # Only the next worm that moves can tell the table whose a second spin was.
        self.take_turn(self.space, at_once=spins_afresh)

    def spin_too_soon(self):
        """The next child cannot wait, or this one hopes for better. The latest spin is held."""
        for _ in range(self.rng.choice((1, 1, 2))):
            # With no arrow, a press that was meant to pass could be taken for a fresh spin.
            self.held = self.rng.choice(SPACES if self.has_arrow else ("wild", "trade"))
            with self.allowing("spin_held"):
                self.do(f"spin {self.held}")
                self.heard("spin_held")
            self.expect(turn=self.player, worms=self.counts())
            self.think()

    def plays_beside_another_child(self):
        """Returns whether the turn has been played, while another child was busy too."""
        seat = self.rng.choice(self.rivals())
        if self.does("hold-apple", 0.06):
            self.do(f"undock {seat}")
            self.spin_and_discard()
            self.do(f"dock {seat}")
            self.blur(seat)
        elif self.can_twirl(seat) and self.does("twirl", 0.06):
            self.twirl(self.rng.choice(self.filled(seat)))
        elif len(self.filled(self.player)) > 1 and self.does("slow-wild", 0.06):
            self.dither_over_a_wild()
        else:
            return False
        if self.filled(self.player):
            self.expect(turn=self.next_player(), worms=self.counts())
        return True

    def spin_and_discard(self, while_it_turns=(), before_the_move=()):
        hole = self.rng.choice(self.filled(self.player))
        self.space = self.rng.choice(("wild", self.holes[hole].color))
        self.was_held = False
        self.clear_the_air()
        self.step(f"flick {self.space}")
        self.pause(0, 1)
        self.do(*while_it_turns, "wait arrow", *before_the_move)
        self.think()
        if len(self.filled(self.player)) == 1:
            self.note("winner", self.player)
        self.do(*self.discard(hole, frozenset(COLORS)))

    def can_twirl(self, seat):
        """A worm that fits a move which is still open is rightly taken for that move."""
        return not self.may_still_move(seat) and len(self.filled(seat)) > 1

    def twirl(self, hole):
        """The worm is asked for if it stays out, and the turn stands either way."""
        worm, put_back = self.holes[hole], f"put {hole} {self.holes[hole].color}"
        self.mix_with_the_air(worm)
        if self.chance(0.5) or len(self.filled(self.player)) == 1:
            self.step(f"lift {hole}")
            self.pause(0.2, 0.8)
            self.spin_and_discard(while_it_turns=[put_back])
            return
        with self.allowing("oops", f"put_back:{hole[0]}", "ask_grownup"):
            self.do(f"lift {hole}", *["wait 3.5"] * self.chance(0.5))
            self.corrections += 1
            if self.chance(0.5):
                self.spin_and_discard(before_the_move=["wait 3.5", put_back])
            else:
                self.spin_and_discard(before_the_move=["wait 3.5"])
                self.do(put_back)
                self.mix_with_the_air(worm)

    def dither_over_a_wild(self):
        """The next child spins meanwhile, and may even move first."""
        hole = self.rng.choice(self.filled(self.player))
        self.do("spin wild", *[f"press {self.player}"] * self.chance(0.3))
        self.think()
        self.player = self.next_player()
        if self.chance(0.5) or len(self.filled(self.player)) == 1:
            self.spin_and_discard(before_the_move=[f"lift {hole}"])
            self.discard(hole, frozenset(COLORS))
        else:
            self.spin_and_discard()
            self.think()
            self.do(*self.discard(hole, frozenset(COLORS)))
        self.late_movers[int(hole[0])] = 1

    def one_button_does_all(self):
        """Alone and with no arrow, a player's press passes if it can, and otherwise spins."""
        return not self.has_arrow and not self.rivals()

    def decline(self):
        steps = super().decline()
        return [f"press {self.player}"] if self.one_button_does_all() or self.was_held else steps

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
        elif steps[:1] and steps[0].startswith("swap") and self.does("daydream", 0.3):
            self.trade_slowly(*steps)
        elif (
            moves and not self.held and self.now > self.settled_at - 0.01
        ):  # All that came before has been said.
            with self.allowing():
                faults = self.tally["faults"]
                super().make_move(steps)
                if faults == self.tally["faults"]:
                    self.settle()
                    self.note("once", "moved")
        else:
            super().make_move(steps)
        self.is_turn_over = True

    def trade_slowly(self, swap):
        for seat in self.rng.sample(swap.split()[1:], 2):
            self.do(f"undock {seat}")
            self.think()
        self.do(swap)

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
            self.discard_could_be |= was
            self.pile_could_be |= was
            if self.held:  # That spin is played as soon as the apple is lifted.
                self.late_movers[seat] = 2
        elif self.space == "give" and seat == self.player:
            gift = self.holes[moves[-1].split()[1]]
            self.mix_with_the_air(gift)
            self.blur(seat, gift.could_be)

    def mend(self, steps):
        if steps[0].startswith("swap") and self.has_arrow and self.does("impatient-spin", 0.2):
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
        if self.space != "trade" and self.does("hold-apple", 0.02):
            with self.holding(self.player):
                self.do("wait 3.2")
                self.heard(f"seat_apple:{self.player}")
        if self.is_surely_owed():
            if self.does("mash", 0.05):
                self.mash()
            if self.rivals() and self.does("impatient-spin", 0.15):
                self.spin_too_soon()
            elif self.does("wrong-one", 0.01):
                self.do("press go")  # A silence gets one reminder, which a daydream may have had.
                self.wait_for_the_reminder()

    def buttons(self):
        """With no arrow, a press by whoever spins next would be a spin."""
        spins_next = self.player if self.is_between_turns else self.next_player()
        return [button for button in super().buttons() if self.has_arrow or button != spins_next]

    def between_turns(self):
        seat = self.rng.choice(self.seats)
        if self.does("bump", 0.1):
            self.bump_the_table()
        if self.does("mash", 0.05):
            self.mash()
        if self.space != "trade" and self.does("rearrange", 0.04):
            self.rearrange_in_the_hand(seat)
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
            self.space = "wild"
            self.clear_the_air()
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
        self.clear_the_air()
        self.mix_with_the_air(worm)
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
        self.space, self.is_turn_over = None, True

    def lifts_two(self):
        """The right worm comes out with another. Returns whether that was the move."""
        known = [hole for hole in self.filled(self.player) if len(self.holes[hole].could_be) == 1]
        right = [hole for hole in known if self.holes[hole].color == self.space]
        wrong = [hole for hole in known if hole not in right]
        may_take_two = self.has_last_move_open() or self.is_in_doubt()
        if self.held or may_take_two or not (right and wrong and self.does("wrong-one", 0.15)):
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
