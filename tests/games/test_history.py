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


def test_statistics_count_only_games_that_the_player_played(site, me):
    cards, win = {"suits": 1, "seed": site.seed_of(site.daily())}, site.solution_of(site.daily())
    me.play_all(me.deal(**cards), ["deal", "undo", *win])
    me.play(me.deal(**cards), "deal", "resign")
    me.deal(**cards)
    me.deal(**EASY, actions=EASY_WIN)
    me.play_all(me.deal(**EASY), EASY_WIN)
    assisted = me.post(f"/games/{me.deal(**cards)['id']}/assist")
    assert me.play_all(assisted, win)["assisted"] is True
    figures = [one_suit(me)[name] for name in ("played", "won", "win_rate", "best_moves")]
    assert figures == [2, 1, 0.5, len(win) + 2]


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
