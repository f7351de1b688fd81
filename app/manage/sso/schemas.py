from app.core.http.schemas import Body
from app.manage.accounts.schemas import GivenPassword


class LinkAccount(Body):
    password: GivenPassword | None = None
    """Needed if the player has one."""
