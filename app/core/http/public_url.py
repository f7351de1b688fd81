"""The address at which people reach the site."""

import re
from dataclasses import dataclass

_SHAPE = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9._-]{1,253}|\[[0-9a-f:.]{2,45}\])(?::(?P<port>[1-9][0-9]{0,4}))?"
    r"(?P<root>(?:/[a-z0-9_~-][a-z0-9._~-]*)*)/?",
    re.IGNORECASE | re.ASCII,
)
_USUAL_PORTS = {"http": "80", "https": "443"}
_LONGEST_ROOT = 100


@dataclass(frozen=True, slots=True)
class PublicUrl:
    origin: str
    """The scheme, host and port, as a browser sends them."""
    root: str
    """The path, with no slash at its end."""
    port: str
    """Such as `:8443`, or empty for the usual one."""

    @classmethod
    def parse(cls, text: str) -> "PublicUrl":
        found = _SHAPE.fullmatch(text.strip())
        if not found or len(found["root"]) > _LONGEST_ROOT or int(found["port"] or 0) > 65535:
            raise ValueError(
                "must look like https://club.example or https://club.example/spider, "
                f"in ASCII, with a path of at most {_LONGEST_ROOT} characters and nothing after it"
            )
        scheme, root = found["scheme"].lower(), found["root"]
        port = "" if found["port"] in (None, _USUAL_PORTS[scheme]) else f":{found['port']}"
        return cls(f"{scheme}://{found['host'].lower()}{port}", root, port)

    def __str__(self) -> str:
        return self.origin + self.root
