"""A site that has moved, and one whose certificate comes from a private authority."""

import ssl
import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from ipaddress import ip_address

import httpx
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from spider_daily import ApiError, Client


@contextmanager
def answering(status, headers=(), certificate=None):
    """A server that gives every request one answer: its address, and the paths that it was asked for."""
    paths = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            paths.append(self.path)
            self.send_response(status)
            for name, value in [*headers, ("Content-Length", "0")]:
                self.send_header(name, value)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http{'s' if certificate else ''}://127.0.0.1:{server.server_port}", paths
        finally:
            server.shutdown()


def self_signed(file):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name, day = x509.Name.from_rfc4514_string("CN=Club"), timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(private + certificate.public_bytes(pem))
    return file


@pytest.mark.parametrize(
    ("status", "location", "named", "said"),
    [
        (308, "/spider/api/v1/me", "/spider", "Use that address"),
        (302, "/login?next=/api/v1/me", "/login", "not an address of the API"),
    ],
)
def test_a_redirect_is_named_and_not_followed(status, location, named, said):
    with answering(status, [("Location", location)]) as (url, paths), Client(url, "secret") as client:
        with pytest.raises(ApiError, match=said) as raised:
            client.me()
        assert (raised.value.code, paths) == ("redirected", ["/api/v1/me"])
        assert f"redirects to {url}{named}. " in raised.value.detail


def test_a_private_authority_is_refused_at_once_until_it_is_trusted(tmp_path, monkeypatch, command):
    certificate = self_signed(tmp_path / "club.pem")
    monkeypatch.setattr("spider_daily.client.transport.sleep", lambda _: pytest.fail("It tried again."))
    with answering(204, certificate=certificate) as (url, paths):
        with Client(url) as client, pytest.raises(httpx.ConnectError, match="CERTIFICATE_VERIFY_FAILED"):
            client.request("GET", "/me")
        assert "set SSL_CERT_FILE" in command("", "enter", "1", url).stderr
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        with Client(url) as client:
            client.request("GET", "/me")
    assert paths == ["/api/v1/me"]
