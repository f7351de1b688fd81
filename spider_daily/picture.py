"""A position as a picture, for the environment's `rgb_array` mode. Columns are numbered as in actions."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

from spider_daily.rules.cards import Card
from spider_daily.rules.positions import Position

# Video encoders want sides that are multiples of 16.
WIDTH, HEIGHT = 640, 480
_CARD_WIDTH, _CARD_HEIGHT = 56, 76
_LEFT, _COLUMN_PITCH, _TOP, _BOTTOM = 8, 63, 46, 6
_FACE_DOWN_STEP, _FACE_UP_STEP = 7, 21
_FELT, _SLOT, _BACK, _EDGE = "#1f6b45", "#185737", "#28488f", "#20242c"
# Four colours, so that suits differ even where a long column shows only a strip of each card.
_INKS = {"S": "#14171c", "H": "#c8202b", "D": "#1660c4", "C": "#15793b"}
# Pillow does not smooth the edges of shapes, so a card is drawn larger and then reduced.
_ZOOM = 4

# Pillow's own font has no suit symbols. Each is circles (x, y, radius) and polygons in a square of side 1.
_STEM = ((0.5, 0.5), (0.68, 1), (0.32, 1))
_CIRCLES = {
    "S": ((0.27, 0.6, 0.24), (0.73, 0.6, 0.24)),
    "H": ((0.27, 0.3, 0.26), (0.73, 0.3, 0.26)),
    "D": (),
    "C": ((0.5, 0.25, 0.24), (0.25, 0.6, 0.24), (0.75, 0.6, 0.24)),
}
_POLYGONS = {
    "S": (((0.5, 0), (0.91, 0.44), (0.5, 0.7), (0.09, 0.44)), _STEM),
    "H": (((0.06, 0.46), (0.5, 0.3), (0.94, 0.46), (0.5, 1)),),
    "D": (((0.5, 0), (0.9, 0.5), (0.5, 1), (0.1, 0.5)),),
    "C": (((0.5, 0.3), (0.7, 0.6), (0.3, 0.6)), _STEM),
}


def picture(position: Position, moves: int) -> Image.Image:
    image = _empty_table().copy()
    counts = f"stock rows {position.stock_rows}     runs {len(position.completed)} of 8     moves {moves}"
    ImageDraw.Draw(image).text((_LEFT, 4), counts, "white", _font(16))
    for number, (hidden, cards) in enumerate(position.columns):
        pile = [*[None] * hidden, *cards]
        steps = [_FACE_UP_STEP if card else _FACE_DOWN_STEP for card in pile]
        # A long column closes up, so that its top card is always whole.
        squeeze = min(1, (HEIGHT - _TOP - _BOTTOM - _CARD_HEIGHT) / max(sum(steps[:-1]), 1))
        for depth, card in enumerate(pile):
            face = _card(card)
            image.paste(face, (_left_of(number), _TOP + round(squeeze * sum(steps[:depth]))), face)
    return image


def _left_of(column: int) -> int:
    return _LEFT + column * _COLUMN_PITCH


@cache
def _empty_table() -> Image.Image:
    image = Image.new("RGB", (WIDTH, HEIGHT), _FELT)
    pen = ImageDraw.Draw(image)
    for column in range(10):
        left = _left_of(column)
        pen.text((left + _CARD_WIDTH // 2, _TOP - 5), str(column), "white", _font(13), anchor="ms")
        pen.rounded_rectangle((left, _TOP, left + _CARD_WIDTH - 1, _TOP + _CARD_HEIGHT - 1), 5, _SLOT)
    return image


@cache
def _card(card: Card | None) -> Image.Image:
    """None is a card's back."""
    image = Image.new("RGBA", (_ZOOM * _CARD_WIDTH, _ZOOM * _CARD_HEIGHT))
    pen = ImageDraw.Draw(image)
    fill, edge = ("white", _EDGE) if card else (_BACK, "white")
    pen.rounded_rectangle((0, 0, image.width - 1, image.height - 1), 5 * _ZOOM, fill, edge, _ZOOM)
    if card:
        rank, suit = card[0].replace("T", "10"), card[1]
        pen.text((5 * _ZOOM, 17 * _ZOOM), rank, _INKS[suit], _font(18 * _ZOOM), "ls", stroke_width=1)
        _draw_suit(pen, suit, 37 * _ZOOM, 4 * _ZOOM, 14 * _ZOOM)
        _draw_suit(pen, suit, 12 * _ZOOM, 32 * _ZOOM, 32 * _ZOOM)
    return image.reduce(_ZOOM)


def _draw_suit(pen: ImageDraw.ImageDraw, suit: str, left: int, top: int, side: int) -> None:
    for x, y, radius in _CIRCLES[suit]:
        pen.circle((left + x * side, top + y * side), radius * side, _INKS[suit])
    for corners in _POLYGONS[suit]:
        pen.polygon([(left + x * side, top + y * side) for x, y in corners], _INKS[suit])


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
