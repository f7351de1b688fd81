"""A report as it is stored: JSON, with its messages as data, to be worded for whoever reads it."""

import json
from dataclasses import asdict
from itertools import pairwise
from typing import Any

import spider_engine.expert.coaching.stored_phrases  # noqa: F401 (declares the phrases of older reports)
from app.play.coach.schemas import ReportView
from app.play.coach.wording import chance_word, principle_title, step_views
from spider_daily.messages import Message, Wording
from spider_daily.rules.actions import parse_play
from spider_daily.rules.modes import MODES
from spider_daily.rules.positions import Position
from spider_engine.expert.answers import Decision, Report
from spider_engine.expert.coaching.comparisons import BETTER_LINE
from spider_engine.expert.coaching.steps import steps_of
from spider_engine.expert.coaching.tables import course_of
from spider_engine.expert.summaries import advice_of, cost_of, summary_of

MOST_COSTLY = 3
_DIGITS = 4


def stored_form(report: Report) -> str:
    opening, play, resigned = (
        round(each, _DIGITS) for each in (report.opening, report.play, report.resigned)
    )
    advice, principle = advice_of(report)
    stored = {
        "summary": summary_of(report).to_json(),
        "advice": advice.to_json(),
        "principle": principle,
        "accuracy": report.accuracy,
        "opening": opening,
        "opening_trusted": report.opening_trusted,
        # From the rounded figures, so that they add up.
        "cards": round(report.outcome - opening + play + resigned, _DIGITS),
        "play": play,
        "resigned": resigned,
        "outcome": report.outcome,
        "undone": report.undone,
        "by_solver": report.by_solver,
        "result": asdict(report.result),
        "expert": asdict(report.expert) if report.expert else None,
        "decisions": list(map(_stored_decision, report.decisions)),
    }
    return json.dumps(stored, separators=(",", ":"))


def _stored_decision(decision: Decision) -> dict[str, Any]:
    stored = {
        "after": decision.after,
        "until": decision.until,
        "chance": round(decision.chance, _DIGITS),
        "trusted": decision.trusted,
        "lost": decision.lost,
        "moves_lost": decision.moves_lost,
        "needless": decision.needless,
        "better": decision.better and list(map(str, decision.better)),
        "reason": decision.reason.to_json(),
    }
    if not (comparison := decision.comparison):
        return stored
    played = comparison.played
    return stored | {
        # The steps are worked out from these two, which take far less room.
        "mode": comparison.better.mode.slug,
        "table": comparison.better.start.to_text(),
        "key_move": comparison.key_move,
        "principle": comparison.principle,
        "played": {"action": str(played.play), "card": played.card, "text": played.text.to_json()},
    }


def read_report(text: str) -> dict[str, Any]:
    """The stored fields, with each decision's `cost`. Release 1.1.0 knew only of needless moves."""
    stored: dict[str, Any] = json.loads(text)
    for each in stored["decisions"]:
        each.setdefault("moves_lost", each["needless"])
        each["cost"] = cost_of(each["lost"], each["moves_lost"], won=bool(stored["outcome"]))
    return stored


def report_view(text: str, wording: Wording) -> ReportView:
    stored = read_report(text)
    decisions = stored["decisions"]
    costly = [index for index, each in enumerate(decisions) if each["better"] and each["cost"]]
    stored["costliest"] = sorted(costly, key=lambda index: -decisions[index]["cost"])[:MOST_COSTLY]
    for above, each in pairwise(decisions[index] for index in stored["costliest"]):
        # The fault that they share is said once.
        if each.get("principle") and each["principle"] == above["principle"]:
            each["reason"]["reason"] = BETTER_LINE.name
    stored["moves_lost"] = sum(each["moves_lost"] for each in decisions)
    for name in stored.keys() & {"summary", "advice"}:
        stored[name] = wording.word(Message.from_json(stored[name]))
    if not stored.get("opening_trusted", True):
        stored["opening_word"] = chance_word(stored["opening"], wording)
    for each in decisions:
        _word_decision(each, wording)
    return ReportView.model_validate(stored)


def _word_decision(decision: dict[str, Any], wording: Wording) -> None:
    decision["reason"] = wording.word(Message.from_json(decision["reason"]))
    if not decision.get("trusted", True):
        decision["chance_word"] = chance_word(decision["chance"], wording)
        decision["left_word"] = chance_word(max(0, decision["chance"] - decision["lost"]), wording)
    if table := decision.get("table"):
        plays = list(map(parse_play, decision["better"]))
        course = course_of(MODES[decision["mode"]], Position.from_text(table), plays)
        decision["steps"] = step_views(steps_of(course), wording)
        decision["principle_title"] = principle_title(decision["principle"], wording)
        decision["played"]["text"] = wording.word(Message.from_json(decision["played"]["text"]))
