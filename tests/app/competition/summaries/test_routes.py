def test_a_summary_gives_points_league_places_streaks_and_the_next_daily(site, me, new_player):
    league, rival = me.post("/leagues", {"name": "Ours"}, 201), new_player()
    rival.post(f"/invitations/{league['invitation']}")
    new_player().win(site.daily("spider-2"))
    rival.win(site.daily("spider-2"))
    me.finish(site.daily("spider-4"))
    me.finish(site.daily("spider-2"))
    summary = me.get(f"/contests/{site.daily('spider-2')}/summary")
    assert (summary["rank"], summary["total"], summary["points"], summary["streaks"]["played"]) == (
        3,
        3,
        0,
        1,
    )
    assert summary["leagues"] == [{"id": league["id"], "name": "Ours", "rank": 2, "total": 2}]
    assert summary["next"]["id"] == site.daily("black-widow-4")
    for mode in ("black-widow-4", "spider-1"):
        me.finish(site.daily(mode))
    assert me.get(f"/contests/{site.daily()}/summary")["next"] is None
