"""Random identifiers that are safe in addresses and as command-line arguments."""

import base64
import secrets


def new_id() -> str:
    """80 bits, for things that are guarded by a sign-in."""
    return _random_text(10)


def unguessable_id() -> str:
    """160 bits, for things that are guarded by their address alone."""
    return _random_text(20)


def _random_text(size: int) -> str:
    return base64.b32encode(secrets.token_bytes(size)).decode().lower()
