import pytest

from app.core.errors import RateLimited
from app.core.paths import STATIC
from app.web.pages.assets import asset

pytestmark = pytest.mark.any_database


@pytest.mark.usefixtures("rates_on")
def test_a_file_takes_no_turn_when_its_callers_line_is_full(nobody, monkeypatch):
    async def full(*_):
        raise RateLimited

    monkeypatch.setattr("app.core.throttling.concurrency.Slots.acquire", full)
    assert [nobody.fetch("GET", each).status_code for each in ("/rules", asset("css/base.css"))] == [429, 200]


def test_a_file_is_the_same_plain_compressed_and_asked_about(nobody):
    address, stored = asset("css/table.css"), (STATIC / "css/table.css").read_bytes()
    plain, small = (
        nobody.fetch("GET", address, headers={"Accept-Encoding": each}) for each in ("identity", "gzip")
    )
    assert plain.content == small.content == stored
    assert small.num_bytes_downloaded < plain.num_bytes_downloaded / 2
    head = nobody.fetch("HEAD", address, headers={"Accept-Encoding": "identity"})
    assert (head.content, int(head.headers["content-length"])) == (b"", len(stored))
    assert head.headers["x-content-type-options"] == "nosniff"


@pytest.mark.parametrize("name", ["base", "pages"])
def test_a_stylesheet_comes_with_every_file_of_its_folder_in_it(nobody, name):
    sent = nobody.fetch("GET", asset(f"css/{name}.css")).text
    parts = [file.read_text(encoding="utf-8") for file in (STATIC / "css" / name).iterdir()]
    assert {sent.count(part) for part in parts} == {1}
    assert ("@import" in sent, "url(" in sent) == (False, False)


@pytest.mark.parametrize("name", ["", "nothing.js", "..%2Fpyproject.toml", "%2e%2e/app/main.py", "css"])
def test_nothing_but_a_static_file_is_served(nobody, name):
    assert nobody.fetch("GET", asset("js/theme.js").replace("js/theme.js", name)).status_code == 404
