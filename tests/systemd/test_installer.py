"""The installer's decisions, on a fake root. `.ci/appliance` runs it on a real one."""

import os
import re
import shutil
import subprocess

import pytest

from support import ROOT
from wormy.config import load_config

pytestmark = pytest.mark.skipif(not shutil.which("dpkg"), reason="the installer is for Debian")

INSTALLER = ROOT / "systemd" / "install.sh"
ZERO_2, PI_3, PI_4, PI_5, PI_500 = "902120", "a02082", "c03114", "d04170", "d04190"
BOOT = "dtparam=audio=on\n[cm4]\notg_mode=1\n"
# Only these are on the PATH, so nothing that could change this computer is within reach.
REAL = "bash cat chmod cp dirname grep ln mkdir mv readlink rm sed tr"
FAKE = "apt-get dtparam getent groupadd install setpriv sync systemctl udevadm useradd usermod"
LOGGED = 'line="${0##*/} $*"; echo "$line" >>"$LOG"; [[ $line != ${FAILS:-} ]] || exit 1\n'


class Pi:
    def __init__(self, folder, revision=ZERO_2, release="bookworm", packages=()):
        self.root, self._bin, self._log = folder / "root", folder / "bin", folder / "log"
        self.boot = self.root / "boot/firmware/config.txt"
        self.config = self.root / "etc/wormy/table.toml"
        self.current = self.root / "opt/wormy/current"
        put(self.boot, BOOT)
        put(self.root / "proc/cpuinfo", f"CPU revision\t: 4\nRevision\t: {revision}\n")
        put(self.root / "etc/os-release", f"ID=debian\nVERSION_CODENAME={release}\n")
        (self.root / "run/systemd/system").mkdir(parents=True)
        for name in FAKE.split():
            script(self._bin / name, LOGGED)
        for name in REAL.split():
            (self._bin / name).symlink_to(shutil.which(name))
        script(self._bin / "id", 'echo "${USER_ID:-0}"')
        script(
            self._bin / "dpkg-query", f'[[ " {" ".join(packages)} " = *" $4 "* ]] && echo installed'
        )
        venv = 'mkdir -p "$4/bin"; for x in python wormy; do cp "${PATH}/sync" "$4/bin/$x"; done'
        script(self.root / "usr/bin/python3", LOGGED + venv)

    def install(self, *options, stdin=subprocess.DEVNULL, **environment):
        put(self._log, "")
        environment |= {"PATH": self._bin, "LOG": self._log, "WORMY_TEST_ROOT": self.root}
        result = subprocess.run(
            [INSTALLER, *options], env=environment, stdin=stdin, capture_output=True, text=True
        )
        self.ran = self._log.read_text()
        return result

    def files(self):
        return {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def script(path, text):
    put(path, f"#!/bin/bash\n{text}\n")
    path.chmod(0o755)


@pytest.fixture
def pi(tmp_path):
    return Pi(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("release", ["bookworm", "trixie"])
@pytest.mark.parametrize(
    "revision, package",
    [
        (ZERO_2, "python3-rpi.gpio"),
        (PI_3, "python3-rpi.gpio"),
        (PI_4, "python3-rpi.gpio"),
        (PI_5, "python3-rpi-lgpio"),
        (PI_500, "python3-rpi-lgpio"),
    ],
)
def test_each_board_gets_its_pin_library(tmp_path, revision, package, release):
    pi = Pi(tmp_path, revision, release)
    assert pi.install().returncode == 0
    assert [word for word in pi.ran.split() if re.match("python3-.*gpio", word)] == [package]
    assert f"{ROOT}[{'pico,pi5' if 'lgpio' in package else 'pico'}]" in pi.ran
    assert ("python3-audioop-lts" in pi.ran) == (release == "trixie")
    assert "systemctl restart wormy.service" in pi.ran


@pytest.mark.parametrize("failure", ["", "python*voice?", "setpriv*"])
def test_the_natural_voice_is_added_and_the_table_is_installed_without_it(pi, failure):
    result = pi.install(FAILS=failure)
    assert (result.returncode, "espeak-ng will speak" in result.stdout) == (0, bool(failure))
    assert f"{ROOT}[voice]" in pi.ran
    assert ("wormy voice fetch" in pi.ran) == ("python" not in failure)
    assert "systemctl restart wormy.service" in pi.ran


def test_a_pi_5_keeps_the_original_rpi_gpio_and_gets_rpi_lgpio_from_pip(tmp_path):
    pi = Pi(tmp_path, PI_5, packages=["python3-rpi.gpio"])
    assert pi.install().returncode == 0
    assert [word for word in pi.ran.split() if re.match("python3-.*gpio", word)] == [
        "python3-lgpio"
    ]
    assert f"{ROOT}[pico,pi5]" in pi.ran


def test_a_stand_in_for_rpi_gpio_is_not_removed_and_apt_is_not_run_for_nothing(tmp_path):
    packages = ["python3-rpi-lgpio", "python3-venv", "espeak-ng", "alsa-utils", "i2c-tools"]
    pi = Pi(tmp_path, PI_4, packages=packages)
    assert pi.install().returncode == 0
    assert "apt-get" not in pi.ran


@pytest.mark.parametrize(
    "system, options, environment, words",
    [
        ({"revision": ""}, [], {}, "not a Raspberry Pi"),
        ({"release": "bullseye"}, [], {}, "'bullseye'"),
        ({}, ["--dryrun"], {}, "Unknown option '--dryrun'"),
        ({}, [], {"USER_ID": "1000"}, "sudo"),
        ({}, [], {"FAILS": "apt-get update*"}, "Check the Pi's network"),
        ({}, [], {"FAILS": "python*pip*"}, "pip could not install"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(tmp_path, system, options, environment, words):
    pi = Pi(tmp_path, **system)
    before = pi.files()
    result = pi.install(*options, **environment)
    assert (result.returncode, pi.files()) == (2, before)
    assert words in result.stderr


@pytest.mark.parametrize("options", [[], ["--uninstall"]])
@pytest.mark.parametrize("is_installed", [False, True])
def test_a_dry_run_needs_no_root_and_changes_nothing(pi, is_installed, options):
    if is_installed:
        pi.install()
    before = pi.files()
    result = pi.install("--dry-run", *options, USER_ID="1000")
    assert (result.returncode, pi.files()) == (0, before)
    assert {line.split()[0] for line in pi.ran.splitlines()} <= {"getent"}
    assert "systemctl daemon-reload" in result.stdout


@pytest.mark.parametrize("answer, host", [("y", "0.0.0.0"), ("", "127.0.0.1"), ("no", "127.0.0.1")])
def test_it_offers_to_open_the_page(pi, answer, host):
    keyboard, terminal = os.openpty()
    with open(keyboard, "w") as keys, open(terminal) as stdin:
        print(answer, file=keys, flush=True)
        assert "home network? [y/N]" in pi.install(stdin=stdin).stderr
    assert load_config(pi.config).page.host == host


@pytest.mark.parametrize("options, host", [([], "127.0.0.1"), (["--open-page"], "0.0.0.0")])
def test_with_nobody_to_ask_the_page_stays_shut_unless_told(pi, options, host):
    pi.install(*options)
    assert load_config(pi.config).page.host == host


def test_boot_settings_go_to_every_board_once_and_come_out_again(pi):
    pi.boot.write_text(BOOT.rstrip())
    assert "sudo reboot" in pi.install().stdout
    assert "sudo reboot" not in pi.install().stdout
    settings = [line for line in pi.boot.read_text().splitlines() if not line.startswith("#")]
    added = ["[all]", "dtparam=i2c_arm=on", "dtparam=i2c_vc=on", "dtoverlay=max98357a,no-sdmode"]
    assert settings == BOOT.splitlines() + added
    pi.boot.write_text(pi.boot.read_text() + "gpu_mem=16\n")
    pi.install("--uninstall")
    assert pi.boot.read_text() == BOOT + "gpu_mem=16\n"


@pytest.mark.slow
@pytest.mark.parametrize("example", sorted(ROOT.glob("hardware/examples/*")), ids=lambda p: p.stem)
def test_the_bus_of_each_example_is_turned_on(pi, example):
    pi.install()
    name = {0: "i2c_vc", 1: "i2c_arm"}[load_config(example).table.i2c_bus]
    assert f"dtparam={name}=on" in pi.boot.read_text().splitlines()


def test_a_block_that_has_lost_its_end_is_left_alone(pi):
    pi.install()
    edited = pi.boot.read_text().replace("# wormy: end", "gpu_mem=16")
    pi.boot.write_text(edited)
    assert pi.install("--uninstall").returncode == 0
    assert pi.boot.read_text() == edited


def test_upgrade_and_uninstall_keep_the_config_and_the_saves(pi):
    pi.install()
    old = pi.current.resolve()
    kept = {pi.config: b"# mine", pi.root / "var/lib/wormy/games": b"saved"}
    for path, content in kept.items():
        put(path, content.decode())
    assert "never changed" in pi.install("--open-page").stdout
    assert pi.current.exists() and not old.exists()
    assert pi.install("--uninstall").returncode == 0
    assert {p: text for p, text in pi.files().items() if p.match("*wormy*/*")} == kept
    assert not [path for path in pi.files() if "wormy" in path.name]


@pytest.mark.parametrize("failing", ["python*pip*", "wormy config*"])
def test_a_failed_upgrade_leaves_the_old_version_running(pi, failing):
    pi.install()
    before = pi.files()
    assert pi.install(FAILS=failing).returncode == 2
    assert pi.files() == before
    assert "systemctl" not in pi.ran


def test_a_service_that_does_not_start_is_a_failure_unless_a_reboot_is_due(pi):
    assert pi.install(FAILS="systemctl restart*").returncode == 0
    result = pi.install(FAILS="systemctl restart*")
    assert result.returncode == 2
    assert "did not start" in result.stderr


@pytest.mark.skipif(not shutil.which("shellcheck"), reason="needs shellcheck")
def test_the_scripts_pass_shellcheck():
    scripts = [INSTALLER, ROOT / "systemd" / "wormy", *(ROOT / ".ci").iterdir()]
    result = subprocess.run(["shellcheck", *scripts], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
