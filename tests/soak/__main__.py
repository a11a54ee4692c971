"""`make soak`: whole games with children's habits, fouls, faults and power cuts."""

import sys
from functools import partial

import click

from .batch import batch_options, run_batch
from .children import HABITS
from .judging import judge
from .week import is_bounded, live_through


def read_habits(context, option, text):
    if text in ("all", "none"):
        return HABITS if text == "all" else ()
    return tuple(click.Choice(HABITS)(name.strip(), option, context) for name in text.split(","))


@click.command()
@click.option("--games", default=1000, show_default=True)
@click.option("--days", default=7, show_default=True, help="How long one daemon then lives.")
@click.option(
    "--habits",
    default="all",
    show_default=True,
    callback=read_habits,
    help=f"all, none for careful players, or some of: {', '.join(HABITS)}.",
)
@click.option(
    "--both-ways",
    default=0.05,
    show_default=True,
    type=click.FloatRange(0, 1),
    help="The share of games that are played again with no scan skipped, and must go the same.",
)
@batch_options("build/soak")
def soak(games, days, habits, both_ways, **batch):
    one_game = partial(judge, habits=habits, both_ways=both_ways)
    tally, has_passed = run_batch(one_game, games, "games", **batch)
    for reader in ("with", "without"):
        if fouls := tally[f"fouls {reader} the reader"]:
            share = tally[f"provable {reader} the reader"] / fouls
            print(f"{share:>11.0%}  of fouls are provable {reader} the reader")
    evenings = live_through(days)
    for day, (memory, threads, stored) in enumerate(evenings, 1):
        print(f"day {day}: {memory:.1f} MB resident, {threads} threads, {stored:.2f} MB stored")
    if evenings and not is_bounded(evenings):
        sys.exit("FAILED: memory or threads grew")
    sys.exit(not has_passed)


if __name__ == "__main__":
    soak()
