"""What the page shows of the simulated table. Tails inside the popping apple stay hidden."""

from wormy.names import POP_HOLES
from wormy.sim.physical import faults
from wormy.sim.players.gestures import Gestures
from wormy.sim.players.hand.mats import mats_on
from wormy.sim.players.hand.popping import PoppingHand
from wormy.sim.players.hand.spinner import SpinnerHand
from wormy.sim.simulation import Simulation

Appearance = dict[str, object]


def appearance_of(simulation: Simulation, gestures: Gestures) -> Appearance:
    table, electronics, hand = simulation.table, simulation.electronics, gestures.hand
    worms = {hole: color for hole, color in table.worms.items() if hole not in POP_HOLES}
    if isinstance(hand, PoppingHand):
        filled, held = hand.pickable, hand.in_the_air
    else:
        filled = [hole for hole in POP_HOLES if hole in table.worms]
        held = {worm.source: worm.color for worm in table.loose if worm.is_popping_worm}
    return {
        "worms": worms | dict.fromkeys(filled),
        "held": held,
        "pile": [worm.color for worm in table.loose if not worm.is_popping_worm],
        "chosen": hand.chosen_color if isinstance(hand, SpinnerHand) else None,
        "mats": {
            seat: [
                {"color": color, "worm": covers[card]._asdict() if card in covers else None}
                for card, color in enumerate(row)
            ]
            for seat, (row, covers) in mats_on(table, simulation.view).items()
        },
        "glowing": gestures.glowing,
        "refusal": gestures.refusal._asdict(),
        "undocked": sorted(table.undocked),
        "arrow": round(table.arrow.degrees, 1),
        "popping": table.servo.is_popping,
        "lamps": [seat for seat in table.config.seats if electronics.is_lit(seat)],
        "robots": sorted(table.robots),
        "power": simulation.daemon is not None,
        "faults": gestures.faults,
    }


def fittings_of(simulation: Simulation) -> Appearance:
    """What stays the same for as long as the table does."""
    table = simulation.table
    return {
        "reader": table.config.table.reader,
        "possible_faults": faults.possible(table, simulation.electronics),
    }
