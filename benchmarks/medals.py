"""How many medals, and which badges, a month of one daily brings to players of several strengths."""

import random
from collections import Counter

import click

from app.competition.contests.medals import BADGES, MEDALS, goals_of, medal_for
from app.competition.contests.schemas import Goal, HouseResult
from benchmarks.expert_games import HOUSE, Played, games_of
from spider_daily.rules.modes import MODES, Mode

MONTHS = 10_000
# A player of the benchmarks, and the moves that it wastes in each game, as a person's undos and detours would.
STAND_INS = (("beginner", 10), ("lookahead", 10), ("hints", 20), ("hints", 10), ("hints", 0))


def figures(game: Played, mode: Mode) -> tuple[int, int, int]:
    position = game.last_position(mode)
    return len(position.completed), position.hidden, len(game.actions)


def goals_on(games: dict[str, list[Played]], mode: Mode, deal: int) -> list[Goal]:
    house = []
    for name, level in HOUSE.items():
        game = games[name][deal]
        runs, hidden, moves = figures(game, mode)
        house.append(
            HouseResult(level=level, name=name, won=game.won(mode), runs=runs, hidden=hidden, moves=moves)
        )
    return goals_of(house)


@click.command()
@click.option("--mode", "slug", default="spider-1", show_default=True)
@click.option("--deals", default=100, show_default=True)
@click.option("--days", default=26, show_default=True, help="The days played in a month.")
@click.option("--jobs", default=1, show_default=True)
def main(slug: str, deals: int, days: int, jobs: int) -> None:
    mode, chance = MODES[slug], random.Random(0)
    games = {player: games_of(player, mode, deals, jobs, None) for player in (*HOUSE, "hints")}
    goals = [goals_on(games, mode, deal) for deal in range(deals)]
    for player, wasted in STAND_INS:
        counts = []
        for game, its_goals in zip(games[player], goals, strict=True):
            runs, hidden, moves = figures(game, mode)
            medal = medal_for(its_goals, runs, hidden, moves + wasted)
            counts.append(MEDALS.index(medal) + 1 if medal else 0)
        totals = [sum(chance.choices(counts, k=days)) for _ in range(MONTHS)]
        reached = Counter(badge.metal for total in totals for badge in BADGES if total >= badge.total)
        shares = ", ".join(f"{badge.metal} {reached[badge.metal] / MONTHS:.0%}" for badge in BADGES)
        click.echo(f"{player} with {wasted} more moves: {sum(totals) / MONTHS:.0f} medals a month; {shares}")


if __name__ == "__main__":
    main()
