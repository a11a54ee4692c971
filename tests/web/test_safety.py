import os
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from urllib.error import HTTPError

import pytest

from support import WORMY, wormy
from web.serving import PATIENCE, eventually, served
from web.sockets import PING, Client, Refused
from wormy.config import build_config, load_config
from wormy.errors import UserError
from wormy.speech.cues import Cue, Say
from wormy.storage.settings import Settings
from wormy.web import access, audience, server
from wormy.web.page import Page

CHOOSE = {"do": "choose", "game": "spinner", "seats": [1, 2]}
HOME_NETWORK = {"host": "0.0.0.0"}


def error_from(client):
    return client.until(lambda message: "error" in message)["error"]


def is_playing(message):
    return message.get("state", {}).get("status") == "playing"


def test_by_default_it_listens_on_loopback_and_needs_no_token(tmp_path, capsys):
    assert load_config().page.host == "127.0.0.1"
    with served(tmp_path) as table, Client(table.port) as client:
        client.send(CHOOSE)
        client.until(is_playing)
    assert capsys.readouterr() == ("", f"The page is at {table.url}/\n")
    assert not (tmp_path / access.TOKEN_FILE).exists()


@pytest.mark.parametrize("page", [HOME_NETWORK, {"names": ["wormy.example"]}])
def test_beyond_loopback_only_the_token_changes_the_game(tmp_path, capsys, page):
    with served(tmp_path, page=page) as table:
        token = access.read_token(tmp_path)
        for query in ("", "?token=", "?token=wrong", "?token=%C3%A9", f"?token={token}x"):
            with Client(table.port, f"/socket{query}") as client:
                assert not client.until()["about"]["may_change"]
                for message in (CHOOSE, {"do": "touch", "gesture": "lift 1.1"}):
                    client.send(message)
                    assert "wormy link" in error_from(client)
        assert (table.state()["status"], len(table.state()["filled"])) == ("lobby", 52)
        with Client(table.port, f"/socket?token={token}") as client:
            client.send(CHOOSE)
            client.until(is_playing)
    printed = capsys.readouterr().err
    assert f":{table.port}/#{token}" in printed
    assert "▀" in printed


def test_the_token_is_private_and_outlasts_a_restart(tmp_path):
    path, tokens = tmp_path / access.TOKEN_FILE, set()
    path.write_bytes(b"\xff damaged")
    for _ in range(2):
        with served(tmp_path, page=HOME_NETWORK):
            tokens.add(access.read_token(tmp_path))
    assert len(tokens) == 1
    assert None not in tokens
    assert os.name == "nt" or path.stat().st_mode & 0o777 == 0o600


def test_a_state_folder_that_cannot_be_written_still_gives_a_link(tmp_path, capsys, caplog):
    (tmp_path / "file").touch()
    with served(tmp_path / "file", page=HOME_NETWORK):
        assert "/#" in capsys.readouterr().err
    assert "only until the table restarts" in caplog.text


def test_a_service_keeps_the_token_out_of_the_journal(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "notify"))
    with served(tmp_path, page=HOME_NETWORK):
        printed = capsys.readouterr().err
    assert access.read_token(tmp_path) not in printed
    assert "wormy link" in printed


