"""Enter today's one-suit daily as a bot. Set SPIDER_TOKEN to play as the same bot again."""

import argparse
import os

import httpx

from spider_daily.client import ApiError, Client, Game, Move

RANKS = "A23456789TJQK"


def worth(game: Game, move: Move) -> int:
    """Above zero only for moves that make progress, so the bot cannot go round in circles."""
    source, target = game.columns[move.source], game.columns[move.target]
    card, left = source.cards[-move.count], source.cards[: -move.count]
    if left and RANKS.index(left[-1][0]) == RANKS.index(card[0]) + 1:
        return 0
    if not target.cards:
        return 1 if left or source.hidden else 0
    return 2 + RANKS.index(card[0]) + 20 * (not left)


def choose(game: Game) -> Move | str:
    best = max(game.legal_moves, key=lambda move: worth(game, move), default=None)
    if best and worth(game, best):
        return best
    return "deal" if game.can_deal else "resign"


def main(url: str) -> None:
    with Client(url, os.environ.get("SPIDER_TOKEN"), patience=30) as client:
        if not client.token:
            print(f"I am {client.register(kind='bot').name}. SPIDER_TOKEN={client.token}")
        daily = client.dailies()[0]
        game = client.enter(daily.id)
        while not game.finished:
            game = client.play(game, choose(game))
        print(
            f"{game.status} after {game.moves} moves, with {len(game.completed)} of 8 runs (par {daily.par})"
        )
        if entry := client.own_entry(daily.id):
            print(f"Rank {entry.rank}: {url}/contests/{daily.id}?kind={entry.player.kind}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", nargs="?", default="http://127.0.0.1:8000")
    try:
        main(parser.parse_args().url)
    except (ApiError, httpx.TransportError) as error:
        parser.exit(1, f"{error}\n")
