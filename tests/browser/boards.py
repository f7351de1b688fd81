"""Playing the board as a person does: by where cards are drawn, with a mouse, a finger or keys."""

import json
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from playwright.sync_api import Locator, Page, expect

from spider_daily.rules.actions import Move, parse_action
from spider_daily.rules.cards import deck
from spider_daily.rules.layouts import OPENING_HEIGHTS

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
SIDEWAYS = {**PHONE, "viewport": {"width": 740, "height": 360}}
DOUBLE_TAP_MS = 500
LESSON = ["1>3:1", "0>2:3", "2>4:1", "1>3:1", "deal", "3>1:4"]
"""The moves that the first lesson asks for."""
API = "**/api/v1/**"
USEFUL = "#games a, .card:not(.down), dialog[open] .button, #task-choices .button"
"""The offline page, a table with cards, or words with a way on."""

DRAWN = """() => {
  const cards = [...document.querySelectorAll('.card:not([hidden])')].map((node) => {
    const {x, y, width, height} = node.getBoundingClientRect();
    return {x, y, width, height, face: node.dataset.card || null, layer: Number(node.style.zIndex)};
  });
  return [...document.querySelectorAll('.column:not([hidden])')].map((node) => {
    const {x, y, width, bottom} = node.getBoundingClientRect();
    const own = cards.filter((card) => Math.abs(card.x - x) < 5 && card.y < bottom);
    return {x: x + width / 2, y, cards: own.sort((a, b) => a.layer - b.layer)};
  });
}"""

_IN_FLIGHT = "document.getAnimations().some((each) => each.transitionProperty === 'translate')"

_SAVED_MOVES = """async () => {
  const table = document.getElementById('table'), deadline = Date.now() + 30_000;
  while (table.dataset.saved !== 'true' && Date.now() < deadline) await new Promise((go) => setTimeout(go, 2));
  return table.dataset.saved === 'true' && document.getElementById('moves').textContent;
}"""

_SINCE_LAST_DEAL = """async (ms) => {
  while (performance.now() < (window.dealtAt ?? -ms) + ms) await new Promise((go) => setTimeout(go, 20));
  addEventListener('click', () => (window.dealtAt = performance.now()), {once: true});
}"""

CALL = """async ([method, path, body]) => {
  const headers = {'Content-Type': 'application/json'};
  const response = await fetch(`/api/v1${path}`, {method, headers, body: body && JSON.stringify(body)});
  return response.json();
}"""


def showing(tops: str, suits: int = 4, stock_end: str = "") -> dict[str, Any]:
    """A deal with these ten cards face up, and these last in the stock."""
    rest = deck("SHDC"[:suits])
    for card in f"{tops} {stock_end}".split():
        rest.remove(card)
    columns = [
        [*(rest.pop() for _ in range(height - 1)), top]
        for height, top in zip(OPENING_HEIGHTS, tops.split(), strict=True)
    ]
    return {"suits": suits, "layout": {"columns": columns, "stock": rest + stock_end.split()}}


def case(name: str) -> tuple[dict[str, Any], list[str]]:
    """A deal and its actions, from a record in `cases`."""
    record = json.loads((Path(__file__).with_name("cases") / f"{name}.json").read_text())
    return record, record.pop("actions")


DEAL = showing("6H 7S 7H KS 5H 2C AD JD 9C 4S")
# After five deals only even ranks are within reach, so nothing can move.
DEAD_END = showing("3S 4S 5S 6S 7S 8S 9S TS JS QS", 1, "2S 4S 6S 8S TS " * 4)


