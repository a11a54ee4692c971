"""Chromium, at the size of a phone or of a TV."""

import shutil
from contextlib import contextmanager

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
TV = {"viewport": {"width": 1920, "height": 1080}}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
ON_ITS_SIDE = PHONE | {"viewport": {"width": 640, "height": 360}}
SIZES = {"phone": PHONE, "side": ON_ITS_SIDE, "tv": TV}
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
STICKS_OUT = """() => [...document.querySelectorAll("dialog[open], #notice")].flatMap((box) =>
    [box, ...box.querySelectorAll(":not(svg *)")].filter((e) => e.offsetWidth).filter((e) =>
        e.getBoundingClientRect().right > Math.min(innerWidth, box.getBoundingClientRect().right)
    ).map((e) => e.outerHTML.slice(0, 80)).concat(box.scrollWidth > box.clientWidth ? box.id : []))
"""
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


@contextmanager
def visit(browser, url, screen, *, before="", **options):
    """A tab on the table. `tab.errors` gathers all that its console complains of."""
    with browser.new_context(**screen, **options) as context:
        tab = context.new_page()
        tab.errors = []
        tab.on("pageerror", lambda error: tab.errors.append(str(error)))
        tab.on("console", lambda line: line.type == "error" and tab.errors.append(line.text))
        tab.add_init_script(before)
        tab.goto(url)
        tab.wait_for_selector("#table:not([hidden])")
        yield tab


def hole(tab, name):
    return tab.locator(f'[data-hole="{name}"]')


def sees(tab, **wanted):
    from playwright.sync_api import expect

    for key, value in wanted.items():
        expect(tab.locator("body")).to_have_attribute(f"data-{key}", str(value))


def serious(tab):
    """The grave faults that axe-core finds."""
    from axe_playwright_python.sync_playwright import Axe

    found = Axe().run(tab).response["violations"]
    grave = (v for v in found if v["impact"] in ("serious", "critical"))
    return [(v["id"], [node["target"] for node in v["nodes"]]) for v in grave]
