"""Telling a database that is away, full or locked from a fault of ours."""

import sqlite3

from sqlalchemy.exc import DBAPIError

from spider_daily.messages import Message, Phrase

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
_POSTGRES_DISK_FULL = "53100"
_DISK_FULL = Phrase("disk_full", "The server’s disk is full, so nothing can be saved just now.")
_DISK_FAILING = Phrase(
    "disk_failing", "The server cannot write to its disk, so nothing can be saved just now."
)
_SQLITE_DISK_FAULTS = {
    sqlite3.SQLITE_FULL: _DISK_FULL,
    sqlite3.SQLITE_IOERR_SHMSIZE: _DISK_FULL,
    sqlite3.SQLITE_IOERR_WRITE: _DISK_FAILING,
    sqlite3.SQLITE_IOERR_FSYNC: _DISK_FAILING,
    sqlite3.SQLITE_READONLY: _DISK_FAILING,
}


def driver_error(error: BaseException) -> BaseException:
    return error.orig if isinstance(error, DBAPIError) and error.orig else error


def is_outage(error: BaseException) -> bool:
    cause = driver_error(error)
    if isinstance(cause, TimeoutError):
        return True
    if isinstance(cause, sqlite3.Error):
        return getattr(cause, "sqlite_errorcode", 0) & 0xFF in _SQLITE_OUTAGES
    # By name, because psycopg is an optional install.
    kinds = {(kind.__module__, kind.__name__) for kind in type(cause).__mro__}
    return ("psycopg", "OperationalError") in kinds or getattr(cause, "sqlstate", "") in _POSTGRES_OUTAGES


def disk_fault(error: BaseException) -> Message | None:
    """The cause, if it was the disk that refused a write."""
    cause = driver_error(error)
    if getattr(cause, "sqlstate", "") == _POSTGRES_DISK_FULL:
        return _DISK_FULL()
    phrase = _SQLITE_DISK_FAULTS.get(getattr(cause, "sqlite_errorcode", 0))
    return phrase() if phrase else None


def may_pass_at_once(error: BaseException) -> bool:
    """A deadlock, or a pooled connection that died with the last PostgreSQL process."""
    return is_outage(error) and getattr(driver_error(error), "sqlstate", "") != _POSTGRES_LOCK_TIMEOUT


def summary(error: BaseException) -> str:
    return str(driver_error(error)).strip().partition("\n")[0]