def test_link_prints_what_the_table_printed(tmp_path, capsys):
    with served(tmp_path, page=HOME_NETWORK) as table:
        printed = capsys.readouterr().err
    config = tmp_path / "table.toml"
    config.write_text(f'[page]\nhost = "0.0.0.0"\nport = {table.port}\n')
    assert wormy("link", "--config", config, "--state", tmp_path).stdout == printed
    elsewhere = wormy("link", "--config", config, "--state", tmp_path / "elsewhere")
    assert elsewhere.exit_code == 2
    assert "--state" in elsewhere.stderr


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Host": "localhost.elsewhere.example"},
        {"Host": "127.0.0.1@elsewhere.example"},
        {"Host": "192.0.2.7:8080"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(table, headers):
    for path in ("/", "/api/state"):
        with pytest.raises(HTTPError, match="403"):
            table.get(path, **headers)
    for path in ("/socket", "/api/stream"):
        with pytest.raises(Refused, match="403"):
            Client(table.port, path, **headers)


def test_the_tables_own_names_are_let_in(tmp_path):
    own = socket.gethostname().partition(".")[0] + ".local"
    with served(tmp_path, page=HOME_NETWORK | {"names": ["Wormy.example"]}) as table:
        for host in ("localhost:8080", "[::1]:8080", "wormy.example", own):
            assert table.get("/api/state", Host=host, Origin=f"http://{host}").status == 200


def test_a_message_may_be_just_as_long_as_the_limit(table):
    with Client(table.port) as client:
        client.send("x" * audience.LONGEST_MESSAGE)
        assert "not JSON" in error_from(client)
        client.send("x" * (audience.LONGEST_MESSAGE + 1))
        assert client.until_closed() == 1009


@pytest.mark.parametrize("kind", [1, PING])
def test_messages_that_come_too_fast_close_the_socket(table, monkeypatch, kind):
    monkeypatch.setattr(audience, "MESSAGES_PER_SECOND", 0)
    with Client(table.port) as client:
        for _ in range(audience.MESSAGE_BURST + 1):
            client.send("ping", kind)
        assert client.until_closed() == 1008


def test_a_real_table_takes_no_gestures(tmp_path):
    with served(tmp_path, virtual=False) as table, Client(table.port) as client:
        assert client.until()["table"] == {}
        client.touch("lift 1.1")
        assert "real table" in error_from(client)


def test_of_fifty_viewers_the_stalled_are_dropped_and_the_rest_miss_nothing(table):
    with ExitStack() as stack:
        viewers = [
            stack.enter_context(Client(table.port, "/api/stream", buffer=4096 if n < 10 else None))
            for n in range(50)
        ]
        latest = table.simulation.latest
        for number in range(30):
            cues = (Cue(Say.TO_GO, number=number + 2),) * 100
            table.page.announce(latest._replace(cues=cues))
            for viewer in viewers[10:]:
                state = viewer.until(lambda state: len(state["cues"]) == 100)
                assert str(number + 2) in state["cues"][0]["text"]
        assert [viewer.until_closed() for viewer in viewers[:10]] == [None] * 10


def test_one_viewer_too_many_is_turned_away_until_another_leaves(table, monkeypatch):
    def admitted():
        try:
            return Client(table.port)
        except Refused:
            return None

    monkeypatch.setattr(server, "MAX_VIEWERS", 1)
    with Client(table.port) as first:
        first.until()
        with pytest.raises(Refused, match="503"):
            Client(table.port, "/api/stream")
    eventually(admitted).close()


def test_a_connection_that_asks_for_nothing_is_ended_but_a_viewer_stays(table, monkeypatch):
    with Client(table.port) as viewer:
        monkeypatch.setattr(server, "REQUEST_SECONDS", 0.01)
        with socket.create_connection(("127.0.0.1", table.port), PATIENCE) as idle:
            assert idle.recv(1) == b""
        viewer.send("ping")
        viewer.until(lambda message: message == {})


def test_a_malformed_request_leaves_nothing_in_the_log(table, caplog):
    with socket.create_connection(("127.0.0.1", table.port), PATIENCE) as garbled:
        garbled.sendall(b"GET / HTTP/1.1\r\nno colon\r\n\r\n")
        assert b" 400 " in garbled.recv(100)
    assert not caplog.records


def test_a_busy_port_stops_the_mock_but_not_a_real_table(table, tmp_path, caplog):
    command = [*WORMY, "run", "--mock", "--port", str(table.port)]
    run = subprocess.run(command, capture_output=True, text=True, input="quit\n")
    assert run.returncode == 2
    assert f"port {table.port} is busy" in run.stderr
    assert "Traceback" not in run.stderr
    settings = Settings(build_config({"page": {"port": table.port}}), tmp_path)
    with closing(Page(settings, print, list)) as page:
        page.open()
        page.announce(table.simulation.latest)
    assert "plays on without its page" in caplog.text


def test_a_host_that_is_no_address_gets_a_clear_message(table, tmp_path):
    config = load_config()
    config = config.changed("page", host="1.2\0", port=0)
    with pytest.raises(UserError, match=r"Set page\.host"):
        Page(Settings(config, tmp_path), print, list).open(table.live)


def test_the_command_serves_its_page_and_stops_cleanly():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*WORMY, "run", "--mock", "--port", "0"], text=True, **pipes) as run:
        try:
            port = int(run.stderr.readline().rstrip("/\n").rpartition(":")[2])
            with Client(port) as client:
                client.send(CHOOSE)
                client.until(is_playing)
                errors = run.communicate("quit\n", PATIENCE)[1]
        finally:
            run.kill()
    assert run.returncode == 0
    assert "Traceback" not in errors


def test_aiohttp_is_not_loaded_until_the_table_is_playable(tmp_path):
    script = (
        "import sys; from pathlib import Path\n"
        "from wormy.web.page import Page; from wormy.config import build_config\n"
        "from wormy.storage.settings import Settings\n"
        "settings = Settings(build_config({'page': {'port': 0}}), Path(sys.argv[1]))\n"
        "Page(settings, print, list).open()\n"
        "print(sorted({'aiohttp', 'asyncio', 'segno'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True) == "[]\n"
