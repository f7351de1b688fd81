"""A position as plain ASCII, with columns numbered as in actions."""

from itertools import zip_longest

from spider_daily.rules.positions import Position


def draw(position: Position, moves: int) -> str:
    piles = [
        [str(number), *["##"] * hidden, *cards] for number, (hidden, cards) in enumerate(position.columns)
    ]
    rows = [" ".join(cell.ljust(3) for cell in row).rstrip() for row in zip_longest(*piles, fillvalue="")]
    counts = f"stock rows {position.stock_rows}, runs {len(position.completed)}, moves {moves}"
    return "\n".join([*rows, counts])
