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
    """By kind of file, the seconds then and now for each that both pass; and those of start-up."""
    old = checkout()
    with tempfile.TemporaryDirectory() as folder:
        python(old, "-c", WRITE_GAMES, folder)[1].check_returncode()
        files = {
            "whole games": sorted(Path(folder).iterdir()),
            "scenarios": sorted((old / "tests" / "scenarios").glob("*.txt")),
        }
        (nothing := Path(folder, "nothing.txt")).write_text("start spinner seats=1,2\n")
        seconds = {kind: [_in_turns(old, file, ROUNDS) for file in files[kind]] for kind in files}
        return seconds, _in_turns(old, nothing, 5 * ROUNDS)


def _in_turns(old, file, rounds):
    """The median seconds then and now, or None if either fails the file."""
    runs = [
        [python(tree, "-m", "wormy", "simulate", file) for tree in (old, ROOT)]
        for _ in range(rounds)
    ]
    if any(done.returncode for pair in runs for _, done in pair):
        return None
    return [median(seconds for seconds, _ in side) for side in zip(*runs, strict=True)]


def make_test(tree):
    """The seconds that its recipe takes once the bytecode is there, and the finished process."""
    python(tree, "-m", "pytest", "--collect-only")
    return python(tree, "-m", "pytest", "-n", "auto")
