"""Every setting, with its default, its limits and the line that explains it."""

from collections.abc import Mapping
from dataclasses import Field, dataclass, field, fields, is_dataclass
from typing import Any, NamedTuple, TypeVar

from wormy.config.chips import CHIPS, DEFAULT_EXPANDER, EXPANDERS
from wormy.errors import UserError
from wormy.names import BIT, INPUTS, SEATS
from wormy.rules.games import GAMES

GPIO = "gpio"  # stands in for a part's name on the Pi's own pins
LEAST_US, MAX_US = 500, 2400  # of the servo's pulse
LONGEST_HOP_MS = 250

T = TypeVar("T")


def setting(default: T, about: str, **limits: Any) -> T:
    """Limits: `within=(low, high)`, `choices`, and for a list `of` (its type) and `length`."""
    return field(default=default, metadata={"about": about, **limits})


@dataclass(frozen=True)
class TableSettings:
    docks: tuple[int, ...] = setting(SEATS, "the docks that are built", of=int, within=(1, 4))
    spinner: str = setting("ring", "what reads a spin", choices=("ring", "angle", "button", "none"))
    popper: str = setting("gpio", "what times a turn", choices=("gpio", "serial", "music", "none"))
    reader: bool = setting(False, "whether the tail reader is fitted")
    expander: str = setting(
        DEFAULT_EXPANDER, "unless a part names its own chip", choices=tuple(EXPANDERS)
    )
    i2c_bus: int = setting(1, "the N of /dev/i2c-N", within=(0, 99))

    @property
    def has_arrow(self) -> bool:
        return self.spinner in ("ring", "angle")


@dataclass(frozen=True)
class GameSettings:
    first_offered: str = setting("spinner", "the game offered at power-on", choices=tuple(GAMES))
    turn_seconds: float = setting(15.0, "how long the apple pops", within=(1, 120))
    extra_seconds: tuple[float, ...] = setting(
        (0.0, 0.0, 0.0, 0.0), "more time for seats 1 to 4", of=float, length=4, within=(0, 60)
    )
    correction_seconds: float = setting(3.0, "how long a wrong position may stand", within=(1, 60))
    min_spin_turns: float = setting(1.0, "a shorter spin is spun again", within=(0.25, 5))
    any_order: bool = setting(False, "apples may be filled without regard to the rims")
    show_tails: bool = setting(False, "a worm scores only once the reader has seen it match")
    reminder_seconds: float = setting(30.0, "silence before the one reminder", within=(5, 3600))

    def seconds_for(self, seat: int | None) -> float:
        return self.turn_seconds + (self.extra_seconds[seat - 1] if seat else 0.0)


@dataclass(frozen=True)
class SensingSettings:
    settle_ms: int = setting(35, "how long a reed must hold still", within=(32, 200))
    hop_ms: int = setting(80, "the longest that a hop may open a reed", within=(20, LONGEST_HOP_MS))
    invert: tuple[str, ...] = setting(
        (), 'inputs that are wired normally closed, such as "lever"', of=str, choices=INPUTS
    )


@dataclass(frozen=True)
class ServoSettings:
    rest_us: int = setting(1000, "the pulse that parks the servo", within=(LEAST_US, MAX_US))
    strike_us: int = setting(
        2000, "the pulse at the far end of a stroke", within=(LEAST_US, MAX_US)
    )


@dataclass(frozen=True)
class PicoSettings:
    port: str = setting("auto", 'a path, or "auto" to find it by its USB id')


@dataclass(frozen=True)
class SpinnerSettings:
    zero_degrees: float = setting(0.0, "the angle sensor at the middle of blue", within=(0, 360))
    clockwise: bool = setting(True, "whether its angle rises as the arrow turns clockwise")


def _tail(color: str, shares: tuple[float, ...]) -> tuple[float, ...]:
    about = f"the red, green and blue shares of the {color} tail"
    return setting(shares, about, of=float, length=3, within=(0, 1))


