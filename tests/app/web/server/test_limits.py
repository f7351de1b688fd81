import pytest

from app.core.errors import RateLimited
from app.core.throttling.rates import Rate, RateLimiter
from tests.support.deals import EASY
from tests.support.servers import ServerProcess
from tests.support.visitors import PASSWORD, Visitor

pytestmark = [pytest.mark.any_database, pytest.mark.usefixtures("rates_on")]


def test_a_bot_at_fifty_actions_a_second_is_far_from_the_limit():
    assert Rate.ACTIONS.most / Rate.ACTIONS.seconds >= 4 * 50


@pytest.mark.parametrize("rate", Rate)
def test_a_rate_refuses_past_its_limit_for_that_caller_alone_and_never_when_off(rate):
    on, off = RateLimiter(enabled=True), RateLimiter(enabled=False)
    on.spend(rate, "one", cost=rate.most)
    off.spend(rate, "one", cost=rate.most)
    with pytest.raises(RateLimited, match=f"{rate.phrase.text} The limit is {rate.most:,} in") as caught:
        on.spend(rate, "one")
    assert 1 <= caught.value.retry_after <= rate.seconds
    on.spend(rate, "another")
    off.spend(rate, "one")


@pytest.mark.parametrize(
    ("rate", "route"),
    [
        (Rate.ACTIONS, "POST /games/{game}/deal-stock"),
        (Rate.NEW_GAMES, "POST /games"),
        (Rate.NEW_PLAYERS, "POST /players"),
        (Rate.SEARCHES, "POST /games/{game}/analysis"),
        (Rate.SEARCHES, "POST /contests"),
    ],
)
def test_a_route_past_its_rate_says_when_to_come_back(site, me, monkeypatch, rate, route):
    method, path = route.format(game=me.deal()["id"]).split()
    monkeypatch.setattr(rate, "most", 0)
    response = me.send(method, path)
    assert (response.status_code, response.json()["code"]) == (429, "rate_limited")
    assert int(response.headers["retry-after"]) >= 1


def test_failed_sign_ins_are_throttled_for_that_name_and_a_success_forgives(site, me, new_player, nobody):
    wrong = {"name": me.add_password().name, "password": "wrong"}
    assert [nobody.code("POST", "/session", wrong) for _ in range(9)] == ["unauthenticated"] * 9
    Visitor(site).sign_in_as(me)
    assert [nobody.code("POST", "/session", wrong) for _ in range(11)][-2:] == [
        "unauthenticated",
        "rate_limited",
    ]
    assert nobody.code("POST", "/session", {**wrong, "password": PASSWORD}) == "rate_limited"
    assert nobody.sign_in_as(new_player().add_password())


@pytest.mark.parametrize(
    ("limit", "refused"),
    [
        ("A_PLAYER", ["me"]),
        ("OF_STRANGERS", ["a stranger"]),
        ("AN_ADDRESS", ["me", "a classmate", "a stranger"]),
    ],
)
def test_streams_count_for_a_player_or_for_an_addresss_strangers(
    site, me, nobody, new_player, monkeypatch, limit, refused
):
    callers, path = (
        {"me": me, "a classmate": new_player(), "a stranger": nobody},
        f"/contests/{site.daily()}/events",
    )
    with me.watching(site.daily()) as mine, nobody.watching(site.daily()) as theirs:
        mine.until("leaderboard"), theirs.until("leaderboard")
        monkeypatch.setattr(f"app.competition.leaderboards.live.MAX_STREAMS_{limit}", 1)
        assert [
            name for name, each in callers.items() if each.send("HEAD", path).status_code == 429
        ] == refused


def test_what_costs_by_its_size_counts_for_a_player_and_only_for_strangers_by_address(
    site, me, nobody, new_player, monkeypatch
):
    monkeypatch.setattr(Rate.SPREADSHEETS, "most", 1)
    classmate, path = new_player(), f"/contests/{site.daily()}/leaderboard?format=csv"
    me.get("/me"), classmate.get("/me")
    statuses = [each.send("GET", path).status_code for each in (me, me, nobody, Visitor(site), classmate)]
    assert statuses == [200, 429, 200, 429, 200]


def test_a_school_of_guests_gets_in_but_no_more_come_over_a_day_than_300_an_hour():
    assert Rate.NEW_PLAYERS.most >= 500
    assert Rate.NEW_PLAYERS.most / Rate.NEW_PLAYERS.seconds <= 300 / 3600


@pytest.mark.parametrize(
    ("proxies", "believed"), [("none", False), ("192.0.2.200", False), ("127.0.0.0/8", True)]
)
@pytest.mark.slow
def test_forwarded_addresses_are_believed_only_from_configured_proxies(tmp_path, proxies, believed):
    with ServerProcess(tmp_path, SPIDER_RATE_LIMITS="on", SPIDER_TRUSTED_PROXIES=proxies) as server:
        wrong = {"name": Visitor(server).register().add_password().name, "password": "wrong"}
        visitor = Visitor(server)
        codes = [
            visitor.code("POST", "/session", wrong, headers={"X-Forwarded-For": f"192.0.2.{n}"})
            for n in range(11)
        ]
        cookie = visitor.send("POST", "/session/guest", headers={"X-Forwarded-Proto": "https"}).headers[
            "set-cookie"
        ]
    assert ("rate_limited" not in codes, "Secure" in cookie) == (believed, believed)


def test_a_players_tokens_share_one_allowance(site, me, monkeypatch):
    monkeypatch.setattr(Rate.NEW_GAMES, "most", 1)
    me.deal()
    assert (
        Visitor(site, me.post("/me/tokens", {"name": "second"}, 201)["token"]).code("POST", "/games")
        == "rate_limited"
    )


def test_a_long_record_costs_by_its_length(me, monkeypatch):
    monkeypatch.setattr(Rate.RECORDED_ACTIONS, "most", 700)
    path = f"/games/{me.deal(**EASY, actions=['deal', 'undo'] * 50)['id']}"
    assert me.get(f"{path}/record")
    assert me.code("GET", f"{path}/replay") == "rate_limited"


def test_a_player_has_one_search_under_way_at_a_time(site, me, new_player):
    site.wait_for_solver()
    other = new_player()
    with site.app.state.services.rates.one_search(me.id):
        assert me.code("POST", "/contests", {"suits": 1}) == "rate_limited"
        other.post("/contests", {"suits": 1}, 201)
    me.post("/contests", {"suits": 1}, 201)
