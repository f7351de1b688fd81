"""The most characters that each kind of form field takes, which templates have as `longest`."""

from app.manage.accounts.schemas import MAX_PASSWORD_LENGTH
from app.manage.admin.schemas import MAX_REASON_LENGTH
from app.play.players.names import MAX_NAME_LENGTH, MAX_TYPED_LENGTH
from app.play.players.schemas import MAX_LABEL_LENGTH
from spider_daily.rules.seeds import MAX_SEED_LENGTH

LONGEST = {
    "name": MAX_NAME_LENGTH,
    "typed_name": MAX_TYPED_LENGTH,  # one that is looked up or shortened, not taken as it is
    "label": MAX_LABEL_LENGTH,
    "password": MAX_PASSWORD_LENGTH,
    "reason": MAX_REASON_LENGTH,
    "seed": MAX_SEED_LENGTH,
    "short_code": 40,
    "search": 300,
}
