"""Single sign-on, and announcements with the leagues' channels."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("players", sa.Column("sso_issuer", sa.Text))
    op.add_column("players", sa.Column("sso_subject", sa.Text))
    op.create_index("uq_players_sso", "players", ["sso_issuer", "sso_subject"], unique=True)
    op.create_table(
        "sso_questions",
        sa.Column("token_hash", sa.Text, sa.ForeignKey("tokens.hash", ondelete="CASCADE"), primary_key=True),
        sa.Column("issuer", sa.Text, nullable=False),
        sa.Column("subject", sa.Text, nullable=False),
        sa.Column("name", sa.Text),
        sa.Column("losses", sa.Text),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "sso_waits",
        sa.Column("hash", sa.Text, primary_key=True),
        sa.Column("until", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "league_channels",
        sa.Column("league_id", sa.Text, sa.ForeignKey("leagues.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("address", sa.Text, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("origin", sa.Text, nullable=False),
    )
    op.create_table(
        "announcements",
        sa.Column("channel", sa.Text, primary_key=True),
        sa.Column("topic", sa.Text, primary_key=True),
        sa.Column("noted_at", sa.BigInteger, nullable=False),
        sa.Column("sent_at", sa.BigInteger),
    )
