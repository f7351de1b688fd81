"""The console's search. It ignores case and accents, which the two databases cannot do alike, so it is done here."""

from anyascii import anyascii
from sqlalchemy import Connection, Select


def ids_matching(connection: Connection, search: str, named: Select[str, str], limit: int) -> list[str]:
    """`named` selects an id and a text, in the order in which they are wanted."""
    # What has no Latin spelling is looked for as it is.
    fold = _plain if _plain(search) else str.casefold
    wanted, found = fold(search), dict[str, None]()
    with connection.execute(named) as rows:
        for its_id, text in rows:
            if wanted in fold(text):
                found[its_id] = None
            if len(found) == limit:
                break
    return list(found)


def _plain(text: str) -> str:
    return " ".join(anyascii(text.casefold()).lower().split())
