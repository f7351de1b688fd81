import pytest

from app.web.middleware.guard import MAX_BODY_BYTES

JSON = {"Content-Type": "application/json"}


@pytest.fixture
def guest(nobody):
    nobody.post("/session/guest")
    return nobody


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Origin": "http://other.example"},
        {"Origin": "null"},
    ],
)
@pytest.mark.any_database
def test_another_sites_page_cannot_write_with_the_cookie_but_a_token_may(guest, me, headers):
    assert guest.code("POST", "/games", headers=headers) == "cross_site"
    assert guest.call("GET", "/games", headers=headers)["games"] == []
    assert me.send("POST", "/games", headers=headers).status_code == 201


@pytest.mark.any_database
def test_our_own_page_may_write_also_on_plain_http(site, guest):
    for headers in ({"Sec-Fetch-Site": "same-origin"}, {"Origin": site.url}):
        assert guest.send("POST", "/games", headers=headers).status_code == 201


@pytest.mark.parametrize("path", ["/games", "/games/import"])
@pytest.mark.any_database
def test_a_body_past_the_limit_is_refused_with_or_without_a_stated_length(me, path):
    too_much = b" " * (MAX_BODY_BYTES + 1)
    assert me.code("POST", path, content=too_much, headers=JSON) == "too_large"
    assert me.code("POST", path, content=iter([too_much]), headers=JSON) == "too_large"


@pytest.mark.parametrize(
    "content",
    [
        b"{",
        b"\xff\xfe\xfd",
        b"[" * 100_000,
        b"[]",
        b'{"seed": "\\ud800"}',
        b'{"\\ud800": 1}',
        b'{"seed": ' + b"9" * 5000 + b"}",
        b'{"suits": NaN}',
    ],
    ids=lambda content: ascii(content[:20]),
)
@pytest.mark.any_database
def test_a_body_that_cannot_be_read_is_an_invalid_request(me, content):
    assert me.code("POST", "/games", content=content, headers=JSON) == "invalid_request"


@pytest.mark.any_database
def test_json_sent_as_a_form_is_told_which_header_to_add(me):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert (
        "Content-Type: application/json"
        in me.refusal("POST", "/games", content=b"{}", headers=form)["detail"]
    )


@pytest.mark.parametrize("path", ["/nothing", "/games/%00", "/games/%27%20OR%201", "/contests/" + "x" * 1000])
def test_an_address_that_names_nothing_is_not_found(me, path):
    assert me.code("GET", path) == "not_found"


@pytest.mark.any_database
def test_a_wrong_method_is_told_the_right_ones(me):
    response = me.send("PUT", "/games")
    assert (response.json()["code"], response.headers["allow"]) == ("method_not_allowed", "GET, HEAD, POST")
