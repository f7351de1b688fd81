from tests.support.deals import EASY, EASY_WIN


def one_suit(player):
    return player.get("/me/statistics")["modes"][0]


def test_games_are_listed_newest_first_in_pages(me):
    ids = [me.deal()["id"] for _ in range(3)]
    first = me.get("/games", limit=2)
    rest = me.get("/games", limit=2, cursor=first["next"])
    assert ([game["id"] for game in first["games"] + rest["games"]], rest["next"]) == (ids[::-1], None)


def test_unfinished_games_leave_out_resigned_and_expired_ones(site, me):
    me.enter(site.daily())
    me.play(me.deal(), "resign")
    free = me.deal()
    site.next_day()
    assert [game["id"] for game in me.get("/games", unfinished=True)["games"]] == [free["id"]]


def test_the_list_and_the_statistics_count_each_game_alike(site, me):
    cards, win = {"suits": 1, "seed": site.seed_of(site.daily())}, site.solution_of(site.daily())

    def helped():
        return me.post(f"/games/{me.deal(**cards)['id']}/assist")

    under_way = me.play_all(me.deal(**cards), win[:3])
    made = [
        (under_way, "dealt", "under_way"),
        (
            me.play_all(me.post(f"/games/{under_way['id']}/branch", {"moves": 3}, 201), win[3:]),
            "branched",
            "branched",
        ),
        (me.play_all(me.deal(**cards), ["deal", "undo", *win]), "dealt", "win"),
        (
            me.play(me.post(f"/games/{under_way['id']}/branch", status=201), "deal", "resign"),
            "restarted",
            "loss",
        ),
        (me.play(me.deal(**cards), "resign"), "dealt", "untouched"),
        (me.deal(**EASY, actions=EASY_WIN), "record", "from_record"),
        (me.play_all(me.deal(**EASY), EASY_WIN), "record", "from_record"),
        (me.play_all(helped(), win), "dealt", "helped"),
        (me.play(helped(), "deal", "resign"), "dealt", "helped"),
    ]
    listed = [(game["id"], game["origin"], game["counts_as"]) for game in me.get("/games")["games"]]
    assert listed[::-1] == [(game["id"], *labels) for game, *labels in made]
    figures = [one_suit(me)[name] for name in ("played", "won", "win_rate", "best_moves")]
    # Cards that were asked for by their seed set no best.
    assert figures == [4, 1, 0.25, None]


def test_a_daily_resigned_at_once_is_played_everywhere(site, me):
    me.finish(site.daily())
    assert (one_suit(me)["played"], len(one_suit(me)["dailies"])) == (1, 1)
    assert me.get("/me/statistics")["streaks"]["played_today"]


def test_a_struck_win_keeps_no_streak_until_it_is_restored(site, me):
    game = me.win(site.daily())["id"]
    for command, count in (("strike", 0), ("restore", 1)):
        site.command("results", command, game)
        figures = one_suit(me)
        assert [figures["streak"], figures["won"], figures["played"], len(figures["dailies"])] == [count] * 4
        assert me.get(f"/contests/{site.daily()}")["entry"]["struck"] == (not count)


def test_the_streaks_of_days_played_and_won_go_by_any_daily(site, me):
    me.finish(site.daily("spider-4"))
    for mode in ("spider-1", "spider-2"):
        site.next_day()
        me.win(site.daily(mode))
    site.next_day()
    assert list(me.get("/me/statistics")["streaks"].values()) == [3, 2, 3, 2, False, False]


def test_a_streak_lasts_until_a_whole_day_is_missed(site, me):
    for _ in range(2):
        me.win(site.daily())
        site.next_day()
    me.finish(site.daily())
    assert (one_suit(me)["streak"], [day["won"] for day in one_suit(me)["dailies"]]) == (
        2,
        [True, True, False],
    )
    site.next_day()
    assert (one_suit(me)["streak"], one_suit(me)["best_streak"]) == (0, 2)


def test_help_that_is_asked_for_after_a_win_does_not_take_it_away(site, me):
    won = me.play_all(me.deal(suits=1, seed=site.seed_of(site.daily())), site.solution_of(site.daily()))
    assert (me.post(f"/games/{won['id']}/assist")["assisted"], one_suit(me)["won"]) == (False, 1)
