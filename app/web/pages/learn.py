"""The Learn page, and the lesson of each of the coach's principles."""

from typing import Any

from fastapi import APIRouter, Response
from sqlalchemy import Connection, exists, select

from app.core.db.tables import games
from app.core.errors import NotFound
from app.play.coach.wording import step_views
from app.play.games.views import rule_flags, table_view
from app.play.players.caller import CallerDependency
from app.play.puzzles import daily
from app.play.puzzles.attempts import solved_by_theme
from app.play.puzzles.mistakes import due_mistakes
from app.play.puzzles.ratings import NEWCOMER, rating_of_player
from app.web.pages.rendering import render
from spider_daily.messages import Wording
from spider_engine.expert.coaching.lessons import LESSONS, MODE, Lesson
from spider_engine.expert.coaching.principles import PRINCIPLES
from spider_engine.expert.coaching.steps import steps_of

router = APIRouter(include_in_schema=False)


@router.get("/learn")
async def learn_page(caller: CallerDependency) -> Response:
    now, today = caller.services.clock(), caller.services.today()

    def read(connection: Connection, me: str | None) -> dict[str, Any]:
        solved, of_theme = solved_by_theme(connection, me)
        rating = rating_of_player(connection, me)
        return {
            "solved": solved,
            "solved_of_theme": of_theme,
            "rating": None if rating == NEWCOMER else round(rating.rating),
            "puzzle": daily.standing(connection, me, today),
            "mistakes": due_mistakes(connection, me, now),
            "is_new": rating == NEWCOMER
            and not connection.scalar(select(exists().where(games.c.player_id == (me or "")))),
        }

    progress = await caller.read_public(read)
    return await render(caller, "pages/learn.html", principles=PRINCIPLES.values(), **progress)


@router.get("/principles/{principle_id}")
async def principle_page(caller: CallerDependency, principle_id: str) -> Response:
    if principle_id not in PRINCIPLES:
        raise NotFound
    lesson, ids = LESSONS[principle_id], list(PRINCIPLES)
    return await render(
        caller,
        "pages/principle.html",
        principle=PRINCIPLES[principle_id],
        text=lesson.text(),
        following=PRINCIPLES[ids[(ids.index(principle_id) + 1) % len(ids)]],
        lesson={
            "flags": rule_flags(MODE),
            "better": _line(lesson, lesson.better, caller.language)
            | {"end": caller.language.word(lesson.gain())},
            "other": _line(lesson, lesson.other, caller.language)
            | {"end": caller.language.word(PRINCIPLES[principle_id].fault())},
        },
    )


def _line(lesson: Lesson, line: str, wording: Wording) -> dict[str, Any]:
    return {
        "steps": [step.model_dump() for step in step_views(steps_of(lesson.course(line)), wording)],
        "tables": [table_view(table, 0, 0) for table in lesson.tables(line)],
    }
