"""Who did what, when and why. An entry is written in the transaction of its act, and nothing removes one."""

from collections.abc import Iterable
from enum import Enum
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, insert, select

from app.core.clock import Millis
from app.core.db.tables import audit_log
from spider_daily.messages import Phrase


class AuditEvent(Enum):
    """The members' names are stored in the log, so none may be renamed or removed."""

    rename_player = Phrase("act_rename_player", "Renamed a player")
    ban = Phrase("act_ban", "Banned a player")
    unban = Phrase("act_unban", "Lifted a ban")
    reset_link = Phrase("act_reset_link", "Made a reset link")
    sign_in_link = Phrase("act_sign_in_link", "Made a sign-in link")
    clear = Phrase("act_clear", "Cleared a suspect")
    promote = Phrase("act_promote", "Made an operator")
    demote = Phrase("act_demote", "Demoted an operator")
    strike = Phrase("act_strike", "Struck a result")
    restore = Phrase("act_restore", "Restored a result")
    rename_league = Phrase("act_rename_league", "Renamed a league")
    close_league = Phrase("act_close_league", "Closed a league")
    rename_tournament = Phrase("act_rename_tournament", "Renamed a tournament")
    close_tournament = Phrase("act_close_tournament", "Ended a tournament")
    invite = Phrase("act_invite", "Made an invitation link")
    revoke_invitation = Phrase("act_revoke_invitation", "Revoked an invitation link")
    enrol = Phrase("act_enrol", "Made a player from a list")
    set_channel = Phrase("act_set_channel", "Gave a league a channel")
    remove_channel = Phrase("act_remove_channel", "Removed a league’s channel")
    delete_player = Phrase("act_delete_player", "Deleted a player")
    delete_list = Phrase("act_delete_list", "Deleted a list’s people")
    retry_jobs = Phrase("act_retry_jobs", "Retried the failed jobs")
    prune = Phrase("act_prune", "Removed idle guests and games")
    # Only release 1.1.0 wrote this one.
    reset_clock = Phrase("act_reset_clock", "Set the site’s time by the system clock")


class Operator(NamedTuple):
    """An operator at work, in one transaction."""

    connection: Connection
    actor_id: str | None
    """None for a command."""
    actor_name: str
    reason: str
    now: Millis

    def log(self, event: AuditEvent, subject_id: str = "", subject_name: str = "", detail: str = "") -> None:
        self.log_each(event, [(subject_id, subject_name)], detail)

    def log_each(self, event: AuditEvent, subjects: Iterable[tuple[str, str]], detail: str = "") -> None:
        """Each subject is an id and a name."""
        who = {"actor_id": self.actor_id, "actor_name": self.actor_name}
        what = {"acted_at": self.now, "act": event.name, "detail": detail, "reason": self.reason}
        if rows := [{**who, **what, "subject_id": each, "subject_name": name} for each, name in subjects]:
            self.connection.execute(insert(audit_log), rows)


def entries(
    connection: Connection, limit: int, *, before: int | None = None, about: str | None = None
) -> list[Row[Any]]:
    """The newest first. `before` is a `serial`."""
    query = select(audit_log).order_by(audit_log.c.serial.desc()).limit(limit)
    if before:
        query = query.where(audit_log.c.serial < before)
    return list(connection.execute(query.where(audit_log.c.subject_id == about) if about else query))
