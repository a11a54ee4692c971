"""The grown-up's sheet loses nothing, and ignores nothing without a word."""

import re

import pytest
from playwright.sync_api import expect

from web.browsing import LAPTOP, PHONE, STICKS_OUT, serious, visit
from web.serving import PATIENCE, eventually, served
from wormy.games import GAMES
from wormy.sim.physical.faults import FORMS
from wormy.speech.phrases import Phrases, languages

pytestmark = pytest.mark.slow
expect.set_options(timeout=PATIENCE * 1000)

# As WebKit does it: speech is dropped, with no event, until some is asked for inside a gesture.
IPHONE = """
    window.spoken = [];
    navigator.audioSession = { type: "auto" };
    let isAllowed = false;
    speechSynthesis.speak = (words) => {
        isAllowed ||= window.event?.isTrusted && ["touchend", "click"].includes(window.event.type);
        if (!isAllowed) return;
        spoken.push(words.text);
        setTimeout(() => (words.onstart?.(), words.onend?.()));
    };
"""


@pytest.fixture
def tab(browser, table):
    with visit(browser, table.url, PHONE, reduced_motion="reduce") as tab:
        yield tab
        assert tab.errors == []


def in_a_game(table, tab, seats="1,2"):
    table.do(f"start spinner seats={seats}")
    expect(tab.locator("body")).to_have_attribute("data-status", "playing")
    tab.click("#open-setup")


@pytest.mark.parametrize("key_or_button", ["[name=name3]", "#save"])
def test_saving_names_keeps_the_chosen_seats(table, tab, key_or_button):
    tab.click("#choose")
    for choice in ("[name=who2][value=out]", "[name=who3][value=person]", "[value=same-color]"):
        tab.check(choice)
    tab.fill("[name=name3]", "Mia")
    tab.press(key_or_button, "Enter")
    eventually(lambda: table.state()["names"][2] == "Mia")
    expect(tab.locator("#new-seats")).to_contain_text("Press Start")
    tab.keyboard.press("Escape")
    tab.click("#play")
    eventually(lambda: table.state()["status"] == "playing")
    assert (table.state()["game"], table.state()["seats"]) == ("same-color", [1, 3])


def test_typed_names_outlast_the_sheet_and_a_second_device(browser, table, tab):
    with visit(browser, table.url, LAPTOP, reduced_motion="reduce") as other:
        other.click("#open-setup")
        other.fill("[name=name2]", "Ben")
        tab.click("#open-setup")
        tab.fill("[name=name1]", " Mia  Lou ")
        tab.keyboard.press("Escape")
        expect(other.locator("[name=name1]")).to_have_value("Mia Lou")
        other.click("#start")
        eventually(lambda: table.state()["status"] == "playing")
    assert table.state()["names"] == ["Mia Lou", "Ben", "", ""]
    expect(tab.locator("[name=name2]")).to_have_value("Ben")


def test_a_long_name_is_refused_aloud_holds_up_no_other_and_breaks_no_layout(table, tab):
    tab.click("#open-setup")
    tab.fill("[name=name1]", "W" * 200)
    tab.fill("[name=name2]", "W" * 20)
    expect(tab.locator("#setup-problem")).to_contain_text("too long")
    assert tab.evaluate(STICKS_OUT) == []
    tab.keyboard.press("Escape")
    expect(tab.locator("#notice")).to_contain_text("too long")
    assert tab.evaluate(STICKS_OUT) == []
    eventually(lambda: table.state()["names"] == ["", "W" * 20, "", ""])
    tab.click("#open-setup")
    expect(tab.locator("[name=name1]")).to_have_value("W" * 200)


def test_a_change_of_seats_in_mid_game_is_answered(table, tab):
    in_a_game(table, tab)
    tab.check("[name=who3][value=person]")
    tab.click("#save")
    expect(tab.locator("#new-seats")).to_be_in_viewport()
    tab.check("[name=who2][value=robot]")
    eventually(lambda: table.simulation.table.robots == {2})
    tab.keyboard.press("Escape")
    expect(tab.locator("#notice")).to_contain_text("Seats cannot change during a game")
    assert table.state()["seats"] == [1, 2]


@pytest.mark.parametrize("leave", ["Escape", "#setup .shut", "#start"])
def test_so_is_a_turn_length_that_is_out_of_range(tab, leave):
    tab.click("#open-setup")
    tab.fill("[name=turn_seconds]", "500")
    tab.keyboard.press(leave) if leave == "Escape" else tab.press(leave, "Enter")
    expect(tab.locator("#notice")).to_contain_text("from 1 to 120")
    expect(tab.locator("[name=turn_seconds]")).to_have_value("120")


@pytest.mark.parametrize("asker", ["[data-do=abandon]", "#start"])
@pytest.mark.parametrize("meanwhile", ["award 1", "start spinner seats=1,3"])
def test_a_question_ends_with_its_game(table, tab, asker, meanwhile):
    in_a_game(table, tab)
    tab.click(asker)
    expect(tab.locator("#sure")).to_be_visible()
    table.do(meanwhile)
    expect(tab.locator("#sure")).to_be_hidden()
    table.do("wait 1")
    assert table.state()["status"] == ("won" if meanwhile == "award 1" else "playing")


@pytest.mark.parametrize("language", languages())
def test_every_game_and_every_fault_is_told_in_the_pages_language(table, tab, language):
    table.page._bridge.settings.change({"language": language})
    labels = Phrases(language).labels()
    tab.reload()
    tab.click("#open-setup")
    tab.click("#open-guide")
    told = set()
    for game in GAMES:
        tab.select_option("#guide select", game)
        steps = tab.locator("#guide li:has(.sketch svg) p").all_text_contents()
        assert len(steps) >= 5
        assert set(steps) <= set(labels.values())
        assert tab.evaluate(STICKS_OUT) == []
        told.add(tuple(steps))
    assert len(told) == len(GAMES)
    assert serious(tab) == []
    for _ in range(2):
        tab.keyboard.press("Escape")
    tab.click("#open-faults")
    assert {f"fault-{kind}" for kind in FORMS} <= labels.keys()
    for index in range(tab.locator("[name=kind] option").count()):
        tab.select_option("[name=kind]", index=index)
        options = tab.eval_on_selector_all(
            "#faults option", "all => all.map(each => [each.value, each.text])"
        )
        assert not [text for code, text in options if code == text or re.search(r"\w\.\d", text)]
    assert tab.evaluate(STICKS_OUT) == []


@pytest.mark.parametrize("virtual", [True, False])
def test_an_iphone_speaks_after_one_tap(browser, tmp_path, virtual):
    sound_is_on = "localStorage.sound = true;"
    with (
        served(tmp_path, virtual=virtual) as table,
        visit(browser, table.url, PHONE, before=IPHONE + sound_is_on) as tab,
    ):
        tab.tap("#bubble")
        table.do("start spinner seats=1,2; spin blue")
        eventually(lambda: table.state()["prompt"]["text"] in tab.evaluate("spoken"))
        assert tab.evaluate("navigator.audioSession.type") == "playback"
