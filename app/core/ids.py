"""Random identifiers that are safe in addresses and as command-line arguments."""

import base64
import hashlib
import secrets


def new_id() -> str:
    """80 bits, for things that are guarded by a sign-in."""
    return _as_text(secrets.token_bytes(10))


def unguessable_id() -> str:
    """160 bits, for things that are guarded by their address alone."""
    return _as_text(secrets.token_bytes(20))


def id_from(text: str) -> str:
    """Like `new_id`, but the same for the same text."""
    return _as_text(hashlib.sha256(text.encode()).digest()[:10])


def _as_text(data: bytes) -> str:
    return base64.b32encode(data).decode().lower()
