"""QR codes, as pictures that a page can hold."""

import segno


def qr_code(address: str) -> str:
    """An SVG in a `data:` URI, dark on white in either theme."""
    # Trying all eight masks takes most of the time, and our addresses are random enough for any.
    code = segno.make_qr(address, error="m", mask=2)
    return code.svg_data_uri(light="#fff", omitsize=True)
