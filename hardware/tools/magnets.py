"""The field at each reed and hall switch, in millitesla, with every tolerance against it."""

from dataclasses import dataclass
from math import pi
from typing import Any, NamedTuple

import magpylib
import numpy as np
from numpy.typing import NDArray

from hardware.tools.openscad import dimensions

Array = NDArray[np.floating[Any]]

WEAKEST, STRONGEST = 1.32, 1.38  # the remanence of N45, in tesla
EARTH = 0.04  # its level part, which is all that a level reed feels

# Reeds are rated in ampere-turns. We take the field of a coil as long as the reed, and double it
# for closing, since Littelfuse's note AN102A says that one pole alone needs twice as much.
ONE_POLE = 2.0
RELEASE_SHARE = (0.4, 0.9)  # of the pull-in

FLUX_INDEX_LIMIT, PROBE_GAP = 50, 0.38  # the toy standards' limit, and their probe's depth in mm

HALL_OPERATE, HALL_RELEASE = (3.0, 6.9, 12.0), (1.0, 3.2, 5.0)  # least, typical and most


class Reed(NamedTuple):
    part_number: str
    ampere_turns: tuple[float, float]

    @property
    def pull_in(self) -> tuple[float, float]:
        """The field that closes the most sensitive reed, and the least sensitive under one pole."""
        low, high = (0.4 * pi * turns / dimensions().reed_span for turns in self.ampere_turns)
        return low, high * ONE_POLE

    @property
    def release(self) -> tuple[float, float]:
        return self.pull_in[0] * RELEASE_SHARE[0], self.pull_in[1] * RELEASE_SHARE[1]


DOCK_REED = Reed("MDSR-10-20-25", (20, 25))
POP_REED = Reed("MDSR-10-10-15", (10, 15))


def field(offsets: Array, remanence: float) -> Array:
    """At these offsets in millimeters from the middle of an upright magnet."""
    d = dimensions()
    size = (d.magnet_d / 1000, d.magnet_h / 1000)
    disc: Any = magpylib.magnet.Cylinder  # It has no annotations.
    tesla = disc(polarization=(0, 0, remanence), dimension=size).getB(offsets.reshape(-1, 3) / 1000)
    return np.asarray(1000 * tesla).reshape(offsets.shape)


def flux_index() -> float:
    """The greatest field at a pole, squared, times the pole's area, in kG² mm²."""
    d = dimensions()
    height = d.magnet_h / 2 + PROBE_GAP
    probes = np.linspace([0, 0, height], [d.magnet_d / 2, 0, height], 31)
    kilogauss = field(probes, STRONGEST)[:, 2].max() / 100
    return float(kilogauss**2 * pi * d.magnet_d**2 / 4)


def _unit_vectors(degrees: Any) -> Array:
    angles = np.radians(degrees)
    return np.stack([np.cos(angles), np.sin(angles), np.zeros_like(angles)], axis=-1)


@dataclass(frozen=True)
class Layout:
    """Level reeds, each under the magnet of the same index."""

    reed: Reed
    holes: Array
    directions: Array
    start: float  # how far along its direction from the hole's axis each reed begins
    heights: Array  # of each magnet's middle above its reed
    height_error: float
    side_error: float

    def _field_along(self, reed: int, magnets: Array, remanence: float) -> Array:
        """The mean field along one reed, from a magnet at each of these places."""
        steps = self.start + (np.arange(10) + 0.5) / 10 * dimensions().reed_span
        points = self.holes[reed] + steps[:, None] * self.directions[reed]
        along = field(points - magnets[..., None, :], remanence) @ self.directions[reed]
        return np.asarray(np.abs(along.mean(axis=-1)))

    def _worst_places(self, lift: float) -> Array:
        """For each magnet, the farthest places that the tolerances allow."""
        up, sideways = np.array([0, 0, 1.0]), self.side_error * _unit_vectors(np.arange(0, 360, 45))
        errors = np.concatenate([sideways + up * self.height_error * side for side in (-1, 1)])
        return np.asarray((self.holes + np.outer(self.heights + lift, up))[:, None] + errors)

    def own(self, reed: int, lift: float = 0) -> float:
        """The least field from a reed's own worm, raised by `lift`."""
        return float(self._field_along(reed, self._worst_places(lift)[reed], WEAKEST).min())

    def own_at_most(self, reed: int, lift: float) -> float:
        return float(self._field_along(reed, self._worst_places(lift)[reed], STRONGEST).max())

    def stray(self, reed: int, lift: float = 0) -> float:
        """The most field from all the other worms, each with its poles the worst way up."""
        others = np.delete(self._worst_places(lift), reed, axis=0)
        return float(self._field_along(reed, others, STRONGEST).max(axis=1).sum()) + EARTH

    def closing_margin(self) -> float:
        weakest = min(self.own(reed) - self.stray(reed) for reed in range(len(self.holes)))
        return weakest / self.reed.pull_in[1]

    def release_margin(self, holes: int) -> float:
        return self.reed.release[0] / max(self.stray(reed) for reed in range(holes))

    def opening_lift(self) -> float:
        """The least that any worm must rise to open its reed."""
        return min(self._opening_lift(reed) for reed in range(len(self.holes)))

    def _opening_lift(self, reed: int) -> float:
        lifts = np.linspace(0, 8, 17)
        fields = np.array([self.own(reed, lift) for lift in lifts]) - self.stray(reed)
        return float(np.interp(self.reed.release[1], fields[::-1], lifts[::-1]))


