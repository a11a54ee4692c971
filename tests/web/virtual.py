"""The virtual table on the virtual clock, with no browser."""

from support import Game
from web.serving import TAILS, restart
from wormy.config import build_config
from wormy.play import Choose, Setup
from wormy.sim.live import LiveTable
from wormy.sim.physical.keeper import TableKeeper


class Virtual:
    def __init__(self, name=None, seats=(1, 2), seed=0, /, rows=(), **config):
        self.game, self.errors = Game(seed), []
        self.game.set_up(build_config(config), TAILS)
        if name:
            self.game.tell(Choose(Setup(name, seats, rows)))
        self.keeper = None
        self.live = LiveTable(self.game, seed=seed)
        self.live.watch(lambda truth: setattr(self, "truth", truth))
        self.wait(1)

    @property
    def view(self):
        return self.game.view

    @property
    def refused(self):
        return self.truth["refusal"]["why"]

    def covered(self):
        mats = self.truth["mats"].values()
        return tuple(sum(card["worm"] is not None for card in mat) for mat in mats)

    def wait(self, seconds, until=lambda: False):
        end = self.game.clock.now + seconds
        while self.game.clock.now < end and not until():
            pause = self.live.tick()
            if self.keeper:
                self.keeper.keep(self.game.table, self.game.latest)
            self.game.clock.sleep(pause)
        return self.view

    def touch(self, gestures, seconds=0.5):
        for gesture in gestures.split(";"):
            self.live.touch(gesture.strip(), lambda e: e and self.errors.append(str(e)))
            self.wait(seconds)
        return self.view

    def do(self, steps):
        """Scenario steps, as if typed."""
        self.game.do(steps)
        return self.wait(0.1)

    def restart(self, folder):
        restart(self.game, folder)
        self.keeper = self.keeper and TableKeeper(folder)
        return self.wait(1)