class Board:
    def __init__(self, page: Page, url: str, pause_ms: int = 0) -> None:
        """`pause_ms` follows each press, release and movement, to play at a person's pace."""
        self.page = page
        self.url = url
        self._pause_ms = pause_ms

    def call(self, method: str, path: str, body: object = None) -> Any:
        """The API, as this browser's player."""
        return self.page.evaluate(CALL, [method, path, body])

    def sign_in(self) -> None:
        self.page.goto(f"{self.url}/healthz")
        self.call("POST", "/session/guest")

    def deal(self, body: dict[str, Any], actions: Iterable[str] = ()) -> "Board":
        self.sign_in()
        played = list(actions)
        game = self.call("POST", "/games", body | ({"actions": played} if played else {}))
        assert "id" in game, game
        self.page.goto(f"{self.url}/games/{game['id']}")
        self.wait_for(len(played))
        return self

    def enter_daily(self, contest_id: str) -> "Board":
        self.sign_in()
        game = self.call("POST", f"/contests/{contest_id}/games")
        self.page.goto(f"{self.url}/games/{game['id']}")
        self.wait_for(0)
        return self

    def second_tab(self) -> "Board":
        second = Board(self.page.context.new_page(), self.url)
        second.page.goto(self.page.url)
        second.wait_for(int(self.page.locator("#moves").inner_text()))
        return second

    @property
    def game_id(self) -> str:
        return self.page.url.split("/games/")[1].split("/")[0]

    def game(self) -> Any:
        return self.call("GET", f"/games/{self.game_id}")

    def recorded(self) -> list[str]:
        """The actions that the server has."""
        frames = self.call("GET", f"/games/{self.game_id}/replay")["frames"]
        return [frame["action"] for frame in frames[1:]]

    @property
    def toast(self) -> Locator:
        return self.page.locator("#toast")

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def from_menu(self, name: str) -> None:
        self.button("Menu").click()
        self.page.locator("#menu").get_by_text(name, exact=True).click()
        if name == "Resign":
            # An answer on the same spot would be taken for a double click.
            self.page.wait_for_timeout(DOUBLE_TAP_MS)

    def set_option(self, name: str) -> None:
        self.from_menu("Options")
        self.page.locator("#options").get_by_text(name).click()
        self.page.locator("#options .close").click()

    def wait_for(self, moves: int) -> None:
        """Until this many moves are shown, and the server has answered them all."""
        saved = self.page.locator("body:has(#table[data-saved=true]) #moves")
        expect(saved).to_have_text(str(moves))

    def drawn(self) -> Any:
        return self.page.evaluate(DRAWN)

    def columns(self) -> list[dict[str, Any]]:
        """What is on the screen, in the API's shape."""
        faces = [[card["face"] for card in column["cards"]] for column in self.drawn()]
        return [{"hidden": pile.count(None), "cards": [face for face in pile if face]} for pile in faces]

    def wait_until_still(self) -> Any:
        """Until no card is in flight or waiting to leave. Returns the server's columns."""
        expected, deadline = self.game()["columns"], time.monotonic() + 30
        while time.monotonic() < deadline and (self.page.evaluate(_IN_FLIGHT) or self.columns() != expected):
            self.page.evaluate("new Promise(requestAnimationFrame)")
        return expected

    def assert_matches_server(self) -> None:
        expected = self.wait_until_still()
        assert self.columns() == expected

    def point(self, column: int, count: int = 1) -> tuple[float, float]:
        """On the strip of the card `count` from the top, or in an empty column's place."""
        drawn = self.drawn()[column]
        return drawn["x"], drawn["cards"][-count]["y"] + 6 if drawn["cards"] else drawn["y"] + 50

    def drag(self, action: str) -> None:
        move = parse_action(action)
        if not isinstance(move, Move):
            self._control(action).click()
            return
        start, end = self.point(move.source, move.count), self.point(move.target)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self._pause()
        self.page.mouse.move(*end)
        self._pause()
        self.page.mouse.up()

    def touch(self, *strokes: list[tuple[float, float]], apart_ms: int = 0) -> None:
        """A finger along each list of points. The events carry their own times, however slow the machine."""
        session, began = self.page.context.new_cdp_session(self.page), time.time()
        for number, (first, *rest) in enumerate(strokes):
            for kind, points in ("Start", [first]), *(("Move", [point]) for point in rest), ("End", []):
                event = {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": y} for x, y in points]}
                session.send(
                    "Input.dispatchTouchEvent", event | {"timestamp": began + number * apart_ms / 1000}
                )

    def tap(self, action: str) -> None:
        """Needs the option "Select, then place"."""
        move = parse_action(action)
        if not isinstance(move, Move):
            self._control(action).tap()
            return
        self.page.touchscreen.tap(*self.point(move.source, move.count))
        self._pause()
        self.page.touchscreen.tap(*self.point(move.target))

    def type(self, action: str) -> None:
        move = parse_action(action)
        if not isinstance(move, Move):
            self.page.keyboard.press(action[0])
            return
        self.page.keyboard.press(str((move.source + 1) % 10))
        self._pause()
        if self.page.locator(".column").nth(move.target).get_attribute("aria-label").endswith("empty"):
            for _ in range(self.page.locator(".picked").count() - move.count):
                self.page.keyboard.press("ArrowDown")
                self._pause()
        self.page.keyboard.press(str((move.target + 1) % 10))

    def play(self, actions: Iterable[str], by: Callable[[str], None]) -> None:
        first = int(self.page.locator("#moves").inner_text()) + 1
        for moves, action in enumerate(actions, first):
            by(action)
            assert self.page.evaluate(_SAVED_MOVES) == str(moves), action

    def _control(self, action: str) -> Locator:
        if action != "deal":
            return self.page.locator(f".tools [data-command={action}]")
        # Any sooner, and the board would rightly take it for the second half of a double tap.
        self.page.evaluate(_SINCE_LAST_DEAL, DOUBLE_TAP_MS)
        return self.page.locator(".stock")

    def _pause(self) -> None:
        if self._pause_ms:
            self.page.wait_for_timeout(self._pause_ms)
