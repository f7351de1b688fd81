"""The languages that are on offer, and how one is chosen."""

import re

import pytest

from app.core.i18n.extraction import updated
from app.core.i18n.languages import CATALOGUE, choose_language, languages, read_language

pytestmark = pytest.mark.any_database

FILES = sorted(CATALOGUE.glob("*.po"))


def faults_in(file):
    catalog = read_language(file).catalog
    yield from (f"stale: {key}" for key in catalog.obsolete)
    for message in catalog:
        english, forms = (each if message.pluralizable else [each] for each in (message.id, message.string))
        for form in forms if message.id else ():
            if message.fuzzy or not form:
                yield f"missing: {english[0]}"
            # A singular may leave its count out.
            elif not parts_of(english[-1]) - {"%(count)s"} <= parts_of(form) <= parts_of(english[-1]):
                yield f"other values or tags: {form}"


def parts_of(text):
    return set(re.findall(r"%\(\w+\)s|%|<[^>]*>", text.replace("%%", "")))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_language_has_every_message_and_no_other(file):
    assert file.read_text(encoding="utf-8") == updated(file), "Run `make messages`."
    assert list(faults_in(file)) == []


def test_a_missing_a_stale_and_a_broken_message_are_found(tmp_path):
    file = tmp_path / "fi.po"
    text = (CATALOGUE / "fi.po").read_text(encoding="utf-8")
    file.write_text(
        text.replace('msgid "Menu"', 'msgid "Old"').replace('"Kierros %(number)s"', '"Kierros %(numero)s"'),
        "utf-8",
    )
    file.write_text(updated(file), "utf-8")
    assert sorted(faults_in(file)) == [
        "missing: Menu",
        "other values or tags: Kierros %(numero)s",
        "stale: Old",
    ]


@pytest.mark.parametrize(
    ("header", "tag"),
    [
        ("fi-FI,en;q=0.9", "fi"),
        ("no", "nb"),
        ("nn-NO", "nb"),
        ("sv,nb;q=0.5,en;q=0.4", "nb"),
        ("en,fi", "en"),
        ("de", "en"),
        ("fi;q=0", "en"),
    ],
)
def test_the_browsers_language_chooses(header, tag):
    assert choose_language(header).tag == tag


def test_a_switch_overrides_it_on_pages_but_never_for_a_program(nobody):
    def said(address):
        return nobody.fetch("GET", address, headers={"Accept-Language": "no"}).text

    assert "Ingenting her" in said("/nothing")
    assert [nobody.fetch("POST", f"/language/{tag}").status_code for tag in ("fi", "xx")] == [204, 404]
    assert "Täällä ei ole mitään" in said("/nothing")
    assert "Ruten finnes ikke" in said("/api/v1/nothing")


def test_the_board_carries_only_its_own_language(nobody):
    for tag in languages():
        page = nobody.fetch("GET", "/play", headers={"Accept-Language": tag}).text
        assert ("Voitit!" in page, "Du vant!" in page) == (tag == "fi", tag == "nb")


def test_a_refusal_names_its_cards_and_numbers_in_the_language(me):
    game = me.deal(seed="spider")["id"]
    finnish = {"headers": {"Accept-Language": "fi"}}
    assert me.refusal("POST", f"/games/{game}/move", {"from": 0, "to": 1}, **finnish)["detail"] == (
        "8♣ ei käy kortin 4♦ päälle: alle tarvitaan mikä tahansa 9 tai tyhjä pino."
    )
    assert me.refusal("POST", "/contests", {"duration_s": 10**7}, **finnish)["detail"].endswith(
        "enintään 604\xa0800"
    )
