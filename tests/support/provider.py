"""npm's `oidc-provider`, a real provider of single sign-on."""

import shutil
import subprocess
from pathlib import Path

import httpx
import pytest

from tests.support.servers import NO_CERTIFICATES, eventually, free_port, is_listening

_ROOT = Path(__file__).parents[2]
_CLIENT = {"client_id": "spider", "client_secret": "a secret: with+signs/100%"}


class Provider:
    def __init__(self):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.settings = {"oidc_issuer": self.url, **{f"oidc_{name}": each for name, each in _CLIENT.items()}}

    def __enter__(self):
        if not shutil.which("node") or not (_ROOT / "node_modules" / "oidc-provider").exists():
            pytest.skip("This needs oidc-provider: install Node.js 20 or newer and run `npm ci`.")
        self._process = subprocess.Popen(["node", _ROOT / "tests/scripts/provider.js", str(self.port)])
        eventually(lambda: self._process.poll() is not None or is_listening(self.port))
        return self

    def __exit__(self, *_):
        self._process.terminate()
        self._process.wait()

    def serve(self, site_address):
        """Start over with new keys, for the site at this address."""
        self.steer(client={**_CLIENT, "redirect_uris": [f"{site_address}/sso/callback"]}, answers={})

    def steer(self, **changes):
        httpx.post(f"{self.url}/steer", json=changes, timeout=60, verify=NO_CERTIFICATES).raise_for_status()
