"""The part of a player's export that is not their games. A new table with a player's data needs a part here."""

import json
from typing import Any

from sqlalchemy import Connection, Select, select

from app.competition.contests.challenges import challenges_of
from app.competition.leagues.service import leagues_of
from app.competition.tournaments.service import tournaments_of
from app.core.clock import Millis, as_datetime
from app.core.db import tables
from app.manage.accounts.credentials import api_tokens
from app.play.players.service import get_player, identities

_RESULT_FIELDS = (
    "game_id", "contest_id", "runs", "hidden", "moves", "undos", "elapsed_ms", "finished_at", "points", "struck",
    "luck", "agreement", "cleared",
)  # fmt: skip


def profile(connection: Connection, player_id: str, now: Millis) -> dict[str, Any]:
    """Secrets and their hashes are left out, and so are an operator's name and reason in the audit log."""
    players, results, log = tables.players.c, tables.results.c, tables.audit_log.c
    tokens, links, resets = tables.tokens.c, tables.site_invitations.c, tables.password_resets.c
    enrolments, memberships, standings = tables.enrolments.c, tables.memberships.c, tables.standings.c
    rating, attempts, days = tables.player_ratings.c, tables.puzzle_attempts.c, tables.puzzle_days.c
    codes, in_cups = tables.device_codes.c, tables.tournament_standings.c

    def rows(query: Select[Any]) -> list[dict[str, Any]]:
        return [_with_times(row._asdict()) for row in connection.execute(query)]

    player = get_player(connection, player_id).model_dump()
    (stored,) = rows(
        select(players.created_at, players.name_fixed, players.evidence).where(players.id == player_id)
    )
    ids = connection.scalars(identities(player_id)).all()
    return {
        "exported_at": as_datetime(now),
        "player": player | stored,
        "guest_names": list(
            connection.scalars(
                select(players.name).where(players.merged_into == player_id).order_by(players.name)
            )
        ),
        "enrolments": rows(
            select(
                enrolments.listed_name,
                enrolments.given_name,
                enrolments.league,
                enrolments.enrolled_at,
                enrolments.list_id,
                enrolments.signed_in_at,
            ).where(enrolments.player_id == player_id)
        ),
        "single_sign_on": rows(
            select(players.sso_issuer.label("issuer"), players.sso_subject.label("subject")).where(
                players.id == player_id, players.sso_subject.is_not(None)
            )
        ),
        "tokens": api_tokens(connection, player_id),
        "sign_ins": rows(
            select(tokens.created_at, tokens.name.label("user_agent"))
            .where(tokens.player_id == player_id, tokens.kind == "sign_in")
            .order_by(tokens.created_at, tokens.id)
        ),
        "sign_in_links": rows(select(links.created_at, links.expires_at).where(links.player_id == player_id)),
        "device_codes": rows(
            select(codes.expires_at, codes.state, codes.asker.label("user_agent")).where(
                codes.player_id == player_id
            )
        ),
        "reset_links": rows(select(resets.expires_at).where(resets.player_id == player_id)),
        "leagues": leagues_of(connection, player_id),
        "memberships": rows(
            select(memberships.league_id, memberships.joined_at)
            .where(memberships.player_id == player_id)
            .order_by(memberships.joined_at, memberships.league_id)
        ),
        "challenges": challenges_of(connection, player_id, now, None).contests,
        "tournaments": tournaments_of(connection, player_id, now, None).tournaments,
        "results": rows(
            select(*(results[name] for name in _RESULT_FIELDS))
            .where(results.player_id.in_(ids))
            .order_by(results.finished_at, results.game_id)
        ),
        "standings": rows(
            select(standings.leaderboard, standings.dailies, standings.wins)
            .where(standings.player_id.in_(ids))
            .order_by(standings.leaderboard, standings.player_id)
        ),
        "tournament_standings": [
            {"tournament_id": row.tournament_id, "points_by_round": json.loads(row.rounds)}
            for row in connection.execute(
                select(*in_cups)
                .where(in_cups.player_id.in_(ids))
                .order_by(in_cups.tournament_id, in_cups.player_id)
            )
        ],
        "puzzle_rating": rows(select(rating.rating, rating.deviation).where(rating.player_id == player_id)),
        "puzzle_attempts": rows(
            select(*list(attempts)[1:])
            .where(attempts.player_id == player_id)
            .order_by(attempts.tried_at, attempts.puzzle_id)
        ),
        "daily_puzzles_solved": list(
            connection.scalars(select(days.day).where(days.player_id == player_id).order_by(days.day))
        ),
        "mistakes": rows(
            select(tables.games.c.id.label("game_id"), tables.mistakes.c.after, tables.mistakes.c.due_at)
            .join_from(tables.games, tables.mistakes)
            .where(tables.games.c.player_id == player_id)
            .order_by(tables.games.c.serial, tables.mistakes.c.after)
        ),
        "acts_by_operators": rows(
            select(log.acted_at, log.act, log.subject_name, log.detail)
            .where(log.subject_id.in_(ids))
            .order_by(log.serial)
        ),
        "acts_as_operator": rows(
            select(log.acted_at, log.act, log.reason).where(log.actor_id == player_id).order_by(log.serial)
        ),
    }


def _with_times(row: dict[str, Any]) -> dict[str, Any]:
    return {name: as_datetime(value) if name.endswith("_at") else value for name, value in row.items()}
