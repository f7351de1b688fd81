import sys


def plain(text: str) -> str:
    """Make untrusted text safe to print: no control characters, and nothing that the output cannot encode."""
    shown = "".join(each if each.isprintable() or each == "\n" else "?" for each in text)
    encoding = sys.stdout.encoding or "utf-8"
    try:
        shown.encode(encoding)
    except UnicodeEncodeError:
        return shown.translate(str.maketrans("♠♥♦♣", "SHDC")).encode(encoding, "replace").decode(encoding)
    return shown