@dataclass(frozen=True)
class ReaderSettings:
    blue: tuple[float, ...] = _tail("blue", (0.16, 0.32, 0.52))
    green: tuple[float, ...] = _tail("green", (0.23, 0.53, 0.24))
    orange: tuple[float, ...] = _tail("orange", (0.58, 0.27, 0.15))
    purple: tuple[float, ...] = _tail("purple", (0.35, 0.25, 0.40))


@dataclass(frozen=True)
class VoiceSettings:
    enabled: bool = setting(True, "whether the table speaks")
    language: str = setting("en", "which file of phrases")
    volume: int = setting(80, "percent", within=(0, 100))
    recordings: str = setting("", "a folder of recordings that replace phrases")
    device: str = setting("default", "the ALSA device")


@dataclass(frozen=True)
class PageSettings:
    enabled: bool = setting(True, "whether the page is served")
    host: str = setting("127.0.0.1", 'the address to listen on; "0.0.0.0" is the home network')
    port: int = setting(8080, "0 picks a free one", within=(0, 65535))
    names: tuple[str, ...] = setting((), "more host names that browsers may use", of=str)


class Part(NamedTuple):
    """A chip on the I2C bus."""

    chip: str
    address: int

    @property
    def label(self) -> str:
        return f"{self.chip.upper()} at {self.address:#04x}"

    @property
    def jumpers(self) -> dict[str, bool]:
        """Which of an expander's address pins are high."""
        return {f"A{bit}": bool(self.address >> bit & 1) for bit in range(3)}

    @property
    def is_expander(self) -> bool:
        return self.chip in EXPANDERS

    @property
    def straps(self) -> dict[str, bool]:
        """Each pin that must be tied to a rail, and whether to the high one."""
        return {**(self.jumpers if self.is_expander else {}), **CHIPS[self.chip].straps}

    def marking(self, pin: int) -> str:
        """An expander's pin, as its datasheet calls it."""
        return f"{CHIPS[self.chip].ports[pin // 8]}{pin % 8}"


class Pin(NamedTuple):
    part: str
    number: int

    def __str__(self) -> str:
        return f"GPIO{self.number}" if self.part == GPIO else f"{self.part}:{self.number}"


@dataclass(frozen=True)
class Config:
    table: TableSettings
    game: GameSettings
    sensing: SensingSettings
    servo: ServoSettings
    pico: PicoSettings
    spinner: SpinnerSettings
    reader: ReaderSettings
    voice: VoiceSettings
    page: PageSettings
    parts: Mapping[str, Part]  # only those in use
    pins: Mapping[str, Pin]  # every input and output that this table has, by name
    folder: str = field(default="", compare=False)  # of its file; a family's languages are there

    @property
    def seats(self) -> tuple[int, ...]:
        return tuple(seat for seat in SEATS if f"button.{seat}" in self.pins)

    @property
    def games(self) -> tuple[str, ...]:
        seats = len(self.seats)
        spins = self.table.spinner != "none" and len(self.table.docks) >= (1 if seats == 1 else 2)
        return tuple(
            name
            for name, game in GAMES.items()
            if (spins if game.spins else self.table.popper != "none")
            and seats >= game.fewest_players
        )

    def require_a_game(self) -> None:
        if not self.games:
            raise UserError(
                "this table is not built for any game yet: it needs a dock and a spinner, or "
                "the popping apple and a button. `wormy selftest` checks the parts that it has."
            )

    def parts_with(self, inputs: int) -> set[str]:
        return {pin.part for name, pin in self.pins.items() if BIT.get(name, 0) & inputs}


SECTIONS: dict[str, Any] = {f.name: f.type for f in fields(Config) if is_dataclass(f.type)}
SECTION_NAMES = tuple(each.name for each in fields(Config))
FIELDS: dict[tuple[str, ...], Field[Any]] = {
    (name, each.name): each for name, section in SECTIONS.items() for each in fields(section)
}
