from datetime import timedelta

from app.clock import DAY


def test_a_day_has_four_dailies(site, nobody):
    daily = nobody.get("/daily")
    modes = ["spider-1", "spider-2", "spider-4", "black-widow-4"]
    assert [contest["id"] for contest in daily["contests"]] == [f"{site.today}-{mode}" for mode in modes]
    assert daily["date"] == str(site.today)


def test_a_daily_prepared_ahead_does_not_exist_until_it_opens(site, me):
    site.next_day()
    tomorrow, contest = site.today, site.daily()
    site.now -= DAY
    assert me.code("GET", f"/daily?date={tomorrow}") == "not_found"
    assert me.code("GET", f"/contests/{contest}") == "not_found"
    assert me.code("POST", f"/contests/{contest}/games") == "not_found"
    assert [day["date"] for day in me.get("/archive")["days"]] == [str(site.today)]


def test_the_archive_shows_a_month_with_own_entries_and_leads_to_its_neighbours(site, me):
    first, game = site.today, me.finish(site.daily())
    site.fresh_month()
    assert me.get("/archive")["previous"] == f"{first:%Y-%m}"
    archive = me.get("/archive", month=f"{first:%Y-%m}")
    assert archive["days"][0]["contests"][0]["entry"] == {"game": game["id"], "status": "resigned"}
    assert archive["next"] == f"{site.today:%Y-%m}"
    assert me.code("GET", f"/daily?date={first - timedelta(days=1)}") == "not_found"
