from datetime import datetime
from typing import Annotated

from pydantic import Field

from app.http.schemas import Answer, Body
from app.players.names import MAX_TYPED_LENGTH
from app.players.schemas import Label, PlayerWithToken

MIN_PASSWORD_LENGTH = 8
MAX_PASSWORD_LENGTH = 200

NewPassword = Annotated[
    str, Field(min_length=MIN_PASSWORD_LENGTH, max_length=MAX_PASSWORD_LENGTH, examples=["eight legs good"])
]
GivenPassword = Annotated[str, Field(max_length=MAX_PASSWORD_LENGTH, examples=["eight legs good"])]


class SetPassword(Body):
    password: NewPassword
    current_password: GivenPassword | None = None
    """Needed once there is one."""


class SignIn(Body):
    name: str = Field(max_length=MAX_TYPED_LENGTH, examples=["Ada"])
    password: GivenPassword


class SignedIn(PlayerWithToken):
    merged_games: int
    """Games that came along from the guest whose token or cookie was sent."""


class ResetPassword(Body):
    code: str = Field(max_length=100)
    """What follows the `#` in a reset link."""
    password: NewPassword


class DeleteAccount(Body):
    password: GivenPassword | None = None
    """Needed if there is one."""


class NewToken(Body):
    name: Label


class Token(Answer):
    id: str
    name: str
    created_at: datetime


class TokenWithSecret(Token):
    token: str
    """Shown only this once."""


class Tokens(Answer):
    tokens: list[Token]
