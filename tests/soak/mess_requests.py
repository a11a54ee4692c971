"""Every way of doing what the table has asked, as scenario steps, or why there is none."""

from wormy.table.names import SPACES

MOVES = ("take", "take_if", "wild", "add", "give")
FIXES = ("put_back", "take_out", "hand_back")


class Impossible(Exception):
    pass


class NoSuchColor(Impossible):
    """A foul that no sensor could prove may be the cause."""


def ways_to_obey(heard, sight, friends):
    """Empty if the words ask for nothing. `friends` are the others who are still playing."""
    seat, color = heard.seat, heard.color
    if heard.key in FIXES:
        _need({seat, heard.other}.isdisjoint(sight.lifted), "mend a lifted apple")
    if heard.key in MOVES and seat in sight.lifted:
        return [["wait 2"]]  # The table has to go on and ask for the apple.
    match heard.key:
        case "spin" | "spin_line" | "spin_weak":
            return [[f"spin {space}"] for space in SPACES]
        case "take" | "wild":
            return [[f"lift {hole}"] for hole in _worms(sight, seat, color=color)]
        case "take_if":
            holes = [hole for hole in sight.filled(seat) if sight.tail(hole) == color]
            return [[f"lift {hole}"] for hole in holes] or [[f"press {seat}"]]
        case "add" | "put_back":
            return _puts(sight, _room(sight, seat, heard.targets), color)
        case "give":
            room = [hole for friend in friends for hole in sight.empty(friend)]
            _need(room, "give to friends who have no room")
            return _moves(sight.filled(seat), room) or _puts(sight, room)
        case "trade":
            _need(friends, "trade with nobody")
            return [[f"swap {seat} {other}"] for other in friends]
        case "swap_back":
            _need(seat != heard.other, "swap an apple with itself")
            return [[f"swap {seat} {heard.other}"]]
        case "take_out":
            return [[f"lift {hole}"] for hole in _worms(sight, seat, heard.sources, color)]
        case "hand_back":
            room = _room(sight, heard.other, heard.targets)
            return _moves(_worms(sight, seat, heard.sources, color), room)
        case "seat_apple" | "spin_apple_off":
            _need(seat in sight.lifted, "seat an apple that is seated")
            return [[f"dock {seat}"]]
        case "slide" | "slide_fast" | "slide_again":
            return [["lever"]]
        case "find_color" | "find_any" | "find_next" | "find_last" | "find_fast":
            return [_look_at(hole, sight, color) for hole in sight.filled()] or [["wait turn"]]
        case "pop_back" | "no_match":
            return _puts(sight, _room(sight, None, heard.targets), color)
        case "wrong_hole":
            return _moves(_worms(sight, None, heard.sources), _room(sight, None, heard.targets))
        case "confirm":
            return [[f"press {seat}"], _puts(sight, sight.empty())[0]]
        case "extra_worm":
            return _puts(sight, sight.empty())
        case "show_tail":
            return [["show"], _puts(sight, sight.empty())[0]]
        case "claim":
            return [["press go"], ["lever"]]
        case "time_up" | "wait" | "part_missing":
            return [["wait 2"]]
    return []


def _need(condition, otherwise):
    if not condition:
        raise Impossible(otherwise)


def _worms(sight, seat, named=None, color=None):
    holes = [hole for hole in sight.filled(seat) if named is None or hole in named]
    _need(holes, "take from an empty hole")
    if right := [hole for hole in holes if color is None or sight.tail(hole) == color]:
        return right
    raise NoSuchColor("take out a color that is not there")


def _room(sight, seat, named):
    holes = [hole for hole in sight.empty(seat) if hole in named]
    _need(holes, "put into a full hole")
    return holes


def _puts(sight, holes, color=None):
    _need(sight.loose, "put back a worm when none is out")
    if color and color not in sight.loose:
        raise NoSuchColor("put back a color that is not out")
    colors = [color] if color else sorted(set(sight.loose))
    return [[f"put {hole} {each}"] for hole in holes for each in colors]


def _moves(sources, targets):
    return [[f"lift {source}", f"put {target}"] for source in sources for target in targets]


def _look_at(hole, sight, wanted):
    """The worm is kept only if it is the color that the table named."""
    return [f"lift {hole}"] + [f"put {hole}"] * (sight.tail(hole) != wanted)
