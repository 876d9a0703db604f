import datetime

import pytest

from evenhand.intake.dates import AmbiguousDates, DateOrder, parse_dates

TODAY = datetime.date(2026, 1, 1)


def read(values, order=None):
    return [day and day.isoformat() for day in parse_dates("Date", values, order, TODAY).values()]


def test_the_usual_ways_of_writing_a_date():
    same = ["2025-03-14", "2025-03-14 09:30:00", "14.3.2025", "14-Mar-25", "March 14th, 2025", "20250314", "45730"]
    assert read(same) == ["2025-03-14"] * 7
    assert read(["2025 Q2", "04/2025", "2025", "14/3/85"]) == ["2025-04-01", "2025-04-01", "2025-01-01", "1985-03-14"]
    assert read(["", "soon", "31/31/2025", "9999-12-31"]) == [None] * 4


def test_the_column_shows_the_order_or_the_user_is_asked():
    assert read(["03/04/2025", "03/13/2025"])[0] == "2025-03-04"
    assert read(["03/04/2025", "13/03/2025"])[0] == read(["03/04/2025"], DateOrder.DAY_FIRST)[0] == "2025-04-03"
    for values in (["03/04/2025"], ["03/04/2025", "13/03/2025", "03/13/2025"]):
        with pytest.raises(AmbiguousDates, match="could be 3 April or 4 March"):
            read(values)
