"""In Chromium, what the page shows and says is true, through a game and on into the next."""

import pytest
from playwright.sync_api import expect

from web.browsing import PHONE, SIZES, hole, sees, visit
from web.serving import PATIENCE, eventually, served
from wormy.table.names import POP_HOLES

pytestmark = pytest.mark.slow
expect.set_options(timeout=PATIENCE * 1000)

SORTED = "worms=" + "BGOP" * 5
FOUR_BLUE = f"start same-color seats=1,2 {SORTED}; lever; " + "".join(
    f"lift {hole}; press 1; " for hole in POP_HOLES[:16:4]
)
STILL = 0.05  # the table's speed, at which nothing ends under a busy machine's hand
RECORD = """
    window.heard = [];
    window.WebSocket = class extends WebSocket {
        constructor(address) {
            super(address);
            this.addEventListener("message", ({ data }) => {
                heard.push(...(JSON.parse(data).state?.cues ?? []));
            });
        }
    };
"""
RESULT = """() => [...document.querySelectorAll(".count, .card, .hole, #pile b")]
    .filter((each) => each.offsetWidth)
    .map((each) => each.ariaLabel ?? each.className + each.textContent)"""


@pytest.fixture
def tab(browser, table):
    with visit(browser, table.url, PHONE, before=RECORD, reduced_motion="reduce") as tab:
        yield tab
        assert tab.errors == []


def touch(table, *gestures):
    for gesture in gestures:
        table.live.touch(gesture, lambda error: None)
        table.do("wait 0.6")


def heard(tab, key):
    return [cue["text"] for cue in tab.evaluate("heard") if cue["key"] == key]


def test_a_result_stays_and_one_press_plays_the_same_game_again(table, tab):
    table.do(f"start different-colors seats=2,4 first=4 {SORTED}; lever; lift pop.2; press 4")
    touch(table, "robots 2")
    table.do("award 4")
    sees(tab, status="won")
    expect(tab.locator(".winner .covered")).to_have_count(1)
    result = tab.evaluate(RESULT)
    table.live.speed = 200
    table.do("wait 50")
    table.live.speed = 10
    assert tab.evaluate(RESULT) == result
    tab.tap("#go")
    sees(tab, status="playing", game="different-colors", seat=4)
    expect(tab.locator(".has-robot:visible")).to_have_attribute("data-seat", "2")
    expect(tab.locator(".hole.filled:visible")).to_have_count(20)
    keys = [cue["key"] for cue in tab.evaluate("heard")]
    assert {"worms_lost", "worms_out", "to_go", "all_back", "tidy_up"}.isdisjoint(keys)


@pytest.mark.parametrize(
    ("game", "tidying"),
    [
        ("start spinner seats=1,2; spin blue; lift 1.1; award 1", "put 1.1; undock 2"),
        (FOUR_BLUE + "lift pop.17; press 1", "put pop.1; put pop.5"),
    ],
)
def test_a_scoreboard_keeps_the_result_while_the_children_tidy(browser, tmp_path, game, tidying):
    with served(tmp_path, virtual=False) as table, visit(browser, table.url, PHONE) as tab:
        table.do(game)
        sees(tab, status="won")
        result = tab.evaluate(RESULT)
        table.do(f"{tidying}; wait 1")
        tab.reload()
        sees(tab, status="won")
        assert (tab.evaluate(RESULT), tab.locator(".undocked").count()) == (result, 0)


def test_a_worm_keeps_its_color_through_a_correction(table, tab):
    table.do("start spinner seats=1,2; spin blue; lift 1.3; lift 1.1; wait 4")
    sees(tab, status="correcting")
    hole(tab, "1.1").tap()  # The blue worm has to stay out, and the green one does not stand in.
    hole(tab, "1.3").tap()
    expect(hole(tab, "1.3")).to_have_accessible_name("blue apple, hole 3: green triangle worm")
    expect(hole(tab, "1.1")).to_have_accessible_name("blue apple, hole 1: empty")


