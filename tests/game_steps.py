"""Openings and checks that the tests of the games share, as scenario steps."""

from support import SORTED_TAILS
from wormy.table.names import SPACE_DEGREES, SPACES

CAUGHT = "wait 3.5; expect status=correcting;"
LET_BE = "wait 5; expect status=playing corrections=0;"

TWO = "start spinner seats=1,2;"
THREE = "start spinner seats=1,2,3;"
# Seat 1 sheds all but 1.8, while seat 2 declines; it is seat 1's turn.
ONE_LEFT = "".join(f"spin wild; lift 1.{hole}; spin wild; press 2;" for hole in range(1, 8))
GAPS = TWO + "spin blue; lift 1.1; spin green; lift 2.3;"  # and it is seat 1's turn


def flick(game, space, turns=3):
    """Start the arrow, and return while it is still turning."""
    arrow = game.table.arrow
    arrow.turn_by((SPACES.index(space) * SPACE_DEGREES - arrow.degrees) % 360 + 360 * turns)
    return game.do("wait 0.3")


def start(game="same-color", options="seats=1,2"):
    return f"start {game} {options} worms={SORTED_TAILS};"


FOUR_KEPT = "lever; lift pop.1; lift pop.2; lift pop.3; lift pop.4; press 1;"
FIVE_OUT = "lever;" + "".join(f"lift pop.{hole};" for hole in range(1, 6))
ROWS = "cards=GBOPB,BGOPG,OPBGO,PBGOP"
SAME = start(options="seats=1,2 turn=5")
READ = start(options="seats=1,2 turn=5 reader=yes")
FAST = start("same-color-fast", "seats=1,2 turn=5")
MIXED = start("different-colors", f"seats=1,2,3,4 turn=5 reader=yes {ROWS}")
ADVANCED = start("different-colors-advanced", f"seats=1,2,3,4 turn=9 reader=yes {ROWS}")

# For the spinner game.
REFUSALS = "not_said=oops,not_yet,spin_owed,spin_ignored,spin_apple_off"
THREE_GAPS = THREE + "spin blue; lift 1.1; spin blue; lift 2.1; spin blue; lift 3.1;"
