from datetime import date

from app.play.results.standings import period_name


def test_a_week_that_spans_new_year_is_one_week():
    days = [date(2026, 12, 28), date(2027, 1, 3), date(2027, 1, 4), date(2024, 12, 30)]
    assert [period_name("week", day) for day in days] == ["2026-W53", "2026-W53", "2027-W01", "2025-W01"]
