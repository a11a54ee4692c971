"""Measuring other processes, through Linux's /proc."""

import os
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

ROOT = Path(__file__).parents[2]
LAUNCHES = 15
UNREAD_BYTES = 1_000_000  # that a process may print before it is held up


@contextmanager
def started(command, ready, **options):
    """The process once it has printed `ready`, and the seconds that took."""
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    began = time.perf_counter()
    with subprocess.Popen(command, text=True, pipesize=UNREAD_BYTES, **pipes, **options) as process:
        try:
            said = ""
            while ready not in (line := process.stdout.readline()):
                if not line:
                    raise RuntimeError(f"{command} ended before it was ready:\n{said}")
                said += line
            yield process, time.perf_counter() - began
        finally:
            process.kill()


def launch(command, ready, **options):
    """Seconds to ready, and resident megabytes half a second later."""
    with started(command, ready, **options) as (process, seconds):
        time.sleep(0.5)
        return seconds, resident_megabytes(process.pid)


def side_by_side(*launchers):
    """Each one's medians. They take turns, so that a busy moment costs them alike."""
    rounds = [[launcher() for launcher in launchers] for _ in range(LAUNCHES + 1)][1:]
    return [tuple(map(median, zip(*runs, strict=True))) for runs in zip(*rounds, strict=True)]


def resident_megabytes(pid="self"):
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def cpu_seconds(pid):
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def helpers_of(pid):
    listed = subprocess.run(["pgrep", "--parent", str(pid)], capture_output=True)
    return list(map(int, listed.stdout.split()))


def name_of(pid):
    return Path(f"/proc/{pid}/comm").read_text().strip()
