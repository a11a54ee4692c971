"""The virtual runner leaves out scans that could find nothing, and nobody can tell."""

from contextlib import closing

import pytest

from support import SCENARIOS
from wormy.config.chips import EXPANDERS
from wormy.daemon.loop import Daemon
from wormy.sim.scenarios.runner import run_text
from wormy.sim.simulation import Simulation

FAULTS = [
    "reset dock1", "reset pop1", "unplug pop2", "unplug dock2", "unplug reader", "reset reader",
    "unplug pico", "reset pico", "noise 0.3", "glitch 0.1", "bus-lock", "chatter pop.3",
    "stuck-open pop.4", "wrong-chip pop1", "wrong-address pop2", "power-cut",
    "bus-lock zeros", "bus-short scl", "wrong-chip pop1 pcf8575",
]  # fmt: skip


def history(text, seed, skip_scans):
    """Every update with its exact time, and where the run ended."""
    updates = []
    with closing(Simulation(seed, skip_scans=skip_scans)) as simulation:
        simulation.listeners.append(updates.append)
        outcome = run_text(text, "game", simulation)
        assert outcome.error is None
        return updates, outcome.values, simulation.clock.now


def assert_no_difference(text, seed=0):
    assert history(text, seed, True) == history(text, seed, False)


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(SCENARIOS.glob("*.txt")), ids=lambda path: path.stem)
def test_a_scenario_file_says_the_same_at_the_same_times(path):
    assert_no_difference(path.read_text())


@pytest.mark.slow
@pytest.mark.parametrize("expander", [name for name in EXPANDERS if EXPANDERS[name].module == name])
@pytest.mark.parametrize("fault", FAULTS)
def test_so_does_a_turn_with_a_fault(fault, expander):
    reader = "yes" if "reader" in fault else "no"
    steps = (
        f"start same-color seats=1,2 turn=1 popper=serial reader={reader} expander={expander};"
        f"lever;fault {fault};lift pop.1;wait 1;repair;wait 1;put pop.1;fault {fault};wait 1"
    )
    assert_no_difference(steps.replace(";", "\n"), seed=len(fault))


@pytest.mark.parametrize("spinner", ["ring", "angle"])
def test_so_do_a_lobby_and_quick_hands(spinner):
    steps = (
        f"power-on spinner={spinner};press 1;wait 1.3;pace 0.07;press 2;wait 1;spin blue;"
        "bump 0.2 1 2;lift 1.5;wait 4;put 1.5;undo"
    )
    assert_no_difference(steps.replace(";", "\n"))


@pytest.mark.parametrize("seed", range(4))
def test_so_do_noisy_sensors(seed):
    steps = (
        "start spinner seats=1,2 spinner=angle reader=yes;wait 0.4;spin wild;lift 1.1;"
        "show;wait 0.5;spin line;wait 1;fault no-magnet;wait 1;repair;spin blue;"
        "fault reset reader;wait 0.7;lift 2.1;show;wait 1"
    )
    assert_no_difference(steps.replace(";", "\n"), seed)


@pytest.mark.parametrize("parts", ["", "spinner=angle reader=yes"])
def test_most_scans_of_a_quiet_table_are_left_out_unless_that_is_turned_off(parts, monkeypatch):
    scans, tick = [], Daemon.tick
    monkeypatch.setattr(Daemon, "tick", lambda daemon: scans.append(1) or tick(daemon))
    history(f"start spinner seats=1,2 {parts}\nwait 10", 0, True)
    skipping = len(scans)
    history(f"start spinner seats=1,2 {parts}\nwait 10", 0, False)
    assert skipping < 200 < 1000 < len(scans) - skipping
