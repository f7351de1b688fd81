from datetime import timedelta

from app.core.clock import HOUR
from spider_daily.rules.modes import DAILY_MODES


def test_a_day_has_four_dailies(site, nobody):
    daily = nobody.get("/daily")
    modes = ["spider-1", "spider-2", "spider-4", "black-widow-4"]
    assert [contest["id"] for contest in daily["contests"]] == [f"{site.today}-{mode}" for mode in modes]
    assert daily["date"] == str(site.today)


def test_a_daily_prepared_ahead_does_not_exist_until_it_opens(site, me):
    tomorrow = site.today + timedelta(days=1)
    contest = f"{tomorrow}-spider-1"
    site.go_to(tomorrow, at=-12 * HOUR)
    assert site.seed_of(contest)
    assert me.code("GET", f"/daily?date={tomorrow}") == "not_found"
    assert me.code("GET", f"/contests/{contest}") == "not_found"
    assert me.code("POST", f"/contests/{contest}/games") == "not_found"
    assert [day["date"] for day in me.get("/archive")["days"]] == [str(site.today)]


def test_the_archive_shows_a_month_with_own_entries_and_leads_to_its_neighbours(site, me):
    first, game = site.today, me.finish(site.daily())
    site.fresh_month()
    assert me.get("/archive")["previous"] == f"{first:%Y-%m}"
    archive = me.get("/archive", month=f"{first:%Y-%m}")
    entry = archive["days"][0]["contests"][0]["entry"]
    assert entry == {"game": game["id"], "status": "resigned", "runs": 0, "moves": 0, "struck": False}
    assert archive["next"] == f"{site.today:%Y-%m}"
    assert me.code("GET", f"/daily?date={first - timedelta(days=1)}") == "not_found"


def test_a_mode_that_has_no_daily_any_more_stays_in_the_archive(site, me, monkeypatch):
    me.finish(site.daily("spider-2"))
    remaining = tuple(mode for mode in DAILY_MODES if mode.suits != 2)
    for module in ("app.competition.contests.dailies", "app.play.games.statistics"):
        monkeypatch.setattr(f"{module}.DAILY_MODES", remaining)
    assert [contest["suits"] for contest in me.get("/archive")["days"][0]["contests"]] == [1, 2, 4, 4]
    assert [len(mode["dailies"]) for mode in me.get("/me/statistics")["modes"]] == [0, 1, 0, 0]
    assert me.fetch("GET", "/archive").status_code == 200
