import re
from typing import Annotated

from pydantic import AfterValidator, Field

from app.core import reasons
from app.core.http.schemas import Body
from app.core.i18n.languages import languages
from app.manage.admin.schemas import Why
from app.play.players.names import is_printable
from spider_daily.messages import Phrase
from spider_daily.rules.errors import Malformed

MAX_ADDRESS_LENGTH = 2000
_NOT_AN_ADDRESS = Phrase("channel_not_one_address", "must be one address, such as ntfys://example.org/topic")

_Id = Annotated[str, Field(pattern=r"^[a-z0-9-]{1,40}$")]


def _one_address(typed: str) -> str:
    address = typed.strip()
    if not re.fullmatch(r"\w{1,30}://\S+", address) or not is_printable(address):
        raise Malformed(_NOT_AN_ADDRESS())
    return address


def _offered(tag: str) -> str:
    if tag not in languages():
        raise Malformed(reasons.NOT_VALID())
    return tag


class NewChannel(Why):
    league: _Id
    address: Annotated[str, Field(max_length=MAX_ADDRESS_LENGTH), AfterValidator(_one_address)]
    language: Annotated[str, Field(max_length=20), AfterValidator(_offered)] = "en"


class ChannelKey(Body):
    channel: _Id
