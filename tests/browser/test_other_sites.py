"""Another site's script, held to CORS by a real browser."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.support.sites import Site

SCRIPT = """async (api) => {
  const call = (path, options) => fetch(api + path, options).then((answer) => answer.json(), () => "blocked");
  const { token } = await call("/players", { method: "POST" });
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  const game = await call("/games", { method: "POST", headers, body: '{"seed": "far away"}' });
  return [game.seed ?? game, await call("/me", { credentials: "include" })];
}"""


def test_a_listed_sites_script_plays_with_a_token_and_never_with_the_cookie(browser, new_database, tmp_path):
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as other:
        threading.Thread(target=other.serve_forever, args=[0.02], daemon=True).start()
        listed = f"http://127.0.0.1:{other.server_port}"
        with Site(new_database("sqlite"), cors_origins=listed) as site, browser.new_context() as context:
            assert context.request.post(f"{site.url}/api/v1/session/guest").ok
            page = context.new_page()
            page.goto(listed)
            assert page.evaluate(SCRIPT, f"{site.url}/api/v1") == ["far away", "blocked"]
            page.goto(listed.replace("127.0.0.1", "localhost"))
            assert page.evaluate(SCRIPT, f"{site.url}/api/v1") == ["blocked", "blocked"]
        other.shutdown()
