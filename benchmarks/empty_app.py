"""The yardstick: what FastAPI and uvicorn cost on this machine with nothing to do."""

from fastapi import FastAPI

app = FastAPI()


@app.get("/")
async def nothing() -> dict[str, bool]:
    return {"ok": True}
