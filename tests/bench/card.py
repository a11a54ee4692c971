"""Sound cards for a PC that has none. Each is run in place of aplay, with aplay's arguments."""

import fcntl
import os
import sys
import time
from pathlib import Path

BYTES_PER_SECOND = 4 * 44_100


def model(folder, arguments):
    """Takes a period at a time, as aplay does, into a buffer that plays at the real clock's pace.

    Keeps all the sound, and for each period the time at which it leaves the speaker.
    """
    sizes = dict(each.split("=") for each in arguments if "-size=" in each)
    period, buffer = (4 * int(sizes[f"--{name}-size"]) for name in ("period", "buffer"))
    ahead = buffer / BYTES_PER_SECOND
    plays_at = time.monotonic() + ahead
    with open(folder / "sound", "wb", 0) as sound, open(folder / "times", "w", 1) as times:
        while block := os.read(0, period):
            if has_run_dry := (now := time.monotonic()) > plays_at:
                plays_at = now + ahead
            print(sound.tell(), plays_at, int(has_run_dry), file=times)
            sound.write(block)
            plays_at += len(block) / BYTES_PER_SECOND
            time.sleep(max(0.0, plays_at - ahead - now))


def real(folder, arguments):
    """Becomes the real aplay, playing into a pipe that is emptied a period at a time."""
    aplay, *arguments = arguments
    reader, writer = os.pipe2(os.O_DIRECT)
    fcntl.fcntl(writer, fcntl.F_SETPIPE_SZ, 1)
    if not os.fork():
        os.close(writer)
        due = time.monotonic()
        while block := os.read(reader, 4096):
            due += len(block) / BYTES_PER_SECOND
            time.sleep(max(0.0, due - time.monotonic()))
        return
    os.dup2(writer, 1)
    (folder / "alsa.conf").write_text("pcm.default { type file; slave.pcm { type null } file 1 }")
    os.environ["ALSA_CONFIG_PATH"] = str(folder / "alsa.conf")
    os.execv(aplay, [aplay, *arguments])


if __name__ == "__main__":
    {"model": model, "real": real}[sys.argv[1]](Path(sys.argv[2]), sys.argv[3:])
