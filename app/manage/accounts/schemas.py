from datetime import date, datetime
from typing import Annotated, Literal

from pydantic import Field

from app.core.http.schemas import Answer, Body, Parameters
from app.play.games.schemas import ModeAnswer
from app.play.players.names import MAX_TYPED_LENGTH
from app.play.players.schemas import Label, Name, Player, PlayerWithToken

MIN_PASSWORD_LENGTH = 8
MAX_PASSWORD_LENGTH = 200

Fate = Literal["entry", "replaced", "practice", "guest_name"]
NewPassword = Annotated[
    str, Field(min_length=MIN_PASSWORD_LENGTH, max_length=MAX_PASSWORD_LENGTH, examples=["eight legs good"])
]
GivenPassword = Annotated[str, Field(max_length=MAX_PASSWORD_LENGTH, examples=["eight legs good"])]


class SetPassword(Body):
    password: NewPassword
    current_password: GivenPassword | None = None
    """Needed once there is one."""


class SigningIn(Body):
    give_up: list[Annotated[str, Field(max_length=32)]] | None = Field(
        default=None, max_length=10_000, fail_fast=True
    )
    """Send `[]` to be asked before a guest's sign-in stops a ranked result from counting: the answer is then
    `confirmation_needed`. Send its `values.games` to go on. Without this field, nothing is asked."""


class SignIn(SigningIn):
    name: str = Field(max_length=MAX_TYPED_LENGTH, examples=["Ada"])
    password: GivenPassword


class MergedEntry(ModeAnswer):
    game: str
    contest: str
    day: date | None
    fate: Fate
    """`entry`: it is now the account's. `replaced`: so it is, in place of an untouched or a later guest's game.
    `practice`: the account's own entry stands. `guest_name`: so it does, and this one stays on the final
    leaderboard under the guest's name."""


class SignedIn(PlayerWithToken):
    merged_games: int
    """Games that came along from the guest whose token or cookie was sent."""
    merged_entries: list[MergedEntry]
    """What became of the ranked ones."""


class ResetCode(Body):
    code: str = Field(max_length=100)
    """What follows the `#` in a reset link."""


class ResetPreview(Answer):
    name: str
    """Whose password it sets."""
    caller: Player | None
    """Whom the caller would cease to be, if that is someone else."""
    merged_games: int
    """The games of that player that would move to the account. Only a human guest's do."""


class WelcomeCode(Body):
    code: str = Field(max_length=100)
    """What follows the `#` in an invitation or a sign-in link."""


class Welcome(WelcomeCode, SigningIn):
    name: Name | None = None
    """For a new player; made up if absent."""


class WelcomePreview(Answer):
    name: str | None
    """Whom the link signs in; null if it makes a new player."""
    caller: Player | None
    """Who the caller is now, if that is someone else."""
    merged_games: int | None
    """The games of that player that would come along; null if they would only be signed out."""


class ResetPassword(ResetCode, SigningIn):
    password: NewPassword


class ExportParameters(Parameters):
    player: str | None = Field(default=None, max_length=32)
    """For a link on a page: whose data is meant. Anyone else who follows it gets `other_player`."""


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


class DeviceSignIn(Answer):
    id: str
    device: str = Field(examples=["Firefox · Android"])
    """Empty if it is not known."""
    created_at: datetime
    current: bool
    """It is the one that asks."""


class DeviceSignIns(Answer):
    sign_ins: list[DeviceSignIn]


class NewDeviceCode(Answer):
    code: str
    link: str
    qr_code: str
    """The link as an SVG picture in a `data:` URI."""
    seconds: int
    """For which it is good."""


class DeviceCodeState(Answer):
    state: Literal["shown", "asked", "allowed", "used"]
    device: str | None
    """The one that has asked."""
    number: str | None
    """It shows this too."""


class DeviceNumber(Body):
    number: str = Field(max_length=8, examples=["042"])


class DeviceCode(Body):
    code: str = Field(max_length=100, examples=["ABCD-EFGH"])
    secret: str = Field(pattern="^[0-9A-Za-z_-]{16,64}$", examples=["a-random-name-for-this-device"])
    """This device's own random text. The first that is sent with a code is the only one that can use it."""


class DeviceRequest(DeviceCode, SigningIn):
    pass


class DeviceAnswer(Answer):
    number: str
    """Show it, for the player to compare on their other device."""
    signed_in: SignedIn | None
    """Null until the player has allowed it. Ask again in a second or two."""
