import sys


def plain(text: str) -> str:
    """Another's words must neither drive the terminal, nor be more than it can encode."""
    shown = "".join(each if each.isprintable() or each == "\n" else "?" for each in text)
    encoding = sys.stdout.encoding or "utf-8"
    try:
        shown.encode(encoding)
    except UnicodeEncodeError:
        return shown.translate(str.maketrans("♠♥♦♣", "SHDC")).encode(encoding, "replace").decode(encoding)
    return shown
