"""Tournaments, short codes, invitations to the site, operators and their audit log."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    for flag in ("operator", "invited", "name_fixed"):
        op.add_column("players", sa.Column(flag, sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("contests", sa.Column("tournament_id", sa.Text))
    op.add_column("contests", sa.Column("round_number", sa.SmallInteger))
    op.create_table(
        "tournaments",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("host_id", sa.Text),
        sa.Column("league_id", sa.Text),
        sa.Column("best_of", sa.SmallInteger),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_tournaments"),
        sa.ForeignKeyConstraint(
            ["host_id"], ["players.id"], name="fk_tournaments_host_id", ondelete="SET NULL"
        ),
    )
    op.create_table(
        "tournament_visits",
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("tournament_id", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("player_id", "tournament_id", name="pk_tournament_visits"),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_tournament_visits_player_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name="fk_tournament_visits_tournament_id"
        ),
    )
    op.create_table(
        "short_codes",
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("target_id", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("code", name="pk_short_codes"),
        sa.UniqueConstraint("target_id", name="uq_short_codes_target_id"),
    )
    op.create_table(
        "site_invitations",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("hash", sa.Text, nullable=False),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("player_id", sa.Text),
        sa.Column("uses_left", sa.Integer),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_site_invitations"),
        sa.UniqueConstraint("hash", name="uq_site_invitations_hash"),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_site_invitations_player_id", ondelete="CASCADE"
        ),
    )
    op.create_table(
        "audit_log",
        sa.Column("serial", sa.BigInteger().with_variant(sa.Integer, "sqlite"), nullable=False),
        sa.Column("acted_at", sa.BigInteger, nullable=False),
        sa.Column("actor_id", sa.Text),
        *(
            sa.Column(name, sa.Text, nullable=False)
            for name in ("actor_name", "act", "subject_id", "subject_name", "detail", "reason")
        ),
        sa.PrimaryKeyConstraint("serial", name="pk_audit_log"),
    )
    for table, column in (
        ("contests", "tournament_id"),
        ("tournaments", "host_id"),
        ("tournaments", "league_id"),
        ("site_invitations", "player_id"),
    ):
        op.create_index(f"ix_{table}_{column}", table, [column])
