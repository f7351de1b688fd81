"""The schema. A change here needs a new revision in `migrations/`. Times are `app.core.clock.Millis`."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    SmallInteger,
    Table,
    Text,
    and_,
    false,
    literal_column,
    true,
)

SCHEMA = "0015"
"""The latest revision."""

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)

# SQLite numbers rows by itself only when the type is spelled INTEGER.
Serial = BigInteger().with_variant(Integer, "sqlite")

players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False, unique=True),
    Column("kind", Text, nullable=False),
    Column("password_hash", Text),
    Column("banned", Boolean, nullable=False, default=False),
    Column("created_at", BigInteger, nullable=False),
    # A guest who signed in stays behind if they are, or were, on a final leaderboard.
    Column("merged_into", Text, ForeignKey("players.id"), index=True),
    # The highest total luck of their ranked games since an operator last cleared it; see docs/fairness.md.
    Column("evidence", Double, nullable=False, server_default="0"),
    Column("operator", Boolean, nullable=False, server_default=false()),
    # Has had a personal link. Such a player is never merged into another account, even without a password.
    Column("invited", Boolean, nullable=False, server_default=false()),
    Column("name_fixed", Boolean, nullable=False, server_default=false()),  # by an operator
    # Who they are at the provider of single sign-on.
    Column("sso_issuer", Text),
    Column("sso_subject", Text),
    Index("uq_players_sso", "sso_issuer", "sso_subject", unique=True),
)

# Someone whom the provider has vouched for, in a browser whose player must first answer a question.
sso_questions = Table(
    "sso_questions",
    metadata,
    Column("token_hash", Text, ForeignKey("tokens.hash", ondelete="CASCADE"), primary_key=True),
    Column("issuer", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("name", Text),
    Column("losses", Text),  # JSON: the message that names the results which would stop counting
    Column("expires_at", BigInteger, nullable=False),
)

# People of the provider who deleted their player after entering a contest, and when the last of those ends.
sso_waits = Table(
    "sso_waits",
    metadata,
    Column("hash", Text, primary_key=True),  # of the issuer and the subject
    Column("until", BigInteger, nullable=False),
)

# Who was made from a list of names. A new slip is for one of these, whatever the player is called by then.
enrolments = Table(
    "enrolments",
    metadata,
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("listed_name", Text, nullable=False),  # as the list has it
    # As the organiser confirmed it: shortened, numbered or edited.
    Column("given_name", Text, nullable=False),
    Column("league", Text, nullable=False),  # its name, or empty
    Column("enrolled_at", BigInteger, nullable=False),
    Column("list_id", Text),  # from the list's id column, if the organiser chose one
    Column("signed_in_at", BigInteger),  # first, with their latest slip
)

# Players who were deleted or merged into an account. Browsers ask, to know which kept games to forget.
former_players = Table(
    "former_players",
    metadata,
    Column("id_hash", Text, primary_key=True),
    # The account that a guest signed in to. Null means deleted.
    Column("account_id", Text, ForeignKey("players.id", ondelete="SET NULL"), index=True),
)

tokens = Table(
    "tokens",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("id", Text, nullable=False),
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("name", Text, nullable=False),  # for a sign-in, its browser's User-Agent
    Column("created_at", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# What a request with an Idempotency-Key has made, so that sending it again makes nothing more.
receipts = Table(
    "receipts",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("request", Text, nullable=False),  # a hash of its address, and of any code or name in it
    Column("made", Text, nullable=False),  # its id, or several with spaces between
    Column("expires_at", BigInteger, nullable=False, index=True),
)

# A code that signs another device in as its player, once that player has allowed it.
device_codes = Table(
    "device_codes",
    metadata,
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("hash", Text, nullable=False, unique=True),
    Column("expires_at", BigInteger, nullable=False),
    Column("state", Text, nullable=False),
    # Of the device that has asked: its own secret, its User-Agent, and the sign-in that it then got.
    Column("asker_hash", Text),
    Column("asker", Text),
    Column("sign_in_id", Text),
)

password_resets = Table(
    "password_resets",
    metadata,
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("hash", Text, nullable=False, unique=True),
    Column("expires_at", BigInteger, nullable=False),
)

# Links that let someone into the site: as a new player, or with a `player_id` as that player.
site_invitations = Table(
    "site_invitations",
    metadata,
    Column("id", Text, primary_key=True),
    Column("hash", Text, nullable=False, unique=True),
    Column("label", Text, nullable=False),
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), index=True),
    Column("uses_left", Integer),  # null in a player's own link
    Column("created_at", BigInteger, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("host_id", Text, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    # No foreign key: when the league ends, its tournaments must stay hidden.
    Column("league_id", Text, index=True),
    Column("best_of", SmallInteger),
    Column("created_at", BigInteger, nullable=False),
    Column("time_zone", Text),  # whose days its rounds keep to
)

contests = Table(
    "contests",
    metadata,
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("mode", Text, nullable=False),
    Column("day", Text, index=True),  # a daily's, as YYYY-MM-DD
    Column("seed", Text, nullable=False),
    Column("solution", Text, nullable=False),
    Column("opens_at", BigInteger, nullable=False),
    Column("closes_at", BigInteger, nullable=False),
    Column("final_at", BigInteger, nullable=False),
    Column("host_id", Text, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    Column("rematch_id", Text),
    Column("card_points", SmallInteger, nullable=False, server_default="0"),  # for each card turned
    Column("tournament_id", Text, index=True),
    Column("round_number", SmallInteger),
    # Stored before any card is revealed, so that a clock which is set back reopens nothing.
    Column("is_final", Boolean, nullable=False, server_default=false()),
    # The opening that a round's organiser chose. `opens_at` is later if its deal came late.
    Column("scheduled_at", BigInteger),
)
is_live = contests.c.is_final == false()
Index("ix_contests_live", contests.c.final_at, sqlite_where=is_live, postgresql_where=is_live)
is_unproved = contests.c.seed == ""
"""A tournament's round is stored before it has a deal."""

