"""The names of the sign-in cookie."""

import hashlib

from app.core.http.public_url import PublicUrl

PLAIN_COOKIE = "spider_session"


def cookie_names(site_id: str, url: PublicUrl | None) -> tuple[str, ...]:
    """The name to set, and then the others that a browser may still hold for this site.

    Browsers send a host's cookies to all its ports, so the name has the database's id. It also has the path: a
    cookie from before the site had one is still sent, and would hide the new one if they shared a name.
    """
    port, root = (url.port, url.root) if url else ("", "")
    own = f"{PLAIN_COOKIE}_{site_id}"
    # Releases up to 1.1.0 set the last two. They may be a neighbour's, so they are only read.
    return tuple(dict.fromkeys([own + _suffix(root), own, PLAIN_COOKIE + _suffix(port + root), PLAIN_COOKIE]))


def _suffix(place: str) -> str:
    return f"_{hashlib.sha256(place.encode()).hexdigest()[:8]}" if place else ""
