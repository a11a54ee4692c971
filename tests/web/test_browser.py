"""The page in real Chromium. Players here go only by what the page shows them."""

import pytest
from playwright.sync_api import expect

from web.browsing import LAPTOP, PHONE, TV, hole, sees, visit
from web.serving import PATIENCE, eventually, served
from wormy.speech.tunes import TUNES
from wormy.web import access

pytestmark = pytest.mark.slow
expect.set_options(timeout=PATIENCE * 1000)

SLOW = 0.5  # the table's speed, so that no turn ends under a busy machine's hand
NOTES = """
    window.notes = [];
    OscillatorNode.prototype.start = function () { notes.push(this.frequency.value); };
    OscillatorNode.prototype.stop = () => {};
"""
LISTEN = """
    window.spoken = [];
    speechSynthesis.speak = (words) => spoken.push(words.text) && setTimeout(words.onend);
"""


@pytest.fixture
def tab(browser, table):
    with visit(browser, table.url, LAPTOP, before=LISTEN, reduced_motion="reduce") as tab:
        yield tab
        assert tab.errors == []


def seat(tab, number, part):
    return tab.locator(f'[data-seat="{number}"].seat {part}')


def test_a_double_tap_on_play_starts_one_game_with_one_robot(browser, table):
    with visit(browser, table.url, PHONE) as tab:
        tab.dblclick("#play", delay=100)
        sees(tab, status="playing", seat=1)
        expect(tab.locator(".has-robot:visible")).to_have_attribute("data-seat", "2")


def test_nobody_is_sent_for_a_grown_up_to_lay_out_virtual_cards(table, tab):
    tab.click("#choose")
    tab.check("[value=different-colors]")
    tab.click("#start")
    sees(tab, status="playing")
    eventually(lambda: tab.evaluate("spoken.at(-1)") == tab.text_content("#prompt"))
    assert "grown-up" not in tab.text_content("#words") + "".join(tab.evaluate("spoken"))


def test_no_one_tap_or_key_ends_a_game(table, tab):
    table.do("start spinner seats=1,2,3; spin blue; lift 1.1")
    sees(tab, prompt="spin", seat=2)
    for taps in (["#tidy"], ["#open-setup", "[data-do=abandon]"], ["#start"]):
        for selector in taps:
            tab.locator(selector).press("Enter")
        tab.get_by_text("Keep playing").click()
    tab.fill("[name=name2]", "de Zoë 👨‍👩‍👧")
    tab.keyboard.press("Enter")
    expect(tab.locator("#prompt")).to_contain_text("de Zoë 👨‍👩‍👧, ")
    for turn in (3, 2):  # skipped, and back
        tab.locator("#open-setup").press("Enter")
        tab.locator("[name=skip2]").press("Enter")
        sees(tab, seat=turn)
        expect(tab.locator("#setup")).to_be_hidden()
    assert table.simulation.view.worms == (7, 8, 8)


def test_the_sheet_follows_the_table_and_keeps_what_was_typed(table, tab):
    tab.click("#open-setup")
    tab.fill("[name=name1]", "Charlotte")
    tab.check("[name=who2][value=out]")
    table.do("fault power-cut")
    for button in ("#start", "[data-do=undo]"):
        expect(tab.locator(button)).to_be_disabled()
    table.do("repair")
    tab.click("#start")
    sees(tab, status="playing")
    assert table.state()["names"][0] == "Charlotte"
    assert table.state()["seats"] == [1]


def test_an_old_link_does_not_erase_a_good_token(browser, tmp_path):
    with (
        served(tmp_path, page={"names": ["wormy.example"]}) as table,
        visit(browser, f"{table.url}/#{access.read_token(tmp_path)}", PHONE) as tab,
    ):
        tab.goto(f"{table.url}/?again#cut-off")
        expect(tab.locator("#play")).to_be_visible()
        assert tab.evaluate("localStorage.token") == access.read_token(tmp_path)


def test_a_refusal_is_seen_and_heard(table, tab):
    table.do("start spinner seats=1,2")
    sees(tab, status="playing")
    seat(tab, 2, ".face").click()
    eventually(lambda: "Keep your own apple for now." in tab.evaluate("spoken"))


def test_a_table_with_no_popper_plays_its_tune_in_the_browser(browser, tmp_path):
    with (
        served(tmp_path, speed=1, fitted={"popper": "music"}) as table,
        visit(browser, table.url, LAPTOP, before=NOTES) as tab,
    ):
        tab.click("#choose")
        tab.check("[value=same-color]")
        tab.click("#start")
        sees(tab, prompt="slide")
        tab.locator("#lever").press("Enter")
        tune = [hertz for hertz, _ in TUNES["music"]]
        eventually(lambda: tab.evaluate("notes")[: len(tune)] == tune)


def test_worms_and_apples_can_be_dragged(table, tab):
    table.do("start spinner seats=1,2; spin blue")
    hole(tab, "1.1").drag_to(tab.locator("#pile"))
    sees(tab, prompt="spin", seat=2)
    table.do("spin give")
    hole(tab, "2.8").drag_to(hole(tab, "1.1"))
    expect(hole(tab, "1.1")).to_have_accessible_name("blue apple, hole 1: purple diamond worm")
    sees(tab, prompt="spin", seat=1)
    table.do("spin trade")
    seat(tab, 1, ".face").drag_to(seat(tab, 2, ".apple"))
    expect(seat(tab, 1, ".count")).to_have_text("7 to go")
    table.do("spin wild; lift 2.3; spin add")
    tab.locator('#pile [data-worm="blue"]').drag_to(hole(tab, "1.8"))
    expect(hole(tab, "1.8")).to_have_accessible_name("blue apple, hole 8: blue circle worm")


