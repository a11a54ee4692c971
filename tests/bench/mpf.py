"""Mission Pinball Framework, with 52 switches on its virtual platform, in its own environment."""

import json
import subprocess
import sys
from pathlib import Path

from .processes import launch, started

VERSION = "0.81.0"
READY = "Starting the main run loop"
CONFIG = """\
#config_version=6
playfields:
  playfield:
    tags: default
    default_source_device: None
switches:
""" + "".join(f"  s{n}:\n    number: {n}\n" for n in range(52))

# Each change goes to a handler of ours, and the logging threads' time is counted too.
TIMER = """\
import json, logging, sys, time
from mpf.core.custom_code import CustomCode

class Timer(CustomCode):
    def on_load(self):
        self.machine.events.add_handler("mode_attract_started", self.measure)

    def measure(self, **kwargs):
        switches, handled, costs = self.machine.switch_controller, [], []
        for n in range(52):
            for state in (0, 1):
                switches.add_switch_handler(f"s{n}", lambda: handled.append(1), state=state)
        for _ in ("as shipped", "with logging off"):
            began, handled[:] = time.process_time(), []
            for turn in range(100):
                for n in range(52):
                    switches.process_switch(f"s{n}", 1 - turn % 2, logical=True)
            time.sleep(1)
            costs.append((time.process_time() - began) / len(handled))
            logging.disable()
        print("COSTS", file=sys.stdout)
        print(json.dumps(costs), flush=True)
"""


class Mpf:
    def __init__(self, folder: Path):
        self._folder, program = folder, folder / "env" / "bin" / "mpf"
        if not program.exists():
            subprocess.run([sys.executable, "-m", "venv", folder / "env"], check=True)
            pip = [program.with_name("pip"), "install", "--quiet", f"mpf=={VERSION}"]
            subprocess.run(pip, check=True)
        self._command = [program, "game", "-x", "-b", "-t"]
        self._write("plain/config/config.yaml", CONFIG)
        self._write("timed/config/config.yaml", CONFIG + "custom_code: bench_timer.Timer\n")
        self._write("timed/bench_timer.py", TIMER)

    def launch(self):
        return launch(self._command, READY, cwd=self._folder / "plain")

    def seconds_per_change(self):
        """As shipped, and with its logging off."""
        with started(self._command, "COSTS", cwd=self._folder / "timed") as (process, _):
            return json.loads(process.stdout.readline())

    def _write(self, name, text):
        path = self._folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
