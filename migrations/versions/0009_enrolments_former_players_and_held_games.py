"""Enrolments, filled in from the audit log; former players; and second games that wait for a ranked one."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    enrolments = op.create_table(
        "enrolments",
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("listed_name", sa.Text, nullable=False),
        sa.Column("given_name", sa.Text, nullable=False),
        sa.Column("league", sa.Text, nullable=False),
        sa.Column("enrolled_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("player_id", name="pk_enrolments"),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_enrolments_player_id", ondelete="CASCADE"
        ),
    )
    op.bulk_insert(enrolments, _logged_enrolments())

    op.create_table(
        "former_players",
        sa.Column("id_hash", sa.Text, nullable=False),
        sa.Column("account_id", sa.Text),
        sa.PrimaryKeyConstraint("id_hash", name="pk_former_players"),
        sa.ForeignKeyConstraint(
            ["account_id"], ["players.id"], name="fk_former_players_account_id", ondelete="SET NULL"
        ),
    )
    op.create_index("ix_former_players_account_id", "former_players", ["account_id"])

    op.create_table(
        "held_games",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("game_serial", sa.BigInteger, nullable=False),
        sa.Column("actions", sa.Text, nullable=False),
        sa.Column("received_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_held_games"),
        sa.ForeignKeyConstraint(
            ["game_serial"], ["games.serial"], name="fk_held_games_game_serial", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_held_games_game_serial", "held_games", ["game_serial"])


def _logged_enrolments() -> list[dict[str, object]]:
    query = sa.text(
        "SELECT subject_id, subject_name, detail, acted_at FROM audit_log"
        " WHERE act = 'enrol' AND subject_id IN (SELECT id FROM players)"
    )
    logged = op.get_bind().execute(query).all()
    names_by_upload = {(acted_at, name) for _, name, _, acted_at in logged}
    rows: list[dict[str, object]] = []
    for player_id, name, league, acted_at in logged:
        # "Ann Lee 2" beside "Ann Lee" in one upload was a second "Ann Lee" on the list.
        unnumbered = re.sub(r" [0-9]+$", "", name)
        listed_name = unnumbered if (acted_at, unnumbered) in names_by_upload else name
        rows.append(
            {
                "player_id": player_id,
                "listed_name": listed_name,
                "given_name": name,
                "league": league,
                "enrolled_at": acted_at,
            }
        )
    return rows
