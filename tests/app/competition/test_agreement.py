"""After any mix of playing, branching, merging, striking and deleting, every figure tells the same story."""

import random
from collections import Counter

import pytest

from app.core.clock import MINUTE
from app.manage.accounts import lifecycle
from tests.support.visitors import Visitor


class Club:
    def __init__(self, site, seed):
        self.site, self.chance = site, random.Random(seed)
        self.accounts = [Visitor(site).register().add_password() for _ in range(2)]
        self.guests = [Visitor(site).register() for _ in range(2)]
        self.contests = [site.daily()]

    @property
    def everyone(self):
        return self.accounts + self.guests

    def step(self):
        self.site.now += MINUTE
        acts = [self.enter, self.free_game, self.branch, self.merge, self.strike, self.delete, self.next_day]
        self.chance.choices(acts, [12, 2, 2, 4, 2, 0.5, 2])[0](self.chance.choice(self.everyone))

    def enter(self, player):
        self.play(player, player.send("POST", f"/contests/{self.site.daily()}/games").json())

    def free_game(self, player):
        self.play(player, player.deal(suits=1, seed=self.site.seed_of(self.site.daily())))

    def branch(self, player):
        if games := [game for game in player.get("/games")["games"] if not game["secret"]]:
            game = self.chance.choice(games)
            self.play(
                player, player.post(f"/games/{game['id']}/branch", {"moves": min(game["moves"], 1)}, 201)
            )

    def play(self, player, game):
        win = self.site.solution_of(self.site.daily())
        plans = [win, ["deal", "undo", *win], win[:30], []]
        if not game["moves"] and (plan := self.chance.choice(plans)):
            game = player.play_all(game, plan)
        if game["status"] == "playing" and self.chance.random() < 0.6:
            player.play(game, "resign")

    def merge(self, _):
        guest = self.guests.pop(self.chance.randrange(2))
        guest.sign_in_as(self.chance.choice(self.accounts))
        self.guests.append(Visitor(self.site).register())

    def strike(self, player):
        ranked = [
            game
            for game in player.get("/games")["games"]
            if game["ranked"] and game["status"] in ("won", "resigned")
        ]
        if ranked:
            with self.site.database(writing=True) as connection:
                lifecycle.set_struck(
                    connection, self.chance.choice(ranked)["id"], struck=self.chance.random() < 0.7
                )

    def delete(self, player):
        group = self.accounts if player in self.accounts else self.guests
        player.post("/me/delete", {"password": "eight legs good"}, 204)
        fresh = Visitor(self.site).register()
        group[group.index(player)] = fresh.add_password() if group is self.accounts else fresh

    def next_day(self, _):
        self.site.next_day()
        self.contests.append(self.site.daily())


def assert_agreement(club, player):
    figures, games = player.get("/me/statistics")["modes"][0], player.get("/games", limit=100)["games"]
    counts = Counter(game["counts_as"] for game in games)
    assert (figures["played"], figures["won"]) == (
        counts["win"] + counts["loss"] + counts["helped"],
        counts["win"],
    )
    # Every deal here is a contest's, so only a ranked game is new to its player.
    assert figures["best_moves"] == min(
        (game["moves"] for game in games if game["counts_as"] == "win" and game["ranked"]), default=None
    )

    leaderboards = [player.leaderboard(contest) for contest in club.contests]
    own = [leaderboard["me"] for leaderboard in leaderboards if leaderboard["me"]]
    assert own == [
        entry for each in leaderboards for entry in each["entries"] if entry["player"]["id"] == player.id
    ]
    assert [(each["game"], each["won"]) for each in own] == [
        (each["game"], each["won"]) for each in figures["dailies"]
    ]
    listed = {game["id"]: game for game in games}
    assert all(listed[each["game"]]["counts_as"] == ("win" if each["won"] else "loss") for each in own)

    for undo in (True, False):
        counted = [each for each in own if undo or not each["undos"]]
        standing = player.get("/standings", suits=1, period="all", undo=undo)["me"] or Counter()
        expected = sum(each["points"] for each in counted), len(counted), sum(each["won"] for each in counted)
        assert (standing["points"], standing["dailies"], standing["wins"]) == expected
    for each in leaderboards:
        assert [entry["rank"] for entry in each["entries"]] == list(range(1, each["total"] + 1))
    return len(own)


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 6))])
def test_statistics_my_games_leaderboards_and_standings_agree(site, seed):
    club, entries = Club(site, seed), 0
    for _ in range(3):
        for _ in range(20):
            club.step()
        entries += sum(assert_agreement(club, player) for player in club.everyone)
    assert entries > 3
