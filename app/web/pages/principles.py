"""The coach's principles, each with its lesson."""

from typing import Any

from fastapi import APIRouter, Response

from app.core.errors import NotFound
from app.play.coach.wording import step_views
from app.play.games.views import rule_flags, table_view
from app.play.players.caller import CallerDependency
from app.web.pages.rendering import render
from spider_daily.messages import Wording
from spider_engine.expert.coaching.lessons import LESSONS, MODE, Lesson
from spider_engine.expert.coaching.principles import PRINCIPLES
from spider_engine.expert.coaching.steps import steps_of

router = APIRouter(include_in_schema=False)


@router.get("/principles")
async def principles_page(caller: CallerDependency) -> Response:
    return await render(caller, "pages/principles.html", principles=PRINCIPLES.values())


@router.get("/principles/{principle_id}")
async def lesson_page(caller: CallerDependency, principle_id: str) -> Response:
    if principle_id not in PRINCIPLES:
        raise NotFound
    lesson, ids = LESSONS[principle_id], list(PRINCIPLES)
    return await render(
        caller,
        "pages/lesson.html",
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
