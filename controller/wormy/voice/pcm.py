"""A clip is the one kind of sound that the voice keeps: 16 bits, mono, RATE, at full volume."""

import audioop
from array import array
from collections.abc import Iterable

RATE = 22_050  # espeak-ng's and Piper's own
BYTES_PER_SECOND = 2 * RATE
FULL_SCALE = 32_767


class BadSound(Exception):
    """The message says what is wrong with the file."""


def clip_of(samples: Iterable[float]) -> bytes:
    """From samples of -1 to 1."""
    return array("h", [round(sample * FULL_SCALE) for sample in samples]).tobytes()


def scaled(clip: bytes, gain: float) -> bytes:
    return audioop.mul(clip, 2, gain)


def mixed(clip: bytes, other: bytes) -> bytes:
    length = max(len(clip), len(other))
    return audioop.add(clip.ljust(length, b"\0"), other.ljust(length, b"\0"), 2)


def as_stereo(clip: bytes) -> bytes:
    """As stereo at twice the rate: I2S has two channels, and a MAX98357A has no 22.05 kHz."""
    if clip == bytes(len(clip)):  # Most of what is sent is silence.
        return clip * 4
    return audioop.tostereo(audioop.tostereo(clip, 2, 1, 1), 2, 1, 1)


def silence(seconds: float) -> bytes:
    return bytes(2 * round(seconds * RATE))
