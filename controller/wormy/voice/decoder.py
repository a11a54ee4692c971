"""Any sound file as a clip, by FFmpeg's libraries. They are large: the daemon never loads them."""

from array import array
from typing import BinaryIO

import av

from wormy.voice.pcm import FULL_SCALE, RATE, BadSound, clip_of

LONGEST_SECONDS = 15
_SILENCE = 0.002 * FULL_SCALE
_HISS = 0.04  # of the peak: what comes before the first word and after the last
_MARGIN = round(0.08 * RATE)
_SIGNATURES = (b"WAVE", b"ftyp", b"OggS", b"fLaC", b"ID3", b"AIFF", b"caff", b"#!AMR")


def decode(file: BinaryIO) -> bytes:
    """With the silence at each end cut off, and its loudest sample at full scale."""
    if not (head := file.read(12)):
        raise BadSound("it is empty")
    file.seek(0)
    try:
        samples = _samples(file)
    except (av.FFmpegError, OSError, ValueError):
        if any(signature in head for signature in _SIGNATURES):
            raise BadSound("it is damaged or cut short") from None
        raise BadSound("it is not a sound file") from None
    loudest = max(map(abs, samples), default=0)
    if loudest < _SILENCE:
        raise BadSound("it is silent")
    heard = [at for at, sample in enumerate(samples) if abs(sample) > _HISS * loudest]
    words = samples[max(0, heard[0] - _MARGIN) : heard[-1] + _MARGIN]
    return clip_of(sample / loudest for sample in words)


def _samples(file: BinaryIO) -> "array[int]":
    samples = array("h")
    resampler = av.AudioResampler("s16", "mono", RATE)

    def keep(frame: av.AudioFrame | None) -> None:
        for part in resampler.resample(frame):
            samples.frombytes(bytes(part.planes[0])[: 2 * part.samples])
        if len(samples) > LONGEST_SECONDS * RATE:
            raise BadSound(f"it is longer than {LONGEST_SECONDS} seconds")

    # A playlist may not send FFmpeg to other files, or to the network.
    options = {"protocol_whitelist": "none"}
    with av.open(file, "r", container_options=options, metadata_errors="ignore") as container:
        if not container.streams.audio:
            raise BadSound("it holds no sound")
        if container.streams.audio[0].codec_context is None:
            raise BadSound("its sound is in an encoding that FFmpeg does not know")
        for frame in container.decode(audio=0):
            keep(frame)
    keep(None)
    return samples
