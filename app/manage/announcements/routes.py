"""What the console's page of announcements calls. Only operators give addresses, since the server calls them."""

from functools import partial

from app.core.errors import InvalidRequest, NotFound
from app.core.http.routing import PREFIX
from app.core.throttling.rates import Rate
from app.manage.admin.gate import as_operator, console_router
from app.manage.admin.schemas import Why
from app.manage.announcements import channels, sending, texts
from app.manage.announcements.schemas import ChannelKey, NewChannel
from app.play.players.caller import CallerDependency

router = console_router(f"{PREFIX}/admin")


@router.post("/channels", status_code=204)
async def set_channel(caller: CallerDependency, body: NewChannel) -> None:
    try:
        await sending.sender_for(body.address, caller.services.settings.site_name, may_read_files=False)
    except sending.NotSent as failure:
        raise InvalidRequest(failure.message) from None
    await as_operator(
        caller, body.reason, channels.set_channel, body.league, body.address, body.language, caller.origin
    )


@router.post("/channels/test", status_code=204)
async def send_a_test(caller: CallerDependency, body: ChannelKey) -> None:
    """It is sent at once and not by a job, so that the operator sees how it went."""
    settings = caller.services.settings
    await caller.identify(Rate.CHANGES)
    channel = await caller.services.db.read(
        partial(channels.find_channel, settings=settings, key=body.channel)
    )
    if not channel:
        raise NotFound
    caller.release_slot()
    try:
        sender = await channel.sender(settings)
        await sending.send(sender, texts.as_text(channel.name), texts.trial_message(channel))
    except sending.NotSent as failure:
        raise InvalidRequest(failure.message) from None


@router.post("/channels/{league_id}/remove", status_code=204)
async def remove_channel(caller: CallerDependency, league_id: str, body: Why) -> None:
    await as_operator(caller, body.reason, channels.remove_channel, league_id)
