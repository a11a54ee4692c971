"""Judging many seeds on every core, and keeping the scenario of each that fails."""

import logging
import time
from collections import Counter
from multiprocessing import Pool
from pathlib import Path
from typing import NamedTuple

import click

PROGRESS_SECONDS = 60


class Result(NamedTuple):
    seed: int
    tally: Counter
    kind: str | None  # of problem
    problem: str | None
    scenario: str  # as far as the problem
    config: str = ""  # if the table is not the default one


def batch_options(folder):
    first = click.option("--seed", default=0, show_default=True, help="The first one's seed.")
    jobs = click.option("--jobs", type=click.IntRange(1), help="Processes; by default one a core.")
    failures = click.option(
        "--folder",
        default=folder,
        show_default=True,
        type=click.Path(file_okay=False, path_type=Path),
        help="Where each failure's scenario is written.",
    )
    return lambda command: first(jobs(failures(command)))


def run_batch(judge, count, noun, *, seed, jobs, folder):
    """Prints the tally, even after Ctrl-C. Returns it, and whether every seed was judged right."""
    tally, failures, done, told_at = Counter(), Counter(), 0, time.monotonic()
    with Pool(jobs, logging.disable) as pool:  # The daemon logs each part that is unplugged.
        try:
            for result in pool.imap(judge, range(seed, seed + count)):
                done += 1
                tally.update(result.tally)
                if result.problem:
                    failures[result.kind] += 1
                    print(f"FAILED {_save(result, folder)}  # {result.problem}", flush=True)
                if time.monotonic() - told_at > PROGRESS_SECONDS:
                    print(f"{done:,} of {count:,} {noun}, {failures.total()} failed", flush=True)
                    told_at = time.monotonic()
        finally:
            print(f"{done:,} {noun}, {failures.total()} failed")
            for kind, times in failures.most_common():
                print(f"{times:>11,}  FAILED: {kind}")
            for what, times in sorted(tally.items()):
                print(f"{times:>11,}  {what}", flush=True)
    return tally, not failures


def _save(result, folder):
    """Returns the command that plays it again."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{result.seed}.txt"
    command = f"wormy simulate {path} --seed {result.seed} --transcript"
    if result.config:
        path.with_suffix(".toml").write_text(result.config, encoding="utf-8")
        command += f" --config {path.with_suffix('.toml')}"
    path.write_text(f"{result.scenario}# {result.problem}\n# {command}\n", encoding="utf-8")
    return command