def test_in_a_race_each_finger_keeps_its_tail_and_a_robots_is_marked(table, tab):
    table.do(f"start same-color-fast seats=1,2 {SORTED}; lever; wait 1")
    sees(tab, prompt="find_fast")
    table.live.speed = STILL
    for name in ("pop.3", "pop.12"):
        hole(tab, name).tap()
        expect(hole(tab, name).locator(".whole-worm")).to_be_visible()
    table.live.touch("robots 2", lambda error: None)
    expect(tab.locator(".hole.robots .holder .green")).to_be_visible()
    expect(tab.locator(".hole.held:not(.robots)")).to_have_count(2)


def test_a_worm_in_a_wrong_hole_is_ringed_while_the_last_match_waits(table, tab):
    table.do(FOUR_BLUE + "lift pop.2; put pop.1")
    touch(table, "tap pop.17", "cards 1")
    table.do("wait 4")
    table.live.speed = 0.5
    expect(tab.locator(".marked")).to_have_attribute("data-hole", "pop.1")
    hole(tab, "pop.1").tap()
    tab.tap('.held[data-hole="pop.2"]')
    sees(tab, status="won")


def test_a_robot_leaves_the_lessons_for_the_child_and_they_speak_of_taps(table, tab):
    table.do("start spinner seats=1,2 first_time=yes; spin blue; lift 1.1; flick trade")
    table.live.touch("robots 2", lambda error: None)
    sees(tab, prompt="spin", seat=1)
    eventually(lambda: table.simulation.view.turns == 2 and table.simulation.view.turn == 1)
    assert heard(tab, "coach_trade") == []
    table.do("spin trade")
    assert eventually(lambda: heard(tab, "coach_trade")) == ["Tap the face on a friend's apple."]
    assert "basket" in heard(tab, "coach_take")[0]


def test_one_player_who_presses_play_plays_alone(table, tab):
    tab.tap('.seat [data-button="button.3"]')
    sees(tab, prompt="join_more")
    tab.tap("#play")
    sees(tab, status="playing")
    assert (table.state()["seats"], table.simulation.table.robots) == ([3], set())


def test_a_robot_gives_up_its_seat_between_games(table, tab):
    table.do("start spinner seats=1,2; award 1")
    touch(table, "robots 2")
    tab.tap(".has-robot .arcade")
    expect(tab.locator(".has-robot")).to_have_count(0)
    tab.tap("#play")
    sees(tab, status="playing")
    assert (table.state()["seats"], table.simulation.table.robots) == ([1, 2], set())


def test_undo_goes_back_past_a_robots_turn(table, tab):
    table.do(f"start same-color seats=1,2 turn=2 {SORTED}")
    touch(table, "robots 2", "lever", "tap pop.1", "cards 1")
    eventually(lambda: table.simulation.view.turns == 2)
    sees(tab, prompt="slide", seat=1)
    tab.tap("#open-setup")
    tab.locator("[data-do=undo]").press("Enter")
    expect(tab.locator(".covered")).to_have_count(0)
    expect(tab.locator("#lever.wanted")).to_be_visible()
    assert (table.state()["turn"], table.state()["turns"]) == (1, 0)


SMALL_THINGS = """() => {
    const shown = (css) => [...document.querySelectorAll(css)].filter((e) => e.checkVisibility());
    const [seat, crown] = [".winner", ".is-crown"].map((e) => shown(e)[0].getBoundingClientRect());
    const slack = crown.height / 8; // the margin within its drawing
    const style = (element, name) => getComputedStyle(element)[name];
    return {
        crowned: seat.left < crown.left && crown.right < seat.right && seat.top < crown.top + slack,
        smallest: Math.min(...shown("#table small").map((e) => parseFloat(style(e, "fontSize")))),
        colors: new Set(shown(".winner .card").map((card) => style(card, "backgroundColor"))).size,
    };
}"""


@pytest.mark.parametrize("game", ["start spinner seats=1,2,3,4; award 3", FOUR_BLUE + "award 1"])
def test_the_crown_is_in_its_seat_and_labels_and_covered_cards_can_be_made_out(table, tab, game):
    table.do(game)
    sees(tab, status="won")
    for size, screen in SIZES.items():
        tab.set_viewport_size(screen["viewport"])
        tab.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
        seen = tab.evaluate(SMALL_THINGS)
        assert (seen["crowned"], seen["smallest"] >= 12, seen["colors"] <= 1) == (True,) * 3, size
