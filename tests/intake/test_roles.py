import pandas as pd
import pytest

from evenhand.errors import InputError
from evenhand.intake import roles
from evenhand.intake.roles import Role, headed, mentions, rank, resolve
from evenhand.intake.tables import Table

CELLS = pd.DataFrame(
    {"Manager sex": ["F", "M"], "Sex": ["", ""], "Notes": ["a b c", ""], "runID": ["1", "2"], "Gender": ["F", "F"]}
)
GENDER = Role("gender", signs=(mentions("gender|sex"),), called="the gender")


def test_equally_plausible_columns_have_equal_strength_and_the_leftmost_leads():
    ranked = rank(CELLS, GENDER)
    assert list(ranked) == ["Manager sex", "Sex", "Gender"]
    assert len(set(ranked.values())) == 1


def test_a_tiebreak_changes_the_order_and_not_the_strength():
    ranked = rank(CELLS, Role("gender", GENDER.signs, tiebreak=lambda column: column.name))
    assert list(ranked) == ["Sex", "Manager sex", "Gender"]
    assert ranked == rank(CELLS, GENDER)


@pytest.mark.parametrize(
    ("role", "expected"),
    [
        (Role("", signs=("gender", "run id", "sex")), ["Gender", "runID", "Sex"]),
        (Role("", signs=(headed("sex"),)), ["Sex"]),
        (Role("", signs=((mentions("sex"), roles.is_blank),)), ["Sex"]),
        (Role("", GENDER.signs, unless=(mentions("manager"), roles.is_blank)), ["Gender"]),
        (Role("", GENDER.signs, needs=(lambda column: column.cells.nunique() > 1,)), ["Manager sex"]),
        (Role("", ("sex", lambda c: c.name != "runID"), weights=(lambda c: c.words,)), ["Sex", "Notes", "Manager sex"]),
    ],
)
def test_evidence_decides_the_candidates_and_their_order(role, expected):
    assert list(rank(CELLS, role))[:3] == expected


def test_a_column_is_named_turned_off_or_guessed():
    assert resolve(CELLS, GENDER, "run_id") == "runID"
    assert resolve(CELLS, GENDER, "") is None
    assert resolve(CELLS, GENDER, taken=["Manager sex"]) == "Sex"
    with pytest.raises(InputError, match="There is no column 'Race'"):
        resolve(CELLS, GENDER, "Race")


def test_one_message_names_every_role_without_a_column():
    age = Role("age", ("age",), called="the age")
    roles.check_found(CELLS, {GENDER: "Sex"})
    with pytest.raises(InputError, match=r"for the gender or the age\. The columns are 'Manager sex'"):
        roles.check_found(CELLS, {GENDER: [], age: None})


def test_a_column_cannot_have_two_purposes():
    roles.check_distinct("Sex", None, None, "", "")
    with pytest.raises(InputError, match="'Sex' is chosen for two purposes"):
        roles.check_distinct("Sex", "Notes", "Sex")


def test_picking_sheets_keeps_tables_that_are_not_from_a_workbook():
    tables = [Table("a.xlsx", CELLS, "2024"), Table("a.xlsx", CELLS, "2025"), Table("b.csv", CELLS)]
    assert [table.name for table in roles.pick_sheets(tables, ["2025"])] == ["a.xlsx, sheet 2025", "b.csv"]
    with pytest.raises(InputError, match="no sheet '2026'"):
        roles.pick_sheets(tables, ["2026"])


def test_headings_take_their_first_spelling():
    assert list(roles.respell(CELLS[["Sex", "Notes"]], ["SEX", "sex"])) == ["SEX", "Notes"]
