"""Addresses to which a secret may be sent."""

from ipaddress import ip_address
from urllib.parse import urlsplit


def is_secure_url(address: str) -> bool:
    """HTTPS, or plain HTTP that does not leave this machine."""
    try:
        parts = urlsplit(address)
        if not parts.hostname or parts.username is not None or parts.port == 0:
            return False
        if parts.scheme == "http":
            return parts.hostname == "localhost" or ip_address(parts.hostname).is_loopback
    except ValueError:
        return False
    return parts.scheme == "https"
