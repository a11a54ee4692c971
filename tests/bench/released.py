"""The same commands, timed in turns in this tree and in the first release."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from .processes import ROOT

COMMIT = "cea4740"
GAMES, ROUNDS = 10, 3
WRITE_GAMES = f"""
import pathlib, sys
from tests.soak.judging import story_for
for seed in range({GAMES}):
    pathlib.Path(sys.argv[1], f"game-{{seed}}.txt").write_text(story_for(seed).write())
"""
# The command itself, with a stopwatch on the one call that reads and plays a file.
SIMULATE = """
import sys, time
from wormy.cli import main
from wormy.cli.commands import simulate

def timed(*arguments, run_file=simulate.run_file, **options):
    began = time.perf_counter()
    outcome = run_file(*arguments, **options)
    print(time.perf_counter() - began, file=sys.stderr)
    return outcome

simulate.run_file = timed
main()
"""


def checkout():
    tree = ROOT / "build" / COMMIT
    if not tree.exists():
        subprocess.run(["git", "clone", "-q", "--shared", "--no-checkout", ROOT, tree], check=True)
    subprocess.run(["git", "-C", tree, "checkout", "-q", "--detach", COMMIT], check=True)
    python(tree, "-m", "compileall", "-q", "controller", "firmware")
    return tree


def python(tree, *arguments):
    """The seconds that it took with that tree's source, and the finished process."""
    path = os.pathsep.join(str(tree / folder) for folder in ("controller", "firmware"))
    env = os.environ | {"PYTHONPATH": path, "PYTHONDONTWRITEBYTECODE": ""}
    options = {"cwd": tree, "env": env, "stdin": subprocess.DEVNULL}
    began = time.perf_counter()
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)
    return time.perf_counter() - began, done


def simulate():
    """By kind of file, what `_in_turns` finds for each."""
    old = checkout()
    with tempfile.TemporaryDirectory() as folder:
        python(old, "-c", WRITE_GAMES, folder)[1].check_returncode()
        files = {
            "whole games": sorted(Path(folder).iterdir()),
            "scenarios": sorted((old / "tests" / "scenarios").glob("*.txt")),
        }
        return {kind: [_in_turns(old, file) for file in files[kind]] for kind in files}


def _in_turns(old, file):
    """Median seconds of the process and of the play, then and now. None if either fails."""
    rounds = [
        [python(tree, "-c", SIMULATE, "simulate", file) for tree in (old, ROOT)]
        for _ in range(ROUNDS)
    ]
    if any(done.returncode for pair in rounds for _, done in pair):
        return None
    sides = list(zip(*rounds, strict=True))
    return {
        "whole process": [median(seconds for seconds, _ in runs) for runs in sides],
        "play alone": [
            median(float(done.stderr.split()[-1]) for _, done in runs) for runs in sides
        ],
    }


def make_test(tree):
    """The seconds that its recipe takes once the bytecode is there, and the finished process."""
    python(tree, "-m", "pytest", "--collect-only")
    return python(tree, "-m", "pytest", "-n", "auto")
