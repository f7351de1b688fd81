"""Finality as a stored fact, the times at which the site has run, and the id that names its cookie."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("contests", sa.Column("is_final", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("contests", sa.Column("scheduled_at", sa.BigInteger))
    op.execute(
        "UPDATE contests SET is_final = true WHERE seed != '' AND final_at <= (SELECT max(reached) FROM clock)"
    )
    op.execute("UPDATE contests SET scheduled_at = opens_at WHERE kind = 'round'")
    is_live = sa.column("is_final") == sa.false()
    op.create_index(
        "ix_contests_live", "contests", ["final_at"], sqlite_where=is_live, postgresql_where=is_live
    )

    op.create_table(
        "uptime",
        sa.Column("since", sa.BigInteger, nullable=False, autoincrement=False),
        sa.Column("until", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("since", name="pk_uptime"),
    )
    op.execute("INSERT INTO uptime (since, until) SELECT reached, reached FROM clock")

    site = op.create_table(
        "site", sa.Column("id", sa.Text, nullable=False), sa.PrimaryKeyConstraint("id", name="pk_site")
    )
    op.bulk_insert(site, [{"id": secrets.token_hex(4)}])
