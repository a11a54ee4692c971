"""Games in which nobody breaks a rule, written as an order of steps with no times at all.

`at_any_speed` then gives one its pauses. Like the soak's players, these know the rules from the
box, and import nothing from the product.
"""

from .story import COLORS, SPACES, letters, long_tailed, spell

TIME_UP = "# The popping lasts at least until here."
SHORTEST_PAUSE = 0.1
SAME_SWITCH_SECONDS = 0.45  # any quicker is a wiggle, a bump, a mashed button or one long spin
SHOW_SECONDS = 0.4


def honest_game(name, rng):
    return (SpinnerGame if name == "spinner" else PoppingGame)(name, rng)


class Game:
    def __init__(self, name, rng, fewest_players=1):
        self.name, self.rng, self.steps = name, rng, []
        self.seats = sorted(rng.sample((1, 2, 3, 4), max(fewest_players, rng.randint(1, 4))))
        self.player = self.seats[0]
        self.start = f"start {name} seats={spell(self.seats)}"

    def chance(self, share):
        return self.rng.random() < share

    def pass_the_turn(self):
        self.player = min(self.seats, key=lambda seat: (seat <= self.player, seat))


class SpinnerGame(Game):
    def __init__(self, name, rng):
        super().__init__(name, rng)
        self.start += f" spinner={rng.choice(('ring', 'angle'))}"
        self.holes = {f"{seat}.{n + 1}": COLORS[n // 2] for seat in self.seats for n in range(8)}
        self.pile = []
        self.move_begins = 0  # the index of the last move's first step
        self.take_turn()
        while self.filled(self.player):
            self.pass_the_turn()
            self.take_turn()
        counts = spell([len(self.filled(seat)) for seat in self.seats])
        self.result = f"winner={self.player} worms={counts}"

    def filled(self, seat):
        return [hole for hole in sorted(self.holes) if hole[0] == str(seat)]

    def free(self, seat):
        return [f"{seat}.{n}" for n in range(1, 9) if f"{seat}.{n}" not in self.holes]

    def take_turn(self):
        rng, space = self.rng, self.rng.choice(SPACES)
        rivals = [seat for seat in self.seats if seat != self.player]
        move = self.move_for(space, rivals)
        idle = [seat for seat in rivals if not any(f" {seat}." in step for step in move)]
        before, after = [], []
        if idle and space != "trade" and self.chance(0.15):  # an apple in the lap
            seat = rng.choice(idle)
            before, after = [f"undock {seat}"], [f"dock {seat}"]
        # An eager child spins before the last has moved. With add and give, what the spin asks
        # for could then depend on whether the table waits for that move.
        is_eager = rivals and not before and space not in ("add", "give") and self.chance(0.3)
        self.steps += before
        spun_at = rng.randint(self.move_begins, len(self.steps)) if is_eager else len(self.steps)
        self.steps.insert(spun_at, f"spin {space}")
        # An early spin with no move must be passed by the button, or the spin after it could be
        # that child's own, spun afresh. On wild, a child may press without meaning to.
        if (is_eager and not move) or (space == "wild" and self.chance(0.2)):
            self.steps.append(f"press {self.player}")
        self.move_begins = len(self.steps)
        self.steps += move + after

    def move_for(self, space, rivals):
        """The steps of a legal move, which `holes` and `pile` then take as made."""
        rng, mine = self.rng, self.filled(self.player)
        room = [hole for seat in rivals for hole in self.free(seat)]
        if right := [hole for hole in mine if space in ("wild", self.holes[hole])]:
            hole = rng.choice(right)
            self.pile.append(self.holes.pop(hole))
            return [f"lift {hole}"]
        if space == "add" and self.pile and self.free(self.player):
            hole = rng.choice(self.free(self.player))
            self.holes[hole] = self.pile.pop(rng.randrange(len(self.pile)))
            return [f"put {hole} {self.holes[hole]}"]
        if space == "give" and room:
            hole, target = rng.choice(mine), rng.choice(room)
            self.holes[target] = self.holes.pop(hole)
            return [f"lift {hole}", f"put {target}"]
        if space == "trade" and rivals:
            one, other = str(self.player), str(rng.choice(rivals))
            swapped = {one: other, other: one}
            self.holes = {swapped.get(h[0], h[0]) + h[1:]: c for h, c in self.holes.items()}
            return [f"swap {one} {other}"]
        return []


class PoppingGame(Game):
    def __init__(self, name, rng):
        self.is_fast = name == "same-color-fast"
        super().__init__(name, rng, fewest_players=1 + self.is_fast)
        deck = rng.sample(COLORS * 5, 20)
        self.tails = {f"pop.{n}": color for n, color in enumerate(rng.sample(deck, 20), 1)}
        each = 20 // len(self.seats) if len(self.seats) > 1 else 5
        self.bare_cards = {
            seat: [COLORS[seat - 1]] * 5 if "same" in name else deck[i * each :][:each]
            for i, seat in enumerate(self.seats)
        }
        self.goal, self.has_reader = len(self.bare_cards[self.player]), self.chance(0.5)
        self.start += f" worms={letters(self.tails.values())}"
        self.start += f" cards={','.join(map(letters, self.bare_cards.values()))}"
        self.start += " reader=yes" * self.has_reader
        self.in_apple = list(self.tails)
        self.strays = []  # the holes of mismatches that have yet to go back
        while not (winner := self.take_turn()):
            self.pass_the_turn()
        scores = spell([self.goal - len(cards) for cards in self.bare_cards.values()])
        self.result = f"winner={winner}" + f" score={scores}" * (not self.is_fast)

    def wanted(self, seat):
        return self.bare_cards[seat][: 1 if self.name.endswith("advanced") else None]

    def take_turn(self):
        """Returns the winner, if there is one."""
        self.steps.append("lever")
        from_last_turn = list(self.strays)
        for _ in range(self.rng.randint(1, 5)):
            seat = self.rng.choice(self.seats) if self.is_fast else self.player
            last = self.pick(seat)
            if not self.bare_cards[seat]:
                break
            self.put_back([hole for hole in self.strays if self.chance(0.6)])
        self.put_back([hole for hole in from_last_turn if hole in self.strays])
        self.steps.append(TIME_UP)
        # The worm in hand may outlast the turn, unless the table must ask about a last card.
        holds_on = len(self.bare_cards[seat]) > 1 and self.chance(0.5)
        self.put_back([hole for hole in self.strays if not (holds_on and hole == last)])
        if self.bare_cards[seat]:
            return None
        # A child who has pressed for every worm but one is asked whether all cards are covered.
        is_asked = self.steps.count(f"press {seat}") == self.goal - 2
        self.steps += [f"press {seat}"] * (1 + is_asked) + ["press go"] * self.is_fast
        return seat

    def pick(self, seat):
        matches = [hole for hole in self.in_apple if self.tails[hole] in self.wanted(seat)]
        hole = self.rng.choice(matches if matches and self.chance(0.5) else self.in_apple)
        self.in_apple.remove(hole)
        self.steps.append(f"lift {hole}")
        if hole not in matches:
            self.strays.append(hole)
            return hole
        self.bare_cards[seat].remove(self.tails[hole])
        if self.bare_cards[seat] and not self.strays and not self.is_fast:
            self.steps += self.rng.choice(([], [f"press {seat}"], ["show"] * self.has_reader))
        return hole

    def put_back(self, holes):
        for hole in self.rng.sample(holes, len(holes)):
            self.steps.append(f"put {hole} {self.tails[hole]}")
            self.strays.remove(hole)
            self.in_apple.append(hole)


def at_any_speed(game, rng, longest_turn):
    """The game as a scenario, with every pause drawn afresh."""
    turn = rng.randint(8, longest_turn)
    lines = [f"{game.start} turn={turn}", "pace 0"]
    now, still_at, touched_at = 0.0, 0.0, {}
    for index, step in enumerate(game.steps):
        if step == TIME_UP:
            continue
        switch = _switch_of(step)
        earliest = max(now + SHORTEST_PAUSE, touched_at.get(switch, 0) + SAME_SWITCH_SECONDS)
        if step == "lever":
            earliest = max(earliest, still_at + SAME_SWITCH_SECONDS)
        at = earliest + long_tailed(rng, 0.3) - 0.3
        if steps_to_fit := _steps_to_fit(game.steps[index:]):
            at = max(earliest, min(at, still_at - 0.5 * steps_to_fit))
        lines += [f"wait {at - now:.3f}", step]
        now = touched_at[switch] = at + SHOW_SECONDS * (step == "show")
        if step == "lever":
            still_at = now + turn
    return "\n".join([*lines, "wait 3", f"expect {game.result} corrections=0", ""])


def _switch_of(step):
    verb, *words = step.split()
    return words[0] if verb in ("lift", "put") else verb.removeprefix("un")


def _steps_to_fit(steps):
    """How many of these must still be taken while the apple pops."""
    ends = next((i for i, step in enumerate(steps) if step in ("lever", TIME_UP)), None)
    return ends if ends and steps[ends] == TIME_UP else 0
