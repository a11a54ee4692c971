"""The rungs of hardware/ladder.toml: each one's config, parts list, diagrams and totals."""

import csv
import io
import json
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from math import ceil
from pathlib import Path
from typing import Any

from hardware.tools import harness, joints
from hardware.tools.catalog import SLICED
from hardware.tools.openscad import ROOT
from wormy.config import Config, build_config
from wormy.config.writer import as_toml

HARDWARE = ROOT / "hardware"
SAMPLE = "worm-blue"  # stands for the worms that are printed to be destroyed
WASTE = 1.05  # purging, skirts and the end of a spool


@cache
def bom() -> dict[str, dict[str, str]]:
    with open(HARDWARE / "bom.csv", newline="", encoding="utf-8") as file:
        return {row.pop("id"): row for row in csv.DictReader(file)}


@cache
def sliced() -> dict[str, Any]:
    return dict(json.loads(SLICED.read_text()))


@dataclass(frozen=True)
class Rung:
    """Everything here but `proof` includes the rungs below."""

    name: str
    title: str
    about: str
    proof: str
    settings: dict[str, dict[str, Any]]
    samples: int
    prints: Counter[str]
    needs: Counter[str]  # by the ids of bom.csv
    below: "Rung | None"

    @property
    def config(self) -> Config:
        return build_config(self.settings)

    @property
    def example(self) -> Path:
        return HARDWARE / "examples" / f"{self.name}.toml"

    def packs(self, item: str) -> int:
        return ceil(self.needs[item] / int(bom()[item]["pack"]))

    def cost(self) -> float:
        return sum(self.packs(i) * float(bom()[i]["estimated_usd_a_pack"]) for i in self.needs)

    def joints(self) -> int:
        return sum(joints.count(self.config).values())

    def printed(self, figure: str) -> float:
        """Its "hours" or its "grams"."""
        return float(sum(count * sliced()[part][figure] for part, count in self.prints.items()))


def _materials(prints: Counter[str], red: list[str]) -> Counter[str]:
    needs: Counter[str] = Counter()
    for part, count in prints.items():
        needs["red" if part in red else "yellow"] += ceil(count * sliced()[part]["grams"] * WASTE)
        if part.startswith(("worm", "apple")):
            needs["magnet"] += count
    return needs


@cache
def rungs() -> tuple[Rung, ...]:
    ladder = tomllib.loads((HARDWARE / "ladder.toml").read_text("utf-8"))
    made: list[Rung] = []
    settings: dict[str, dict[str, Any]] = {}
    prints: Counter[str] = Counter()
    bought: Counter[str] = Counter()
    samples = 0
    for rung in ladder["rung"]:
        settings = settings | {k: settings.get(k, {}) | v for k, v in rung["config"].items()}
        samples += rung.get("samples", 0)
        prints = prints + Counter(rung["print"]) + Counter({SAMPLE: rung.get("samples", 0)})
        bought = bought + Counter(rung["buy"])
        proof = "wormy selftest" + "".join(f" --only {part}" for part in rung["proof"])
        needs = bought + _materials(prints, ladder["red"])
        words = rung["name"], rung["title"], rung["about"], proof
        made.append(Rung(*words, settings, samples, prints, needs, made[-1] if made else None))
    return tuple(made)


def example_text(rung: Rung) -> str:
    heading = f"# {rung.about}\n# To prove it: {rung.proof}\n# Made from hardware/ladder.toml.\n"
    return f"{heading}\n{as_toml(rung.settings)}"


def parts_list(rung: Rung) -> str:
    """What this rung uses, and the packs to buy once those left from below have run out."""
    text = io.StringIO()
    about = ("item", "manufacturer", "part_number", "number_checked", "pack")
    rows = csv.writer(text, lineterminator="\n")
    rows.writerow([*about, "uses", "packs_to_buy", "estimated_usd", "notes"])
    for item, row in bom().items():
        had, packs_had = (rung.below.needs[item], rung.below.packs(item)) if rung.below else (0, 0)
        if uses := rung.needs[item] - had:
            packs = rung.packs(item) - packs_had
            price = f"{packs * float(row['estimated_usd_a_pack']):.2f}"
            rows.writerow([*(row[key] for key in about), uses, packs, price, row["notes"]])
    return text.getvalue()


def sources(rung: Rung) -> Iterator[tuple[str, str]]:
    """The files of a rung's folder. A diagram that has not changed stays with the rung below."""
    yield "parts.csv", parts_list(rung)
    drawn = set(harness.sources(rung.below.config)) if rung.below else set()
    yield from (source for source in harness.sources(rung.config) if source not in drawn)
