"""A device's own time, which deals set a best, and every statistic against a plain recount."""

import random
from dataclasses import dataclass

import pytest

from app.core.clock import DAY, MINUTE, SECOND
from tests.support.deals import EASY, EASY_WIN, FREE_WINS


def play_timed(player, game, actions, pauses, age=0):
    body = {"actions": actions, "version": game["version"], "timing": {"pauses_ms": pauses, "age_ms": age}}
    return player.post(f"/games/{game['id']}/actions", body)


def test_a_batch_keeps_the_pauses_that_its_device_measured_and_is_safe_to_repeat(site, me):
    game = me.deal()
    site.now += DAY
    actions, pauses = ["deal", "undo"] * 3, [SECOND, 10 * MINUTE, *[2 * SECOND] * 4]
    play_timed(me, game, actions[:2], pauses[:2], age=DAY - 11 * MINUTE)
    played = play_timed(me, game, actions, pauses, age=DAY - 12 * MINUTE)
    assert (played["elapsed_ms"], played["origin"], played["idle_ms"]) == (
        129 * SECOND,
        "dealt",
        DAY - 12 * MINUTE,
    )
    timing = {"pauses_ms": [5 * SECOND], "age_ms": 0}
    ended = me.post(f"/games/{game['id']}/resign", {"version": 6, "timing": timing})
    replay = me.get(f"/games/{game['id']}/replay")
    assert [frame["elapsed_ms"] // SECOND for frame in replay["frames"]] == [0, 1, 121, 123, 125, 127, 134]
    assert (ended["elapsed_ms"], replay["timed"]) == (134 * SECOND, True)


@pytest.mark.any_database
@pytest.mark.parametrize(
    ("count", "pauses", "origin"),
    [(6, [], "offline"), (6, [2 * MINUTE] * 6, "offline"), (60, [1] * 60, "offline"), (2, [], "dealt")],
    ids=["unknown", "longer than the game", "too quick", "the server's time will do"],
)
def test_a_time_that_cannot_be_right_is_not_kept(site, me, count, pauses, origin):
    game = me.deal()
    site.now += MINUTE
    assert play_timed(me, game, ["deal", "undo"] * (count // 2), pauses)["origin"] == origin
    assert me.get(f"/games/{game['id']}/replay")["timed"] == (origin == "dealt")


@pytest.mark.any_database
def test_a_ranked_game_goes_by_the_servers_clock_alone(site, me):
    game = me.enter(site.daily())
    site.now += 10 * MINUTE
    assert play_timed(me, game, ["deal"], [1], age=9 * MINUTE)["elapsed_ms"] == 10 * MINUTE


def test_practice_on_a_contests_deal_sets_no_best_also_by_its_seed(site, me):
    contest = site.daily()
    site.next_day()
    site.next_day()
    me.win(contest)
    me.play_all(me.deal(suits=1, seed=site.seed_of(contest)), site.solution_of(contest))
    figures = me.get("/me/statistics")["modes"][0]
    assert (figures["won"], figures["best_moves"], figures["best_time_ms"]) == (2, None, None)


@dataclass
class Played:
    seed: str
    game: dict
    is_new: bool
    """No other game on its cards was touched before it ended."""
    timed: bool = True
    helped: bool = False
    time: int = 0


class Evening:
    """Random games, with all that a recount needs noted on the side."""

    def __init__(self, site, player, dice):
        self.site, self.player, self.dice, self.games = site, player, dice, []

    def start(self):
        dice, earlier = self.dice, self.games and self.dice.choice(self.games)
        how = dice.choice(["deal", "deal", "offline", "undated offline", "restart" if earlier else "deal"])
        seed = earlier.seed if how == "restart" else dice.choice(list(FREE_WINS))
        body = {"suits": 1, "seed": seed}
        if "offline" in how:
            body |= {
                "offline_id": f"{dice.getrandbits(128):032x}",
                "offline_age_ms": None if "undated" in how else 0,
            }
        if how == "restart":
            game = self.player.post(f"/games/{earlier.game['id']}/branch", status=201)
        else:
            game = self.player.deal(**body)
        seen = any(each.seed == seed and (each.game["moves"] or each.helped) for each in self.games)
        self.games.append(
            played := Played(seed, game, not seen and how != "restart", timed="undated" not in how)
        )
        return played

    def play(self, played, actions):
        """Online with a hint, after a stretch offline, or after one that the device could not time."""
        dice = self.dice
        pauses = [dice.choice([300, 2 * SECOND, 5 * MINUTE]) for _ in actions]
        self.site.now += sum(pauses)
        how = (
            dice.choice(["online", "offline", "offline", "offline", "untimed"])
            if len(actions) > 5
            else "online"
        )
        if how == "online":
            self.player.get(f"/games/{played.game['id']}/hint")
            played.game = self.player.play_all(played.game, actions)
            played.time += min(sum(pauses), 2 * MINUTE)
        else:
            played.game = play_timed(self.player, played.game, actions, pauses if how == "offline" else [])
            played.time += sum(min(pause, 2 * MINUTE) for pause in pauses)
            played.timed &= how == "offline"

    def one_game(self):
        played, dice = self.start(), self.dice
        win = ["deal", "undo"] * dice.randrange(4) + FREE_WINS[played.seed]
        ending = dice.choice(["win", "win", "win", "shown", "give up", "leave", "untouched"])
        if ending == "shown":
            played.helped = self.player.post(f"/games/{played.game['id']}/assist")["assisted"]
        if ending != "untouched":
            self.play(played, win[: (cut := dice.randrange(1, 40))])
        if ending in ("win", "shown"):
            self.play(played, win[cut:])
        elif ending != "leave":
            played.game = self.player.play(played.game, "resign")
        self.site.now += SECOND

    def recount(self):
        over = [
            each for each in self.games if each.game["status"] in ("won", "resigned") and each.game["moves"]
        ]
        wins = [each for each in over if each.game["status"] == "won" and not each.helped]
        bests = [each for each in wins if each.is_new]
        return {
            "played": len(over),
            "won": len(wins),
            "win_rate": len(wins) / len(over) if over else None,
            "best_moves": min((each.game["moves"] for each in bests), default=None),
            "best_time_ms": min((each.time for each in bests if each.timed), default=None),
            "streak": 0,
            "best_streak": 0,
        }


@pytest.mark.parametrize("seed", range(3))
def test_every_statistic_is_a_plain_recount_of_random_games(site, me, seed):
    evening = Evening(site, me, random.Random(seed))
    me.deal(**EASY, actions=EASY_WIN)
    for _ in range(14):
        evening.one_game()
        expected, figures = evening.recount(), me.get("/me/statistics")["modes"][0]
        assert {name: figures[name] for name in expected} == expected
    assert expected["best_moves"]


def test_a_restart_that_shows_the_cards_takes_the_first_games_best_too(site, me):
    seed, win = next(iter(FREE_WINS.items()))
    first = me.play_all(me.deal(suits=1, seed=seed), win[:3])
    site.now += SECOND
    second = me.post(f"/games/{first['id']}/branch", status=201)
    me.post(f"/games/{second['id']}/assist")
    site.now += SECOND
    me.play_all(first, win[3:])
    figures = me.get("/me/statistics")["modes"][0]
    assert (figures["won"], figures["best_moves"]) == (1, None)
