"""Telling a database that is away, full or locked from a fault of ours."""

import sqlite3

from sqlalchemy.exc import DBAPIError

_SQLITE_OUTAGES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_READONLY,
}
# A standby, and a transaction that was ended for standing idle.
_POSTGRES_OUTAGES = ("25006", "25P03")
_POSTGRES_LOCK_TIMEOUT = "55P03"


def driver_error(error: BaseException) -> BaseException:
    return error.orig if isinstance(error, DBAPIError) and error.orig else error


def is_outage(error: BaseException) -> bool:
    cause = driver_error(error)
    if isinstance(cause, sqlite3.Error):
        return getattr(cause, "sqlite_errorcode", 0) & 0xFF in _SQLITE_OUTAGES
    # By name, because psycopg is an optional install.
    kinds = {(kind.__module__, kind.__name__) for kind in type(cause).__mro__}
    return ("psycopg", "OperationalError") in kinds or getattr(cause, "sqlstate", "") in _POSTGRES_OUTAGES


def is_lock_timeout(error: BaseException) -> bool:
    return getattr(driver_error(error), "sqlstate", "") == _POSTGRES_LOCK_TIMEOUT


def may_pass_at_once(error: BaseException) -> bool:
    """A deadlock, or a pooled connection that died with the last PostgreSQL process."""
    return is_outage(error) and not is_lock_timeout(error)


def summary(error: BaseException) -> str:
    return str(driver_error(error)).strip().partition("\n")[0]
