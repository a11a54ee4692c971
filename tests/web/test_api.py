import json
import re
from urllib.error import HTTPError

import pytest

from support import ROOT, SORTED_TAILS
from web.serving import eventually, served
from web.sockets import Client
from wormy.speech.phrases import Phrases
from wormy.table.names import PICTURES
from wormy.web.document import STATIC


def state_once(table, wanted):
    return eventually(lambda: wanted(state := table.state()) and state)


def test_the_state_follows_a_spinner_game(table):
    table.do("start spinner seats=1,3 first=3; spin green; lift 3.4")
    state = state_once(table, lambda state: state["worms"] == [8, 7])
    assert (state["game"], state["seats"], state["first"]) == ("spinner", [1, 3], 3)
    assert (state["turn"], state["space"]) == (1, "green")
    assert "3.4" not in state["filled"]
    assert state["colors"]["3.3"] == ["green"]
    assert state["prompt"]["text"] == Phrases().text(table.simulation.view.prompt)


def test_a_correction_names_its_holes(table):
    table.do("start same-color seats=1,2; lift pop.7; wait 4")
    state = state_once(table, lambda state: state["status"] == "correcting")
    assert state["prompt"]["holes"] == ["pop.7"]


def test_the_stream_starts_with_the_state_and_then_tells_each_cue(table):
    table.do("start same-color seats=1,2")
    state = state_once(table, lambda state: state["status"] == "playing")
    with Client(table.port, "/api/stream") as stream:
        assert stream.until() == state
        table.do("lever; lift pop.1; press 1")
        kept = stream.until(lambda state: any(cue["key"] == "kept" for cue in state["cues"]))
    assert kept["kept"] == [{"hole": "pop.1", "seat": 1}]
    assert 0 < kept["timer"]["left"] < 120


def test_the_stream_takes_no_commands(table):
    table.do("start spinner seats=1,2")
    with Client(table.port, "/api/stream") as stream:
        stream.send({"do": "abandon"})
        table.do("spin blue")
        assert stream.until(lambda state: state["space"] == "blue")["status"] == "playing"


def test_nothing_public_depends_on_a_tail_even_one_that_the_reader_saw(tmp_path):
    def heard(tails):
        with served(tmp_path) as table:
            table.do(f"start different-colors seats=1,2 reader=yes worms={tails}")
            state_once(table, lambda state: state["status"] == "playing")
            with Client(table.port, "/api/stream") as stream:
                states = [stream.until()]
                table.do("lever; lift pop.1; show; put pop.1; lift pop.20; show; lift pop.6")
                while len(states[-1]["filled"]) > 50:
                    states.append(stream.until())
            return {json.dumps(state | {"timer": None}) for state in (*states, table.state())}

    assert heard(SORTED_TAILS) == heard(SORTED_TAILS[::-1])


def test_the_manual_lists_every_key(table):
    manual = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| `([a-z]+)` \|", manual, re.MULTILINE)) == set(table.state())


def test_every_file_that_the_page_names_is_served_and_none_comes_from_elsewhere(table):
    sources = [*STATIC.glob("*.js"), *STATIC.glob("*.css"), STATIC / "index.html"]
    text = "".join(path.read_text(encoding="utf-8") for path in sources)
    named = re.findall(r'(?:"static/|"\./(?:static/)?|url\()([\w/]+\.\w+)', text)
    for name in {*named, *(f"pictures/{picture}.svg" for picture in PICTURES)}:
        assert table.get(f"/static/{name}").read() == (STATIC / name).read_bytes()
    assert "layout.css" in named


@pytest.mark.parametrize("path", ["/", "/api/state", "/static/main.js", "/static/art.svg"])
def test_every_answer_has_the_safety_headers(table, path):
    headers = table.get(path).headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"


@pytest.mark.parametrize("path", ["/nothing", "/static/", "/static/../server.py"])
def test_any_other_path_is_refused(table, path):
    with pytest.raises(HTTPError, match=r"40[34]"):
        table.get(path)
