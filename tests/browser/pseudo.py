"""A language made from the catalogue, with no Latin letter in it. Any that shows has bypassed the catalogue."""

import re
import string

from babel.messages import Catalog
from babel.messages.pofile import read_po
from playwright.sync_api import Page

from app.core.i18n.extraction import TEMPLATE
from app.core.i18n.languages import Language

# Its dates have no Latin letters either.
TAG = "ru"
_LOWER = "абцдефгхийклмнопярстувшжыз"
_LETTERS = str.maketrans(string.ascii_letters, _LOWER + _LOWER.upper())
_KEPT = re.compile(r"(%\(\w+\)s|<[^>]*>)")
# Cards, keys, zones, addresses, tokens and the names of the site and of a first token are alike in every language.
_UNIVERSAL = re.compile(r"\b[AJQK]\s?[♠♥♦♣]|\([A-Z]\)|http\S+|sd_\S+|Spider Daily|first token|\bUTC\b")

# Text that shows for a moment counts too, and so does text that is hidden or only spoken.
_WATCH = """() => {
  const ATTRIBUTES = ['aria-label', 'aria-valuetext', 'title', 'placeholder', 'alt', 'data-confirm'];
  const skipped = (node) => node?.closest('script, noscript, pre, code, kbd, [translate=no]');
  const read = (node) => {
    if (node instanceof Text && !skipped(node.parentElement) && /[a-z]/i.test(node.data)) sawText(node.data);
    if (!(node instanceof Element) || skipped(node)) return;
    const described = node.matches('meta[name=description], meta[property="og:title"]') ? ['content'] : [];
    for (const name of [...ATTRIBUTES, ...described]) {
      if (/[a-z]/i.test(node.getAttribute(name) ?? '')) sawText(node.getAttribute(name));
    }
    node.childNodes.forEach(read);
  };
  new MutationObserver((changes) => changes.forEach((change) => {
    (change.type === 'childList' ? change.addedNodes : [change.target]).forEach(read);
  })).observe(document, {subtree: true, childList: true, characterData: true, attributeFilter: ATTRIBUTES});
}"""


def pseudo(text: str) -> str:
    return "".join(part if _KEPT.fullmatch(part) else part.translate(_LETTERS) for part in _KEPT.split(text))


def pseudo_language(leaving_out: str | None = None) -> Language:
    catalog = Catalog(locale=TAG)
    with TEMPLATE.open("rb") as lines:
        for message in read_po(lines):
            if message.pluralizable:
                one, many = map(pseudo, message.id)
                catalog.add(message.id, (one, many, many))
            elif message.id and message.id != leaving_out:
                catalog.add(message.id, pseudo(message.id), context=message.context)
    return Language(TAG, catalog)


def latin_in(texts) -> set[str]:
    return {text.strip() for text in texts if re.search("[A-Za-z]", _UNIVERSAL.sub("", text))}


class Reader:
    """Reads all that a page ever holds."""

    def __init__(self, page: Page) -> None:
        self._page, self._texts = page, []
        page.context.expose_function("sawText", lambda text: self._texts.append(text))
        page.context.add_init_script(f"({_WATCH})()")

    def bypasses(self) -> set[str]:
        self._page.evaluate("sawText('')")
        return latin_in(self._texts)