def test_a_flick_turns_the_arrow_and_a_drag_slides_the_lever(table, tab):
    table.do("start spinner seats=1,2")
    sees(tab, status="playing")
    spinner = tab.locator("#spinner")
    ends = {"source_position": {"x": 340, "y": 100}, "target_position": {"x": 110, "y": 90}}
    spinner.drag_to(spinner, **ends)
    assert eventually(lambda: table.simulation.table.arrow.degrees) < 0
    table.do("start same-color seats=1,2")
    tab.locator("#lever span").drag_to(tab.locator("#lever"))
    eventually(lambda: table.simulation.table.servo.is_popping)


def test_a_hand_holds_one_worm_so_the_next_tap_puts_the_last_away(table, tab):
    table.do("start same-color seats=1,2 worms=" + "BGOP" * 5 + "; lever")
    table.live.speed = SLOW
    for name in ("pop.1", "pop.2", "pop.3"):
        hole(tab, name).click()
        expect(hole(tab, name).locator(".whole-worm")).to_be_visible()
    eventually(lambda: table.state()["filled"][32:34] == ["pop.2", "pop.4"])
    assert table.state()["score"] == [1, 0]
    expect(seat(tab, 1, ".card.covered")).to_have_count(1)


def test_the_keyboard_alone_plays_a_turn_and_it_is_spoken(table, tab):
    for key in "21":
        tab.keyboard.press(key)
        expect(seat(tab, key, ".count")).not_to_have_text("join in")
    tab.keyboard.press("s")
    sees(tab, status="playing")
    table.do("start spinner seats=1,2; spin green")
    sees(tab, prompt="take", seat=1)
    eventually(lambda: tab.evaluate("spoken.at(-1)") == tab.text_content("#prompt"))
    hole(tab, "1.2").focus()
    tab.keyboard.press("ArrowDown")
    expect(hole(tab, "1.3")).to_be_focused()
    tab.keyboard.press("Enter")
    sees(tab, prompt="spin", seat=2)


def test_the_drawer_breaks_and_repairs(table, tab):
    table.do("start spinner seats=1,2")
    tab.click("#open-faults")
    tab.select_option("[name=kind]", "unplug")
    tab.select_option("#fault-words select", "dock2")
    tab.get_by_text("Break it").click()
    sees(tab, status="paused")
    expect(tab.locator("#broken")).to_have_text("A part is unplugged: the green stand")
    tab.click("#repair")
    sees(tab, status="playing")


def test_a_grown_up_runs_a_real_table_from_the_link(browser, tmp_path):
    name = "<img src=x> & {0}"
    with (
        served(tmp_path, virtual=False, page={"names": ["wormy.example"]}) as table,
        visit(browser, f"{table.url}/#{access.read_token(tmp_path)}", PHONE) as phone,
        visit(browser, table.url, TV) as tv,
    ):
        assert "#" not in phone.url
        tv.click("#open-setup")
        expect(tv.locator("#locked")).to_be_visible()
        expect(tv.locator("#start")).to_be_hidden()
        phone.tap("#choose")
        for choice in ("[value=different-colors]", "[name=who4][value=person]"):
            phone.check(choice)
        phone.fill("[name=name4]", name)
        phone.select_option("[name=first]", "4")
        phone.tap("#start")
        expect(tv.locator("#prompt")).to_contain_text(name)
        expect(seat(tv, 4, ".name")).to_have_text(name)
        expect(tv.locator(".mat:visible .card .shape")).to_have_count(18)
        assert tv.locator("img").count() == 0
        table.do("lift pop.9; wait 4")
        expect(tv.locator(".marked")).to_have_attribute("data-hole", "pop.9")
        for command, score in (("accept", "1 of 6"), ("abandon", "starts")):
            expect(phone.locator("#setup")).to_be_hidden()
            phone.locator("#open-setup").press("Enter")
            phone.locator(f"[data-do={command}]").press("Enter")
            if command == "abandon":
                phone.get_by_text("Yes, end it").press("Enter")
            expect(seat(tv, 4, ".count")).to_have_text(score)
        assert phone.errors == tv.errors == []


def test_it_reconnects_when_the_table_comes_back(browser, tmp_path):
    with served(tmp_path) as table:
        visiting = visit(browser, table.url, LAPTOP)
        tab = visiting.__enter__()
    try:
        expect(tab.locator("#offline")).to_be_visible()
        with served(tmp_path, page={"port": table.port}) as again:
            again.do("start same-color seats=2,4")
            sees(tab, status="playing", game="same-color")
            expect(tab.locator("#offline")).to_be_hidden()
    finally:
        visiting.__exit__(None, None, None)


def test_with_reduced_motion_nothing_moves(browser, table):
    with visit(browser, table.url, LAPTOP, reduced_motion="reduce") as tab:
        for steps in ("start spinner seats=1,2; spin blue", "start same-color seats=1,2; lever"):
            table.do(f"{steps}; wait 2")
            expect(tab.locator(".wanted:visible, #timer:visible").first).to_be_visible()
            assert tab.evaluate("document.getAnimations().length") == 0


def test_the_page_plays_the_speakers_tunes(table, tab):
    tab.evaluate(f"() => {{ {NOTES} }}")
    tab.keyboard.press("Shift+X")  # A browser allows no sound until the page has been touched.
    table.do("start spinner seats=1,2; award 1")
    eventually(lambda: tab.evaluate("notes") == [hertz for hertz, _ in TUNES["winner"]])
