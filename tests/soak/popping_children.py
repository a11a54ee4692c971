"""Popping games at a child's speed."""

from collections import Counter

from .children import Children
from .popping_story import TURN_SECONDS, PoppingStory

BUMP_SECONDS = 0.5  # a worm that is out for less, while the apple pops, may only have jumped
TOGETHER_SECONDS = 0.1  # a hop hides the order of two lifts that are closer than this
IN_ANY_CASE = ("hurry", "time_up", "kept", "find_last")  # what time alone brings


class PoppingChildren(Children, PoppingStory):
    is_eager = False  # the lever is slid during the grace

    def start(self, options=""):
        self.hand = []  # the worms that have yet to be looked at
        self.left_from_last_turn = []
        self.dropped = []  # mismatches that are on the floor, or in a hand that has forgotten them
        self.ever_shown = set()  # The table asks for a known mismatch, so these go back promptly.
        self.lifted_at, self.last_back = {}, None
        self.presses = Counter()  # for found worms, by seat
        self.knows_presses = True  # until a mash or an undo makes the table count them otherwise
        self.presses_for_each = self.does("press", 0.3)
        self.shows_tails = self.does("show-tails", 0.3 if len(self.habits) > 1 else 1)
        if self.shows_tails:
            self.has_reader = True
            self.parts.append("reader")
        super().start(options + " show_tails=yes" * self.shows_tails)
        if self.shows_tails:  # Whenever a worm is out, it is fair to ask for it.
            self.allowed = ("show_tail",)
            self.note("allow", *self.allowed)

    def pull_lever(self):
        if not self.does("lever", 0.3):
            super().pull_lever()
            self.maybe_come_back()
            return
        self.settle()
        is_early = self.chance(0.6)
        if is_early:
            self.take()
            self.pause(0, 0.08)
        self.slid_at = self.now
        self.step("lever")
        if not is_early:
            self.pause(0, 0.1)
            self.take()

    def slide(self):
        self.before = {seat: list(holes) for seat, holes in self.kept.items()}
        return super().slide()

    def may_be_in_hand(self, last_kept):
        return last_kept if self.is_eager else super().may_be_in_hand(last_kept)

    def can_be_cut(self):
        return not self.hand

    def think(self):
        """A worm that stays out for the whole of the next turn is rightly taken to be kept."""
        if not self.left_from_last_turn:
            super().think()

    def fouls(self):
        return not self.dropped and super().fouls()

    def filled(self):
        return [hole for hole in super().filled() if hole not in (*self.hand, *self.dropped)]

    def others(self):
        """To lift the worm that has just gone back would be a wiggle."""
        return [hole for hole in self.filled() if hole != self.last_back]

    def take(self):
        if not self.others():
            self.settle()
        hole = self.rng.choice(self.others() or [self.last_back])
        self.step(f"lift {hole}")
        self.hand.append(hole)
        self.lifted_at[hole] = self.now

    def take_turn(self):
        while self.pick_until_the_end():
            if not self.does("undo", 0.25):
                return True
            self.undo_the_win()
            if self.is_fast:
                return True
        return False

    everyone_picks = take_turn

    def pick_until_the_end(self):
        """Returns whether somebody has won."""
        self.can_pick = self.slide()
        self.left_from_last_turn = list(self.dropped)
        while self.hand or (self.can_pick and self.has_time()):
            seat = self.rng.choice(self.present()) if self.is_fast else self.player
            if not self.hand:
                self.reach_in()
            if len(self.hand) > 1:
                self.sort_the_handful(seat)
            else:
                self.look_at_one(seat)
            if not self.wanted(seat):
                self.pick_up(self.dropped)
                if self.kept[seat][-1] not in self.shown:  # Or the reader may have ended the game.
                    self.think()
                self.win(seat)
                return True
            if self.hand:
                continue
            self.pick_up([hole for hole in self.dropped if self.chance(0.4)])
            if not self.has_time(5):
                self.pick_up(self.left_from_last_turn)
            self.think()
            if self.can_pick and self.has_time(5) and not self.dropped:
                self.fidget()
        return False

    def pick_up(self, holes):
        for hole in list(holes):
            self.dropped.remove(hole)
            self.left_from_last_turn = [left for left in self.left_from_last_turn if left != hole]
            self.put_back(hole)
            self.pause(0.2, self.slowness)

    def end_turn(self):
        self.pick_up(self.left_from_last_turn)
        in_hand = [hole for hole in self.dropped if self.may_outlast_the_turn(hole)]
        if self.dropped and self.chance(0.5):
            self.do("wait turn")
            self.think()
        self.pick_up([hole for hole in self.dropped if hole not in in_hand])
        self.is_eager = self.can_pick and self.does("eager-lever", 0.3)
        if self.is_eager:
            self.pause(self.slid_at + TURN_SECONDS + self.rng.uniform(0.2, 3) - self.now)
            self.pass_the_turn()
        elif in_hand:
            self.do("wait turn")
            self.pass_the_turn()
        else:
            super().end_turn()
            self.between_turns(self.last_player)
            self.think()

    def may_outlast_the_turn(self, hole):
        """The worm in hand may, unless the table has to ask whether it is a match."""
        is_in_hand = hole == max(self.lifted_at, key=self.lifted_at.get)
        is_asked_about = self.shows_tails or len(self.wanted_in_all(self.player)) == 1
        return is_in_hand and not is_asked_about

    def wanted_in_all(self, seat):
        return self.rows[seat][len(self.kept[seat]) :]

    def reach_in(self):
        if self.has_time(2) and self.can_bump() and self.does("bump", 0.02):
            self.bump(["pop"])
            self.pause(0.03, 0.3)
            self.take()
            self.settle()
            return
        self.take()
        if self.has_time(0.7) and self.others() and self.does("grab", 0.15):
            for _ in range(self.rng.randint(1, 2)):
                # The reader could not tell which of two matches it was shown.
                may_match = any(self.is_wanted_by_anyone(hole) for hole in self.hand)
                if self.others() and not (self.shows_tails and may_match):
                    self.pause(0, 0.15)
                    self.take()

    def is_wanted_by_anyone(self, hole):
        seats = self.present() if self.is_fast else [self.player]
        return any(self.tails[hole] in self.wanted(seat) for seat in seats)

    def sort_the_handful(self, seat):
        handful, self.hand, matches = self.hand, [], []
        for hole in handful:
            if self.tails[hole] in self.wanted(seat):
                self.keep(seat, hole)
                matches.append(hole)
        others = [hole for hole in self.rng.sample(handful, len(handful)) if hole not in matches]
        self.pause(0.2, 0.7)
        if self.ever_shown.isdisjoint(others):
            self.think()
        if len(others) > 1 and self.chance(0.2):
            self.mix_up(*others[:2])
        for hole in others:
            self.put_back(hole)
            self.pause(0.02, 0.15)
        if matches and self.shows_tails:
            self.pause(0.2, 0.4)
            self.show(matches[0], is_match=True)

    def mix_up(self, one, other):
        """Nobody remembers which came from where. If that is as quick as a bump, it is unseen."""
        if self.now - max(self.lifted_at[one], self.lifted_at[other]) < BUMP_SECONDS:
            self.count_foul(False)
            self.maybe_get_away()
        else:
            self.tails[one], self.tails[other] = self.tails[other], self.tails[one]

    def look_at_one(self, seat):
        (hole,) = self.hand
        is_match = self.tails[hole] in self.wanted(seat)
        self.pause(0.2, self.slowness + 0.3)
        if is_match or hole not in self.ever_shown:
            self.think()
        if self.has_time(5) and self.can_bump() and self.does("bump", 0.02):
            self.bump_unremarked()
        may_be_asked = self.shows_tails and not self.is_fast and not self.dropped
        if may_be_asked and self.has_time() and self.chance(0.04):
            self.wait_to_be_asked(hole, is_match)
        elif is_match:
            self.found(seat, hole)
        else:
            self.give_up(hole)

    def found(self, seat, hole):
        self.keep(seat, hole)
        # A press is trusted for a win, so the floor is searched first, unless the table will ask.
        has_pressed_for_each = self.knows_presses and self.presses[seat] == len(self.kept[seat]) - 1
        will_be_asked = self.presses_for_each and has_pressed_for_each and len(self.dropped) == 1
        if len(self.dropped) >= len(self.wanted_in_all(seat)) + will_be_asked:
            self.pick_up(self.dropped)
        self.hand.clear()
        if is_shown := self.will_show(True):
            self.show(hole, True)
        presses = self.presses_for_each or (not is_shown and self.does("press", 0.5))
        if presses and self.wanted(seat) and not self.is_fast:
            self.presses[seat] += 1
            with self.allowing():
                self.do(f"press {seat}")
                if not is_shown:  # Or the reader has had the cheer.
                    self.heard(f"kept:{seat}")
            if not self.dropped and self.confirmed.issuperset(self.kept[seat][:-1]):
                self.confirmed.add(hole)

    def will_show(self, is_match):
        if self.shows_tails and (is_match or not self.knows_cards):
            return is_match  # With cards dealt by hand, whatever is shown scores.
        return self.has_reader and self.chance(0.5)

    def show(self, hole, is_match):
        """A mismatch may be named late, once the worms before it are beyond doubt."""
        self.note("allow", *self.allowed, *["no_match"] * (not is_match))
        self.step("show")
        self.pause(0.1, 0.3)
        self.shown.add(hole)
        self.ever_shown.add(hole)

    def wait_to_be_asked(self, hole, is_match):
        with self.allowing(*["pop_back", "no_match"] * (not is_match)):
            self.do("wait turn", "wait 2")
            self.heard("show_tail")
            if is_match:
                self.keep(self.player, hole)
                self.show(hole, is_match)
            else:
                self.put_back(hole)
        self.hand.clear()
        self.can_pick = False

    def give_up(self, hole):
        if self.will_show(False):
            self.show(hole, False)
        if not self.is_fast and self.has_time() and self.fouls() and self.foul(hole):
            self.hand.clear()
            self.shown.discard(hole)
            self.can_pick = False
            return
        if not self.is_fast and self.has_time(4) and self.does("mash", 0.05):
            # A press by a child who holds a worm is trusted to mean that it matches.
            holders = [self.player, *[self.last_player] * bool(self.left_from_last_turn)]
            with self.allowing("no_match"):
                self.mash(self.rng.choice([b for b in self.buttons() if b not in holders]))
        if hole not in self.ever_shown and len(self.dropped) < 2 and self.does("drop", 0.1):
            self.dropped.append(self.hand.pop())
            return
        has_two_hands = self.has_time() and self.others() and self.does("two-hands", 0.5)
        if has_two_hands and self.chance(0.75):
            self.take()
            self.pause(0, 0.25)
            if self.ever_shown.isdisjoint(self.hand):
                self.think()
        self.hand.remove(hole)
        self.put_back(hole)
        if not self.hand:
            self.pause(*(0, 0.2) if has_two_hands else (0.2, self.slowness))

    def put_back(self, hole):
        """It may have mixed with any worm that was out, so what the reader saw is not relied on."""
        self.put(hole, self.tails[hole])
        self.forget_tails(hole)
        self.shown.discard(hole)
        self.confirmed.discard(hole)
        self.last_back = hole

    def can_bump(self):
        return len(self.filled()) > 3  # Fewer would be a handful.

    def bump_unremarked(self):
        with self.hearing_only(*IN_ANY_CASE, *self.allowed if self.hand else ()):
            self.bump(["pop"])

    def fidget(self):
        if self.can_bump() and self.does("bump", 0.03):
            self.bump_unremarked()
        elif self.is_fast and self.does("mash", 0.08):
            first = self.rng.choice(self.buttons())
            with self.allowing("too_few"):
                self.mash(first)
            claims = first != "go" and len(self.out()) >= 5 and not self.shows_tails
            self.expect(winner="none", popping="no" if claims else "yes")
            if claims:  # The tails are wrong, so the lever plays on.
                self.pull_lever()
        elif self.is_fast and (self.shows_tails or len(self.out()) < 5) and self.fouls():
            self.claim_too_soon(self.rng.choice(self.present()))
        elif not self.is_fast and self.does("mash", 0.02):
            self.mash()

    def mash(self, *first):
        self.knows_presses = False
        super().mash(*first)

    def press_for_the_win(self, seat):
        """A child who has pressed for every worm but one may be asked, and presses again."""
        may_be_asked = not self.knows_presses or self.presses[seat] == len(self.kept[seat]) - 2
        self.do(*[f"press {seat}", "wait 0.5"] * may_be_asked)
        super().press_for_the_win(seat)

    def claim(self, seat):
        if self.does("mash", 0.4):
            self.mash(seat)
            self.expect(winner="none", popping="no")
        super().claim(seat)

    def undo_the_win(self):
        seat = next(seat for seat in self.seats if not self.wanted(seat))
        self.do(*["press go", "wait 1"] * self.chance(0.5))
        if self.is_fast:
            with self.allowing("undone"):
                self.do("undo")
            self.note("winner none")
            self.expect(winner="none")
            self.win(seat)
        else:
            last = max(self.lifted_at[hole] for hole in self.kept[seat])
            together = [h for h in self.kept[seat] if last - self.lifted_at[h] < TOGETHER_SECONDS]
            self.take_back(seat, together, is_a_win=True)

    def take_back(self, seat, holes, *, is_a_win=False):
        self.knows_presses = False
        self.settle()
        self.kept[seat] = [hole for hole in self.kept[seat] if hole not in holes]
        self.note("points", seat, len(self.kept[seat]))
        # Of worms that came out together for a win, the table asks for one. If another goes back
        # first, its hole reads as if it had been given the worm that was asked for.
        misread = ["wrong_hole"] * (is_a_win and len(holes) > 1)
        with self.allowing("undone", "returned", "pop_back", *misread):
            if holes:
                self.undo("pop_back", "returned", "resumed", f"kept:{seat}")
            else:
                self.do("undo")
            for hole in holes:
                self.put_back(hole)
                self.pause(0.2, self.slowness)
        self.player = seat
        self.expect(turn=seat, score=self.scores(), winner="none")

    def between_turns(self, last):
        if not self.is_fast and self.does("undo", 0.1):
            if self.kept[last] and self.chance(0.4):  # The others say that it did not match.
                with self.allowing(f"returned:{last}"):
                    self.put_back(self.kept[last].pop())
                    self.knows_presses = False
                    self.note("points", last, len(self.kept[last]))
            else:
                self.take_back(last, self.kept[last][len(self.before[last]) :])
        elif self.does("undo", 0.03):
            self.abandon_by_mistake()
        elif len(self.present()) > 1 and self.does("skip", 0.1):
            self.skip(self.rng.choice(self.present()))
        elif self.can_bump() and self.does("bump", 0.15):
            with self.hearing_only():
                self.bump(["pop"])
        else:
            return
        self.expect_the_next_turn()
