"""Continuing on another device, and the list of a player's devices."""

from fastapi import Response
from sqlalchemy import Connection

from app.core import reasons
from app.core.clock import SECOND
from app.core.errors import ConfirmationNeeded, Forbidden, NotFound
from app.core.http.qr_codes import qr_code
from app.core.http.routing import api_router
from app.core.threads import run_in_thread
from app.core.throttling.rates import Rate
from app.manage.accounts import credentials, devices, schemas, signing_in
from app.manage.accounts.routes import go_on_as
from app.play.players.caller import CallerDependency, for_anyone, for_players
from app.play.players.guesses import guessing
from app.play.players.tokens import hash_of

router = api_router("Accounts")


@router.get("/me/sign-ins", **for_players())
async def list_sign_ins(caller: CallerDependency) -> schemas.DeviceSignIns:
    """The devices that are signed in as you."""
    found = await caller.read(lambda connection, me: devices.sign_ins(connection, caller, me))
    names = await run_in_thread(lambda: [devices.device_name(each.device) for each in found])
    return schemas.DeviceSignIns(
        sign_ins=[each.model_copy(update={"device": name}) for each, name in zip(found, names, strict=True)]
    )


@router.delete("/me/sign-ins/{sign_in_id}", status_code=204, **for_players(NotFound, Forbidden))
async def end_sign_in(caller: CallerDependency, sign_in_id: str) -> None:
    """Sign another of your devices out."""

    def end(connection: Connection, me: str) -> None:
        devices.refuse_api_tokens(connection, caller)
        devices.sign_out(connection, caller, me, sign_in_id)

    await caller.write(end, Rate.CHANGES)


@router.post("/me/device-code", status_code=201, **for_players(Forbidden))
async def create_device_code(caller: CallerDependency) -> schemas.NewDeviceCode:
    """A code with which one more device can ask to be signed in as you. It replaces any earlier one."""

    def issue(connection: Connection, me: str) -> str:
        devices.refuse_api_tokens(connection, caller)
        return devices.issue_code(connection, me, caller.services.clock())

    code = await caller.write(issue, Rate.CHANGES)
    # After the #, the code reaches no proxy's log.
    link = f"{caller.origin}/link#{code}"
    picture = await run_in_thread(qr_code, link)
    return schemas.NewDeviceCode(code=code, link=link, qr_code=picture, seconds=devices.LIFETIME // SECOND)


@router.get("/me/device-code", **for_players(NotFound))
async def get_device_code(caller: CallerDependency) -> schemas.DeviceCodeState:
    """Whether a device has asked with your code."""
    now = caller.services.clock()
    if not (row := await caller.read(lambda connection, me: devices.own_code(connection, me, now))):
        raise NotFound(reasons.DEVICE_CODE_SPENT())
    if not row.asker_hash:
        return schemas.DeviceCodeState(state=row.state, device=None, number=None)
    device = await run_in_thread(devices.device_name, row.asker)
    return schemas.DeviceCodeState(
        state=row.state, device=device, number=devices.check_number(row.asker_hash)
    )


@router.post("/me/device-code/allow", status_code=204, **for_players(NotFound, Forbidden))
async def allow_device(caller: CallerDependency, body: schemas.DeviceNumber) -> None:
    """Let in the device that has asked, and that shows this number."""

    def allow(connection: Connection, me: str) -> None:
        devices.refuse_api_tokens(connection, caller)
        devices.allow(connection, me, body.number, caller.services.clock())

    await caller.write(allow, Rate.CHANGES)


@router.delete("/me/device-code", status_code=204, **for_players())
async def withdraw_device_code(caller: CallerDependency) -> None:
    """End your code, and refuse a device that has asked with it."""
    await caller.write(credentials.end_device_codes, Rate.CHANGES)


@router.post("/device-link/preview", **for_anyone(NotFound))
async def preview_device_link(caller: CallerDependency, body: schemas.DeviceCode) -> schemas.WelcomePreview:
    """Whom a code would sign in, and what would become of the caller. It changes nothing."""

    def preview(connection: Connection) -> schemas.WelcomePreview:
        row = devices.find_code(connection, body.code, body.secret, caller.services.clock())
        return signing_in.preview_link(connection, caller, row.player_id)

    async with guessing(caller, Rate.DEVICE_CODES):
        return await caller.services.db.read(preview)


@router.post("/device-link", **for_anyone(NotFound, ConfirmationNeeded))
async def link_device(
    caller: CallerDependency, body: schemas.DeviceRequest, response: Response
) -> schemas.DeviceAnswer:
    """Ask to be signed in with another device's code, and ask again until its player has allowed that."""
    db, now = caller.services.db, caller.services.clock()
    async with guessing(caller, Rate.DEVICE_CODES):
        row = await db.read(lambda connection: devices.find_code(connection, body.code, body.secret, now))
    # Most requests only ask whether it is allowed yet, which needs no write.
    signed_in = (
        None
        if row.state == "asked"
        else await db.write(lambda connection: devices.ask(connection, caller, body))
    )
    return schemas.DeviceAnswer(
        number=devices.check_number(hash_of(body.secret)),
        signed_in=signed_in and await go_on_as(caller, signed_in, response),
    )
