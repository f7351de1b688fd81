"""Inputs, cuts, failed answers, reloads and a second tab, mixed by a seed."""

import random

import pytest
from playwright.sync_api import expect

from spider_daily.rules.actions import parse_action
from spider_daily.rules.history import state_after
from spider_daily.rules.modes import MODES
from spider_daily.rules.positions import legal_moves
from spider_daily.rules.seeds import layout_for
from tests.browser.boards import API, Board

MODE = MODES["spider-2"]
ROUNDS, INPUTS = 4, 15
WEATHER = ("fine", "fine", "cut", "failing", "answers lost", "fickle")


class Network:
    def __init__(self, seed):
        self.weather, self._chance = "fine", random.Random(seed)

    def carry(self, route):
        weather = self._chance.choice(WEATHER[:-1]) if self.weather == "fickle" else self.weather
        if weather == "fine":
            route.continue_()
        elif weather == "failing":
            route.fulfill(status=self._chance.choice([500, 502, 503]), body="")
        else:
            if weather == "answers lost":
                route.fetch()
            route.abort()


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "ranked"), [(1, False), (2, True)])
def test_the_servers_record_is_exactly_what_was_shown(page, shared_site, seed, ranked):
    site, chance, network = shared_site("sqlite"), random.Random(seed), Network(seed)
    board, contest = Board(page, site.url), site.daily(MODE.slug)
    board.enter_daily(contest) if ranked else board.deal({"suits": 2, "seed": f"net{seed}"})
    layout = layout_for(site.seed_of(contest) if ranked else f"net{seed}", 2)
    tabs, shown = [board, board.second_tab()], []
    page.context.route(API, lambda route: network.carry(route))

    for _ in range(ROUNDS):
        for _ in range(INPUTS):
            if chance.random() < 0.3:
                network.weather = chance.choice(WEATHER)
            tab = chance.choice(tabs)
            if chance.random() < 0.12:
                tab.page.reload()
            expect(tab.page.locator("body:has(#table[data-saved]) #moves")).to_have_text(str(len(shown)))

            position = state_after(MODE, layout, map(parse_action, shown)).position
            legal = [str(move) for move in legal_moves(MODE, position)] or ["deal"]
            guess = "{}>{}:1".format(*chance.sample(range(10), 2))
            action = chance.choices([chance.choice(legal), guess, "deal", "undo", "redo"], [10, 2, 1, 3, 2])[
                0
            ]
            tab.page.evaluate("() => void (document.getElementById('toast').textContent = '')")
            (tab.drag if ">" in action else tab.type)(action)
            moves, said = tab.page.evaluate(
                "['moves', 'toast'].map((id) => document.getElementById(id).textContent)"
            )
            if int(moves) > len(shown):
                shown.append(action)
            else:
                assert said, f"{action} was neither shown nor refused"

        network.weather = "fine"
        for tab in tabs:
            tab.wait_for(len(shown))
            tab.assert_matches_server()
        assert board.recorded() == shown
    assert len(shown) > ROUNDS * INPUTS / 3
    page.context.unroute_all(behavior="ignoreErrors")
