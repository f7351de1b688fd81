"""The one catalogue, and what each side makes of it."""

import io
import re

import jinja2
import pytest
from babel.messages.pofile import read_po
from markupsafe import Markup

import app.main  # noqa: F401  (declares every phrase)
from app.core.i18n.extraction import TEMPLATE, extract
from app.core.i18n.in_scripts import catalogue_for
from app.core.i18n.in_templates import install_language
from app.core.i18n.languages import Language, languages
from spider_daily.messages import PHRASES

RUSSIAN = """
msgid "%(count)s move"
msgid_plural "%(count)s moves"
msgstr[0] "%(count)s ход"
msgstr[1] "%(count)s хода"
msgstr[2] "%(count)s ходов"

msgctxt "verb"
msgid "Open"
msgstr "Открыть"

msgid "Menu"
msgstr "Меню"

msgid "Theme"
msgstr "<i>\\"Тема\\""
"""


@pytest.fixture(scope="module")
def russian():
    return Language("ru", read_po(io.StringIO(RUSSIAN), locale="ru"))


@pytest.fixture(scope="module")
def messages():
    with TEMPLATE.open("rb") as lines:
        return [message for message in read_po(lines) if message.id]


def rendered(language, source, **values):
    environment = jinja2.Environment(autoescape=True)
    install_language(environment, language)
    return environment.from_string(source).render(**values)


def test_the_catalogue_is_current():
    assert TEMPLATE.read_text(encoding="utf-8") == extract(), "Run `make messages`."


def test_every_apostrophe_is_typographic(messages):
    assert [message.id for message in messages if "'" in "".join(message.id)] == []


def test_every_phrase_is_in_it(messages):
    known = {message.id for message in messages}
    for phrase in PHRASES.values():
        assert ((phrase.text, phrase.plural) if phrase.plural else phrase.text) in known, phrase.name


def test_every_placeholder_has_a_name(messages):
    texts = [text for message in messages for text in (message.id if message.pluralizable else [message.id])]
    assert [text for text in texts if "%" in re.sub(r"%\(\w+\)s|%%", "", text)] == []


def test_a_template_gets_its_languages_plurals_and_numbers(russian):
    source = (
        '{% for n in (1, 3, 5, 1001) %}{{ ngettext("%(count)s move", "%(count)s moves", n) }};{% endfor %}'
    )
    assert rendered(russian, source) == "1 ход;3 хода;5 ходов;1\xa0001 ход;"


def test_values_and_translations_stay_text_unless_they_are_meant_as_markup(russian):
    source = '{{ _("<b>%(name)s</b>", name=name) }} {{ _("%(name)s %(tag)s", name=name, tag=tag) }} {{ _("Theme") }}'
    assert rendered(russian, source, name="<i>", tag=Markup("<hr>")) == (
        "<b>&lt;i&gt;</b> &lt;i&gt; <hr> &lt;i&gt;&#34;Тема&#34;"
    )


def test_a_script_is_sent_only_what_it_uses_and_does_not_hold(russian):
    script = """_("Untranslated", { a }); `<${pgettext("verb", "Open")}>`; reason("spider"); ngettext(
        "%(count)s move",
        "%(count)s moves", 1)"""
    assert catalogue_for(languages()["en"], [script]) == {"texts": {}, "reasons": {"spider": "Spider"}}
    assert catalogue_for(russian, [script])["texts"] == {
        "verb\x04Open": "Открыть",
        "%(count)s move": {"one": "%(count)s ход", "few": "%(count)s хода", "many": "%(count)s ходов"},
    }
