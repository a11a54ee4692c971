"""Popping games with clumsy and cheating players."""

from .story import COLORS, Story, letters

TURN_SECONDS = 14
CORRECTION = ("oops", "not_yet", "pop_back", "wrong_hole", "no_match")


class PoppingStory(Story):
    def __init__(self, *args, **rates):
        super().__init__(*args, **rates)
        self.is_fast = self.game == "same-color-fast"
        self.parts = ["pop1", "pop2", *(f"dock{seat}" for seat in self.seats if self.build.docks)]
        self.parts += ["pico"] * (self.build.popper == "serial")

    def play(self):
        rng, deck = self.rng, [color for color in COLORS for _ in range(5)]
        self.tails = {f"pop.{n}": color for n, color in enumerate(rng.sample(deck, 20), 1)}
        self.shown = set()  # holes whose worm has touched the reader
        self.confirmed = set()  # holes whose worm is kept beyond doubt
        self.last_player = None
        self.kept = {seat: [] for seat in self.seats}
        if self.game.startswith("same-color"):
            rows, self.knows_cards = [[c] * 5 for c in rng.sample(COLORS, len(self.seats))], True
        else:
            cards, each = rng.sample(deck, 20), 20 // len(self.seats)
            rows = [cards[i * each : (i + 1) * each] for i in range(len(self.seats))]
            self.knows_cards = self.chance(0.7)
        self.rows = dict(zip(self.seats, rows, strict=True))
        cards = "cards=" + ",".join(map(letters, rows)) if self.knows_cards else ""
        self.start(f"turn={TURN_SECONDS} worms={letters(self.tails.values())} {cards}")
        while not (self.everyone_picks() if self.is_fast else self.take_turn()):
            self.end_turn()

    def end_turn(self):
        self.do("wait turn")
        self.pass_the_turn()
        self.expect_the_next_turn()

    def pass_the_turn(self):
        self.last_player, self.player = self.player, self.next_player()

    def expect_the_next_turn(self):
        scores = {} if self.is_fast else {"turn": self.player, "score": self.scores()}
        self.expect(popping="no", **scores)
        if self.player != self.last_player:  # Or their last worm might still be in their hand.
            self.note("count_said", self.player)

    def scores(self):
        return [len(self.kept[seat]) for seat in self.seats]

    def out(self):
        return [hole for holes in self.kept.values() for hole in holes]

    def filled(self):
        return [hole for hole in self.tails if hole not in self.out()]

    def wanted(self, seat):
        left = list(self.rows[seat])
        for hole in self.kept[seat]:
            left.remove(self.tails[hole])
        return left[:1] if self.game.endswith("advanced") else left

    def is_known_not_to_match(self, hole):
        color, kept = self.tails[hole], self.kept[self.player]
        if hole not in self.shown or not self.knows_cards:
            return False
        row, sure = self.rows[self.player], self.confirmed.intersection(kept)
        if self.game.endswith("advanced"):
            return color not in row[len(sure) : len(kept) + 1]
        return sum(self.tails[other] == color for other in sure & self.shown) >= row.count(color)

    def forget_tails(self, hole):
        """The worm that went back may have changed places with any that is not surely kept."""
        if in_doubt := set(self.kept[self.player]) - self.confirmed:
            self.shown -= {hole, *in_doubt}

    def slide(self):
        """Returns whether there is still time to pick."""
        last_kept = self.kept[self.last_player] if self.last_player else []
        self.confirmed = set(self.out()) - set(self.may_be_in_hand(last_kept))
        if self.breaks():
            self.small_fault(self.parts)
        if self.breaks():
            self.outage(self.parts)
        if self.fouls():
            hole = self.rng.choice(self.filled())
            self.count_foul(True)
            with self.allowing(*CORRECTION):
                self.do(f"lift {hole}")
                self.caught()
                self.do("lever", "expect popping=no", f"put {hole}")
        self.note("turn", self.player)
        self.pull_lever()
        if self.can_be_cut() and self.breaks():
            self.outage(self.parts)
            self.do("lever")
            self.expect(popping="yes")
            return False
        return True

    def may_be_in_hand(self, last_kept):
        return last_kept[-1:]

    def pull_lever(self):
        self.settle()
        self.slid_at = self.now
        self.do("lever")
        self.expect(popping="yes")

    def can_be_cut(self):
        return True

    def has_time(self, to_spare=0):
        return self.now - self.slid_at < TURN_SECONDS - 1 - to_spare

    def keep(self, seat, hole):
        self.kept[seat].append(hole)
        if not self.is_fast:
            self.note("points", seat, len(self.kept[seat]))
            if not self.wanted(seat):
                self.note("winner", seat)

    def lift(self, seat):
        """Returns the hole, unless its worm is kept."""
        hole = self.rng.choice(self.filled())
        self.do(f"lift {hole}", f"wait {self.rng.uniform(0, 0.9):.2f}")
        if is_match := self.tails[hole] in self.wanted(seat):
            self.keep(seat, hole)
        if self.has_reader and self.chance(0.7):
            with self.allowing(*["no_match"] * (not is_match)):
                self.do("show")
            self.shown.add(hole)
        return None if is_match else hole

    def take_turn(self):
        """Returns whether the player has won."""
        seat, can_pick = self.player, self.slide()
        while can_pick and self.has_time():
            if hole := self.lift(seat):
                can_pick = not (self.fouls() and self.foul(hole))
                if can_pick:
                    self.do(f"put {hole}")
                    self.forget_tails(hole)
            elif not self.wanted(seat):
                self.win(seat)
                return True
        return False

    def win(self, seat):
        if self.is_fast:
            self.claim(seat)
            self.expect("won", winner=seat, popping="no")
        else:
            self.do(*["wait turn", "wait 4"] * self.chance(0.2))
            self.press_for_the_win(seat)
            self.expect("won", winner=seat, score=self.scores(), popping="no")

    def press_for_the_win(self, seat):
        self.do(f"press {seat}")

    def claim(self, seat):
        self.do(f"press {seat}", "expect popping=no winner=none")
        self.note("winner", seat)
        self.do("press go")

    def claim_too_soon(self, seat):
        self.count_foul(True)
        with self.allowing("too_few"):
            self.do(f"press {seat}", "press go", "expect winner=none")

    def foul(self, hole):
        """Returns whether it used up the turn, and the worm is back."""
        if self.out() and self.chance(0.3):
            other = self.rng.choice(self.out())
            self.count_foul(other in self.confirmed)
            if other not in self.confirmed:  # It would pass for that hole's own worm.
                self.maybe_get_away()
                return False
            with self.allowing(*CORRECTION):
                self.do(f"put {other}")
                self.caught()
                self.do(f"lift {other}", f"put {hole}")
            return True
        is_provable = self.is_known_not_to_match(hole)
        self.count_foul(is_provable)
        if not is_provable:
            self.maybe_get_away()
            return False
        with self.allowing(*CORRECTION):
            self.do("wait turn")
            self.caught()
            self.do(f"put {hole}")
        return True

    def everyone_picks(self):
        can_pick = self.slide()
        while can_pick and self.has_time():
            seat = self.rng.choice(self.seats)
            if hole := self.lift(seat):
                if self.fouls():  # Nothing can tell whose hand would keep it.
                    self.count_foul(False)
                    self.maybe_get_away()
                self.do(f"put {hole}")
            if not self.wanted(seat):
                self.win(seat)
                return True
            if len(self.out()) < 5 and self.fouls():
                self.claim_too_soon(seat)
        return False
