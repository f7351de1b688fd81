import re

import pytest

from app.core.clock import HOUR
from app.core.i18n.languages import languages
from app.core.paths import STATIC, TEMPLATES
from app.web.pages.assets import asset
from app.web.pages.modules import modules_of
from tests.support.budgets import FIRST_LOAD_BYTES
from tests.support.tournaments import a_round, hold_tournament

pytestmark = pytest.mark.any_database

# The icon, the card back, and the API's answers.
OTHER_BYTES = 6_000


@pytest.mark.parametrize("language", languages())
def test_the_board_with_all_that_it_names_is_within_its_budget(nobody, language):
    page = nobody.fetch("GET", "/play", headers={"Accept-Language": language})
    named = re.findall(r'"(/static/[^"]+\.(?:js|css))"', page.text)
    assert {asset(module) for module in modules_of("js/board/main.js")} < set(named)
    answers = [page, *(nobody.fetch("GET", address) for address in named)]
    assert sum(answer.num_bytes_downloaded for answer in answers) < FIRST_LOAD_BYTES - OTHER_BYTES


def test_a_script_is_sent_without_its_types(nobody):
    name = "js/replay/transport.js"
    sent, source = nobody.fetch("GET", asset(name)).text, (STATIC / name).read_text(encoding="utf-8")
    assert ("@param" in source, "@param" in sent, "export" in sent) == (True, False, True)


def test_every_script_is_one_that_some_page_loads():
    loaded = {"js/theme.js", "js/service-worker.js", "js/shared/types.js"}
    for template in TEMPLATES.rglob("*.html"):
        for first in re.findall(r"""["'](js/[^"']+\.js)["']""", template.read_text(encoding="utf-8")):
            loaded.update(modules_of(first, on_demand=True))
    assert {path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*.js")} == loaded


def test_the_pages_on_which_a_round_is_awaited_fetch_all_of_the_board_ahead(site, me, nobody):
    def files_of(visitor, address):
        return set(re.findall(r'"(/static/[^"]+\.(?:js|css))"', visitor.fetch("GET", address).text))

    path, _ = hold_tournament(me, a_round(site, HOUR))
    board = files_of(me, "/play")
    assert [board <= files_of(*each) for each in ((me, path), (me, "/"), (nobody, "/"))] == [
        True,
        True,
        False,
    ]
