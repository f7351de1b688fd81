from datetime import timedelta


def table(player, **query):
    return [
        (each["rank"], each["player"]["id"], each["points"])
        for each in player.get("/standings", suits=1, **query)["entries"]
    ]


def test_points_are_ten_a_run_and_a_hundred_for_a_win_in_par(site, me, new_player):
    par = len(site.solution_of(site.daily()))
    me.win(site.daily())
    (slower := new_player()).win(site.daily(), "deal", "undo")
    (unfinished := new_player()).play(unfinished.enter(site.daily()), *site.solution_of(site.daily())[:-1])
    site.next_day()
    assert table(me) == [(1, me.id, 180), (2, slower.id, 80 + 100 * par // (par + 2)), (3, unfinished.id, 70)]
    assert me.get("/standings", suits=2)["entries"] == []


def test_points_add_up_by_week_by_month_and_for_all_time(site, me):
    monday = site.today
    for day in (monday + timedelta(days=6), monday + timedelta(days=7)):
        site.go_to(day)
        me.win(site.daily())
    assert table(me) == table(me, date=monday) == [(1, me.id, 180)]
    assert table(me, period="month") == [(1, me.id, 360)]
    site.fresh_month()
    all_time = me.get("/standings", suits=1, period="all")["me"]
    assert (table(me, period="month"), all_time["points"], all_time["dailies"], all_time["wins"]) == (
        [],
        360,
        2,
        2,
    )


def test_equal_points_share_a_rank_across_pages(site, me, new_player):
    me.win(site.daily())
    others = [new_player() for _ in range(3)]
    for other in others:
        other.finish(site.daily())
    first = me.get("/standings", suits=1, limit=2)
    second = me.get("/standings", suits=1, limit=2, cursor=first["next"])
    assert [each["rank"] for each in first["entries"] + second["entries"]] == [1, 2, 2, 2]
    assert table(others[0], around="me", limit=1) == [(2, others[0].id, 0)]
