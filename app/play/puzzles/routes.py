from datetime import timedelta
from typing import Annotated

from fastapi import Query
from sqlalchemy import Connection

from app.core import reasons
from app.core.clock import start_of
from app.core.errors import InvalidRequest, NotFound, OtherPlayer
from app.core.http.routing import PREFIX, api_router
from app.core.throttling.rates import Rate
from app.play.players.caller import CallerDependency, for_anyone, for_players
from app.play.players.former import is_someone_else
from app.play.puzzles import daily, schemas
from app.play.puzzles.attempts import Try, note_try
from app.play.puzzles.choosing import next_puzzles
from app.play.puzzles.mistakes import due_mistakes
from app.play.puzzles.ratings import all_puzzle_ratings, rating_of_player, rating_of_puzzle
from app.play.puzzles.views import puzzle_view, solution_view
from spider_daily.puzzles import Puzzle, shipped
from spider_daily.rules.actions import parse_action
from spider_daily.rules.errors import Refusal, in_field

router = api_router("Puzzles", PREFIX + "/puzzles")

PACK_SIZE = 20


@router.get("/daily", **for_anyone(NotFound))
async def get_daily_puzzle(
    caller: CallerDependency, wanted: Annotated[schemas.DailyParameters, Query()]
) -> schemas.PuzzleView:
    """The same for everyone. It grows harder from Monday to Sunday."""
    today = caller.services.today()

    def read(connection: Connection, _me: str | None) -> schemas.PuzzleView:
        if wanted.date and wanted.date > today:
            raise NotFound(reasons.PUZZLE_TO_COME())
        puzzle = daily.puzzle_of(wanted.date or today)
        rating = rating_of_puzzle(connection, puzzle).rating
        return puzzle_view(puzzle, rating, caller.language, solution=wanted.solution)

    return await caller.read_public(read)


@router.get("/next", **for_anyone(NotFound))
async def get_next_puzzle(
    caller: CallerDependency, wanted: Annotated[schemas.ThemeParameters, Query()]
) -> schemas.PuzzleView:
    """One that you have not tried, and should solve about three times in four."""

    def read(connection: Connection, me: str | None) -> schemas.PuzzleView:
        rated = all_puzzle_ratings(connection)
        for puzzle in next_puzzles(connection, me, caller.services.today(), wanted.theme, 1, rated):
            return puzzle_view(puzzle, rated[puzzle.id], caller.language, solution=False)
        raise NotFound(reasons.NO_PUZZLE_LEFT())

    return await caller.read_public(read)


@router.get("/pack", **for_anyone())
async def get_puzzle_pack(
    caller: CallerDependency, wanted: Annotated[schemas.ThemeParameters, Query()]
) -> schemas.Pack:
    """The daily puzzle and your next twenty, with their solutions, to play offline."""
    services, wording = caller.services, caller.language
    now = services.clock()
    today = services.day_at(now)

    def read(connection: Connection, me: str | None) -> schemas.Pack:
        standing = daily.standing(connection, me, today)
        rated, todays = all_puzzle_ratings(connection), daily.puzzle_of(today)
        chosen = next_puzzles(connection, me, today, wanted.theme, PACK_SIZE, rated)
        return schemas.Pack(
            owner=me,
            rating=round(rating_of_player(connection, me).rating),
            day=today,
            day_left_ms=start_of(today + timedelta(1), services.settings.timezone) - now,
            daily=puzzle_view(todays, rated[todays.id], wording, solution=True),
            daily_solved=standing.solved,
            streak=standing.streak,
            puzzles=[puzzle_view(puzzle, rated[puzzle.id], wording, solution=True) for puzzle in chosen],
            mistakes=due_mistakes(connection, me, now),
        )

    return await caller.read_public(read)


@router.get("/{puzzle_id}", **for_anyone(NotFound))
async def get_puzzle(
    caller: CallerDependency, puzzle_id: str, wanted: Annotated[schemas.PuzzleParameters, Query()]
) -> schemas.PuzzleView:
    """A table, a goal and the fewest moves that reach it."""

    def read(connection: Connection, _me: str | None) -> schemas.PuzzleView:
        puzzle = _puzzle(puzzle_id)
        rating = rating_of_puzzle(connection, puzzle).rating
        return puzzle_view(puzzle, rating, caller.language, solution=wanted.solution)

    return await caller.read_public(read)


@router.post("/{puzzle_id}/attempts", status_code=201, **for_players(NotFound, Refusal))
async def attempt_puzzle(
    caller: CallerDependency, puzzle_id: str, body: schemas.Attempt
) -> schemas.AttemptResult:
    """Any line that reaches the goal within its moves solves it. Only your first attempt is rated."""
    await caller.admit(Rate.TRIES)
    puzzle, now = _puzzle(puzzle_id), caller.services.clock()
    today = caller.services.day_at(now)
    # The device is believed about the day, since a streak of puzzles is compared with nobody's.
    day = body.day or today
    is_daily = day <= today and daily.puzzle_of(day) == puzzle
    if body.day and not is_daily:
        raise InvalidRequest(in_field("day", reasons.NOT_THAT_DAYS_PUZZLE()))
    solved = puzzle.is_solved_by([parse_action(action) for action in body.actions])
    steps = solution_view(puzzle, caller.language)

    def write(connection: Connection, me: str) -> schemas.AttemptResult:
        if body.offline_owner and is_someone_else(connection, body.offline_owner, me):
            raise OtherPlayer
        first = note_try(connection, me, Try(puzzle, solved, body.nudged, day if is_daily else None), now)
        return schemas.AttemptResult(
            solved=solved,
            solution=[step.action for step in steps],
            steps=steps,
            rating=round(rating_of_player(connection, me).rating),
            first_try_solved=first.solved,
            rating_change=first.rating_change,
            streak=daily.standing(connection, me, today).streak,
        )

    return await caller.write(write)


def _puzzle(puzzle_id: str) -> Puzzle:
    if puzzle_id not in shipped():
        raise NotFound(reasons.NO_SUCH_PUZZLE())
    return shipped()[puzzle_id]
