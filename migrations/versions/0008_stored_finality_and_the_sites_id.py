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
    # A typed time is a whole minute. A round that was to open at once may have waited a while for its deal.
    delay = "(opens_at - (SELECT created_at FROM tournaments WHERE id = contests.tournament_id))"
    op.execute(
        f"UPDATE contests SET scheduled_at = opens_at WHERE {delay} > 3600000 OR ({delay} > 0 AND opens_at % 60000 = 0)"
    )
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
    op.drop_table("clock")
    # One job now ranks the unfinished games of all contests.
    op.execute("DELETE FROM jobs WHERE kind = 'settle'")

    op.drop_table("announcements")
    op.create_table(
        "topics",
        sa.Column("topic", sa.Text, nullable=False),
        sa.Column("number", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("topic", name="pk_topics"),
    )
    op.create_index("ix_topics_number", "topics", ["number"])

    site = op.create_table(
        "site", sa.Column("id", sa.Text, nullable=False), sa.PrimaryKeyConstraint("id", name="pk_site")
    )
    op.bulk_insert(site, [{"id": secrets.token_hex(4)}])