def _magnet_to_reed(between: float) -> float:
    d = dimensions()
    return float(d.magnet_h / 2 + d.magnet_play + d.magnet_wall + between)


def dock() -> Layout:
    """Eight holes, then the apple's own magnet."""
    d = dimensions()
    directions = _unit_vectors([*d.apple_angles, 0])
    under_apple = d.lid - d.reed_groove + d.reed_d / 2
    return Layout(
        DOCK_REED,
        directions * np.array([d.apple_ring] * 8 + [0])[:, None],
        directions,
        d.dock_reed_start,
        np.array([_magnet_to_reed(under_apple + floor) for floor in [d.apple_floor] * 8 + [0]]),
        height_error=d.magnet_play + 3 * d.print_error,  # the worm's wall, the floor and the lid
        side_error=_side_play() + 2 * d.fit,  # and the apple on its pegs
    )


def popper(*, plungers: bool = True) -> Layout:
    """Until the mechanism is built, the worms stand on the deck."""
    d = dimensions()
    radii, angles, outward = np.array(d.pop_holes).T
    gap = (d.worm_rest - d.deck_top) * plungers + d.reed_groove - d.reed_d / 2
    return Layout(
        POP_REED,
        _unit_vectors(angles) * radii[:, None],
        _unit_vectors(angles) * outward[:, None],
        d.pop_reed_start,
        np.full(len(radii), _magnet_to_reed(gap)),
        height_error=d.magnet_play + 3 * d.print_error,  # the wall, the plunger and the groove
        side_error=_side_play(),
    )


def _side_play() -> float:
    d = dimensions()
    return float((d.bore_d - d.worm_d) / 2 + d.magnet_play + 2 * d.print_error)


def hall_field(degrees: Any, *, worst: int = 0) -> Array:
    """At a hall switch this far from the magnet. `worst` is -1 for weak and far, 1 for strong."""
    d = dimensions()
    height = d.rotor_z + _magnet_to_reed(0) - d.hall_z - worst * (d.magnet_play + 4 * d.print_error)
    offsets = d.hall_ring * (_unit_vectors(degrees) - _unit_vectors(0)) - np.array([0, 0, height])
    return field(offsets, (WEAKEST + STRONGEST + worst * (STRONGEST - WEAKEST)) / 2)[..., 2]


def hall_reach(threshold: float, *, worst: int = 0) -> float:
    """How many degrees to either side the field is above a threshold."""
    degrees = np.linspace(0, 45, 451)
    return float(degrees[hall_field(degrees, worst=worst) >= threshold].max())


def hall_closing_margin() -> float:
    d = dimensions()
    off_center = np.degrees((d.magnet_play + 4 * d.print_error) / d.hall_ring)
    return float(hall_field(off_center, worst=-1) / HALL_OPERATE[2])


def hall_stray() -> float:
    """The most that any other switch feels, toward closing, with the arrow in mid-space."""
    others = np.arange(45, 360, 45)
    return max(float(hall_field(others, worst=w).max()) for w in (-1, 1)) + 2 * EARTH
