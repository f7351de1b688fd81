"""A short game in Firefox and in WebKit. Selenium drives the system's own builds, which Playwright cannot."""

import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By

from spider_daily.rules.actions import Move, parse_action
from tests.browser.boards import CALL, DRAWN
from tests.support.deals import EASY, EASY_WIN
from tests.support.servers import eventually

pytestmark = pytest.mark.slow

BEGUN = len(EASY_WIN) - 14
_NO_CALLING_HOME = {
    "network.dns.forceResolve": "127.0.0.1",
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "toolkit.telemetry.enabled": False,
    "services.settings.server": "data:,",
    "dom.push.connection.enabled": False,
}
_NOTE_FAULTS = """window.faults = [];
for (const type of ['error', 'unhandledrejection', 'securitypolicyviolation']) {
  addEventListener(type, (event) => faults.push(String(event.message ?? event.reason ?? event.blockedURI)));
}"""


@contextmanager
def firefox(_):
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not program or not driver:
        pytest.skip("This needs Firefox and geckodriver on PATH.")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    for name, value in _NO_CALLING_HOME.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield browser


@contextmanager
def webkit(monkeypatch):
    program = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if not (program and (driver := shutil.which("WebKitWebDriver")) and shutil.which("Xvfb")):
        pytest.skip("This needs WebKit and a screen for it: `apt install webkit2gtk-driver xvfb`.")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(program)
    options.add_argument("--automation")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            monkeypatch.setenv("DISPLAY", f":{screen.stdout.readline().strip()}")
            with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver)) as browser:
                yield browser
        finally:
            screen.terminate()


@pytest.fixture(params=[firefox, webkit])
def other(request, monkeypatch):
    for name in "SE_OFFLINE", "SE_AVOID_STATS":
        monkeypatch.setenv(name, "true")
    with request.param(monkeypatch) as browser:
        browser.set_window_size(1100, 800)
        yield browser


def test_a_game_is_dragged_undone_reloaded_and_won(other, live_server):
    def run(function, *arguments):
        return other.execute_script(f"return ({function})(arguments[0])", *arguments)

    def call(method, path, body=None):
        return run(CALL, [method, path, body])

    def shown():
        faces = [[card["face"] for card in column["cards"]] for column in run(DRAWN)]
        return [{"hidden": pile.count(None), "cards": [face for face in pile if face]} for pile in faces]

    def wait_for(moves):
        saved = "() => document.querySelector('body:has([data-saved=true]) #moves')?.textContent"
        eventually(lambda: run(saved) == str(moves))
        columns = call("GET", path)["columns"]
        eventually(lambda: run("() => !document.getAnimations().length") and shown() == columns)

    def play(action):
        if not isinstance(move := parse_action(action), Move):
            return ActionChains(other).send_keys(action[0]).perform()
        source, target = run(DRAWN)[move.source], run(DRAWN)[move.target]
        hand = ActionChains(other, duration=30)
        pointer = hand.w3c_actions.pointer_action
        pointer.move_to_location(source["x"], source["cards"][-move.count]["y"] + 6).pointer_down()
        pointer.move_to_location(target["x"], target["y"] + 60).pointer_up()
        return hand.perform()

    other.get(f"{live_server.url}/rules")
    call("POST", "/session/guest")
    path = f"/games/{call('POST', '/games', EASY | {'actions': EASY_WIN[:BEGUN]})['id']}"
    actions, moves = [EASY_WIN[BEGUN], "undo", "redo", *EASY_WIN[BEGUN + 1 :]], BEGUN
    for part in actions[:2], actions[2:]:
        other.get(live_server.url + path)
        other.execute_script(_NOTE_FAULTS)
        for action in part:
            wait_for(moves)
            play(action)
            moves += 1
        eventually(lambda moves=moves: call("GET", path)["moves"] == moves)
        assert run("() => faults") == []

    eventually(lambda: other.find_element(By.ID, "ending-title").text == "You won!")
    assert call("GET", f"{path}/record")["actions"][BEGUN:] == actions
    eventually(lambda: run("async () => Boolean((await navigator.serviceWorker.getRegistration())?.active)"))