games = Table(
    "games",
    metadata,
    Column("serial", Serial, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("player_id", Text, ForeignKey("players.id"), nullable=False),
    Column("mode", Text, nullable=False),
    Column("seed", Text),
    Column("layout", Text, nullable=False),  # may be empty in a contest's game: its seed deals it
    Column("position", Text, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("undos", Integer, nullable=False),
    Column("undo_top", Integer, nullable=False),
    Column("redo_top", Integer, nullable=False),
    Column("last_action", Text),
    Column("outcome", Text),
    Column("started_at", BigInteger, nullable=False),
    Column("acted_at", BigInteger, nullable=False),
    Column("elapsed_ms", BigInteger, nullable=False),
    Column("assisted", Boolean, nullable=False),
    Column("origin", Text, nullable=False, server_default="dealt"),
    # What a game needs of its contest is copied here, so a move reads one row.
    Column("contest_id", Text, ForeignKey("contests.id")),
    Column("contest_kind", Text),
    Column("entrant_id", Text),  # whom it ranks for; null in an unranked game
    Column("final_at", BigInteger),
    Column("par", Integer),
    Column("day", Text),
    Column("card_points", SmallInteger),
    # The guest who played it, if they signed in after its contest was final.
    Column("guest_id", Text),
    # It is on a final leaderboard, but another of its owner's games is their entry.
    Column("set_aside", Boolean, nullable=False, server_default=false()),
    Index("ix_games_player_id", "player_id", "serial"),
)
is_ranked = games.c.entrant_id.is_not(None)
is_entry = and_(is_ranked, ~games.c.set_aside)
"""A player has one of these in a contest."""
is_running = and_(is_ranked, games.c.outcome.is_(None))
Index(
    "uq_games_entry",
    games.c.contest_id,
    games.c.entrant_id,
    unique=True,
    sqlite_where=is_ranked,
    postgresql_where=is_ranked,
)
# Spelled out, as a planner cannot match a partial index to a parameter.
is_racing = and_(is_ranked, games.c.contest_kind != literal_column("'daily'"))
Index(
    "ix_games_racing", games.c.contest_id, games.c.serial, sqlite_where=is_racing, postgresql_where=is_racing
)
Index("ix_games_running", games.c.final_at, sqlite_where=is_running, postgresql_where=is_running)

actions = Table(
    "actions",
    metadata,
    Column("game_serial", BigInteger, ForeignKey("games.serial", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("command", Text),  # undo or redo; null when `play` itself was the action
    Column("play", Text, nullable=False),
    Column("turned", SmallInteger, nullable=False),
    Column("removed", SmallInteger, nullable=False),
    Column("beneath", Integer, nullable=False),
    Column("elapsed_ms", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# A finished game's `actions` move here; see `app.play.games.packed_log`.
packed_logs = Table(
    "packed_logs",
    metadata,
    Column(
        "game_serial",
        Serial,
        ForeignKey("games.serial", ondelete="CASCADE"),
        primary_key=True,
        autoincrement=False,
    ),
    Column("log", LargeBinary, nullable=False),
)

# Second games that cannot be dealt yet; see `app.play.games.second_games`.
held_games = Table(
    "held_games",
    metadata,
    Column("id", Text, primary_key=True),  # the id that the game will have
    Column(
        "game_serial", BigInteger, ForeignKey("games.serial", ondelete="CASCADE"), nullable=False, index=True
    ),
    # From the opening, with spaces between. They have not been checked by the rules.
    Column("actions", Text, nullable=False),
    Column("received_at", BigInteger, nullable=False),
)

results = Table(
    "results",
    metadata,
    Column("game_id", Text, ForeignKey("games.id"), primary_key=True),
    Column("contest_id", Text, ForeignKey("contests.id"), nullable=False),
    Column("player_id", Text, ForeignKey("players.id"), nullable=False),
    Column("kind", Text, nullable=False),
    Column("mode", Text, nullable=False),
    Column("day", Text),
    Column("runs", SmallInteger, nullable=False),
    Column("hidden", SmallInteger, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("undos", Integer, nullable=False),
    Column("elapsed_ms", BigInteger, nullable=False),
    Column("finished_at", BigInteger, nullable=False),
    Column("points", Integer, nullable=False),
    Column("sort_key", BigInteger, nullable=False),
    Column("without_undo", Boolean, nullable=False),
    Column("struck", Boolean, nullable=False),
    Column("listed", Boolean, nullable=False),  # neither struck nor a banned player's
    Column("luck", Double),
    Column("agreement", Double),  # with the strongest house player; worked out for suspects alone
    Column("cleared", Boolean, nullable=False, server_default=false()),  # by the operator: it is no evidence
    Index("uq_results_entry", "player_id", "contest_id", unique=True),
)
is_listed = results.c.listed == true()
is_listed_without_undo = and_(is_listed, results.c.without_undo == true())
leaderboard_order = (results.c.sort_key, results.c.finished_at, results.c.game_id)
for _name, _rows in (("ix_results_board", is_listed), ("ix_results_without_undo", is_listed_without_undo)):
    Index(
        _name,
        results.c.contest_id,
        results.c.kind,
        *leaderboard_order,
        sqlite_where=_rows,
        postgresql_where=_rows,
    )

standings = Table(
    "standings",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("leaderboard", Text, primary_key=True),
    Column("sort_key", BigInteger, nullable=False),
    Column("tie_key", BigInteger, nullable=False),
    Column("dailies", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Index("ix_standings_board", "leaderboard", "sort_key", "tie_key", "player_id"),
    sqlite_with_rowid=False,
)

tournament_standings = Table(
    "tournament_standings",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("tournament_id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("sort_key", BigInteger, nullable=False),
    Column("tie_key", BigInteger, nullable=False),
    Column("rounds", Text, nullable=False),  # JSON: the points by round's id, the best round first
    Index("ix_tournament_standings_board", "tournament_id", "kind", "sort_key", "tie_key", "player_id"),
    sqlite_with_rowid=False,
)

tallies = Table(
    "tallies",
    metadata,
    Column("leaderboard", Text, primary_key=True),
    Column("shift", SmallInteger, primary_key=True),
    Column("prefix", BigInteger, primary_key=True),
    Column("entries", Integer, nullable=False),
    sqlite_with_rowid=False,
)

leagues = Table(
    "leagues",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("owner_id", Text, ForeignKey("players.id"), nullable=False, index=True),
    Column("invitation", Text, nullable=False, unique=True),
)

memberships = Table(
    "memberships",
    metadata,
    Column("league_id", Text, ForeignKey("leagues.id", ondelete="CASCADE"), primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True, index=True),
    Column("joined_at", BigInteger, nullable=False),
)

# Where a league's announcements go. The address is a secret.
league_channels = Table(
    "league_channels",
    metadata,
    Column("league_id", Text, ForeignKey("leagues.id", ondelete="CASCADE"), primary_key=True),
    Column("address", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("origin", Text, nullable=False),  # the site's address as the operator used it, for links
)

# What each channel has been told, or is about to be. A row holds no text, and no address.
announcements = Table(
    "announcements",
    metadata,
    Column("channel", Text, primary_key=True),
    Column("topic", Text, primary_key=True),
    Column("noted_at", BigInteger, nullable=False),
    Column("sent_at", BigInteger),
)

# Challenges whose link a player has opened.
visits = Table(
    "visits",
    metadata,
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("contest_id", Text, ForeignKey("contests.id"), primary_key=True),
)

tournament_visits = Table(
    "tournament_visits",
    metadata,
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("tournament_id", Text, ForeignKey("tournaments.id"), primary_key=True),
)

short_codes = Table(
    "short_codes",
    metadata,
    Column("code", Text, primary_key=True),
    Column("target_id", Text, nullable=False, unique=True),  # a challenge's or a tournament's
)

house_games = Table(
    "house_games",
    metadata,
    Column("contest_id", Text, ForeignKey("contests.id"), primary_key=True),
    Column("level", SmallInteger, primary_key=True),
    Column("runs", SmallInteger, nullable=False),
    Column("hidden", SmallInteger, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("actions", Text, nullable=False),  # with spaces between
)

reports = Table(
    "reports",
    metadata,
    Column("game_serial", BigInteger, ForeignKey("games.serial", ondelete="CASCADE"), primary_key=True),
    Column("accuracy", Double),
    Column("report", Text, nullable=False),  # JSON, with its messages as data
)
solver_lines = Table(
    "solver_lines",
    metadata,
    Column("game_serial", BigInteger, ForeignKey("games.serial", ondelete="CASCADE"), primary_key=True),
    Column("after", Integer, primary_key=True),
    Column("actions", Text),  # with spaces between; null stands for all that follow
)

# Costly decisions that their player tried again and missed. They come back among the puzzles.
mistakes = Table(
    "mistakes",
    metadata,
    Column("game_serial", BigInteger, ForeignKey("games.serial", ondelete="CASCADE"), primary_key=True),
    Column("after", Integer, primary_key=True),
    Column("due_at", BigInteger, nullable=False),
)

# One row for each puzzle that a player has tried, however often.
puzzle_attempts = Table(
    "puzzle_attempts",
    metadata,
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("puzzle_id", Text, primary_key=True),
    Column("tried_at", BigInteger, nullable=False),
    Column("first_try_solved", Boolean, nullable=False),  # with no nudge; this is what is rated
    Column("solved", Boolean, nullable=False),
    Column("rating_change", Integer, nullable=False),
    sqlite_with_rowid=False,
)

# The days on which a player solved that day's puzzle.
puzzle_days = Table(
    "puzzle_days",
    metadata,
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("day", Text, primary_key=True),
    sqlite_with_rowid=False,
)

player_ratings = Table(
    "player_ratings",
    metadata,
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
)

# A puzzle that nobody has tried has no row, and the rating that it came with.
puzzle_ratings = Table(
    "puzzle_ratings",
    metadata,
    Column("puzzle_id", Text, primary_key=True),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
)

graded_deals = Table(
    "graded_deals",
    metadata,
    Column("mode", Text, primary_key=True),
    Column("difficulty", Text, primary_key=True),
    Column("seed", Text, primary_key=True),
)

jobs = Table(
    "jobs",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("due_at", BigInteger),  # the end of its lease while it runs; null once it has failed for good
    Column("attempts", Integer, nullable=False),
    Column("lease", Text),
    Column("error", Text),
    Index("ix_jobs_due", "kind", "due_at", "key"),
    sqlite_with_rowid=False,
)

# Names are copied in, as an entry outlasts a renaming and a deletion.
audit_log = Table(
    "audit_log",
    metadata,
    Column("serial", Serial, primary_key=True),
    Column("acted_at", BigInteger, nullable=False),
    Column("actor_id", Text),  # null for a command
    Column("actor_name", Text, nullable=False),
    Column("act", Text, nullable=False),
    Column("subject_id", Text, nullable=False),
    Column("subject_name", Text, nullable=False),
    Column("detail", Text, nullable=False),
    Column("reason", Text, nullable=False),
)

# One row. The random id names the sign-in cookie, which keeps two sites on one host name apart.
site = Table("site", metadata, Column("id", Text, primary_key=True))

# The stretches of system time in which a server has run.
uptime = Table(
    "uptime",
    metadata,
    Column("since", BigInteger, primary_key=True, autoincrement=False),
    Column("until", BigInteger, nullable=False),
)

# SQLite's stand-in for NOTIFY; see `pubsub.py`.
topics = Table(
    "topics",
    metadata,
    Column("topic", Text, primary_key=True),
    Column("number", BigInteger, nullable=False, index=True),
)
