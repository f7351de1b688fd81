"""Tournaments' standings are stored, and no longer added up by each reader."""

import json
from itertools import groupby

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

_BEST_FIRST = """
    SELECT tournaments.id AS tournament_id, best_of, player_id, results.kind, contest_id, points,
        runs / 8 AS won, elapsed_ms
    FROM results JOIN contests ON contests.id = contest_id JOIN tournaments ON tournaments.id = tournament_id
    WHERE listed
    ORDER BY tournaments.id, player_id, points DESC, won DESC, elapsed_ms, contest_id
"""


def upgrade() -> None:
    table = op.create_table(
        "tournament_standings",
        sa.Column("player_id", sa.Text, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("tournament_id", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("sort_key", sa.BigInteger, nullable=False),
        sa.Column("tie_key", sa.BigInteger, nullable=False),
        sa.Column("rounds", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "ix_tournament_standings_board",
        table.name,
        ["tournament_id", "kind", "sort_key", "tie_key", "player_id"],
    )
    rows = []
    found = op.get_bind().execute(sa.text(_BEST_FIRST))
    for (tournament_id, player_id), group in groupby(found, lambda row: (row.tournament_id, row.player_id)):
        theirs = list(group)
        counted = theirs[: theirs[0].best_of]
        wins, elapsed_ms = sum(row.won for row in counted), sum(row.elapsed_ms for row in counted)
        rows.append(
            {
                "tournament_id": tournament_id,
                "player_id": player_id,
                "kind": theirs[0].kind,
                # The keys are lower when better, as in the table `standings`.
                "sort_key": (1 << 30) - 1 - sum(row.points for row in counted),
                "tie_key": ((1 << 15) - 1 - wins) << 42 | elapsed_ms,
                "rounds": json.dumps({row.contest_id: row.points for row in theirs}, separators=(",", ":")),
            }
        )
    op.bulk_insert(table, rows)
