"""Shared writers, repeated subjects, ratings and copies."""

import numpy as np
import pytest
import statsmodels.api as sm

from evenhand.corpus.columns import choose_columns, guess_noun
from evenhand.corpus.titles import letter_titles
from evenhand.stats.estimate import Design
from evenhand.stats.means import mean_difference
from tests.audits.letters.helpers import grouping_of, sheet_of
from tests.corpus.test_grouping import table

FORM = "This letter confirms that the applicant attended my course."


def guessed(rows):
    sheet = sheet_of(rows)
    return choose_columns(sheet.frame, sheet.text)


def repeating(*headings):
    return table(*(("FM"[n % 2], *[f"X{n % 4}"] * len(headings)) for n in range(8)), columns=("gender", *headings))


@pytest.mark.parametrize(
    "heading",
    [
        "Writer",
        "referee_name",
        "Author ID",
        "Line Manager",
        "Manager's name",
        "ReviewerID",
        "Name of referee",
        "Referee 1",
        "Manager / Reviewer",
    ],
)
def test_a_writer_column_is_used_unasked(heading):
    columns = guessed(repeating(heading))
    assert (columns.writer, columns.person, columns.names) == (heading, None, ())


@pytest.mark.parametrize(
    ("heading", "values"), [("Manager", "YN"), ("Referee", "FM"), ("Manager gender", "AB"), ("Manager level", "AB")]
)
def test_what_is_only_about_a_writer_is_not_the_writer(heading, values):
    assert guessed(table(*(("FM"[n // 4], values[n % 2]) for n in range(8)), columns=("sex", heading))).writer is None


@pytest.mark.parametrize(
    "heading", ["professor_name", "Name", "Employee", "Instructor", "Staff number", "Candidate name"]
)
def test_repeated_subjects_count_once_under_any_heading(heading):
    (contrast,) = grouping_of(repeating(heading)).contrasts
    assert (contrast.unit, contrast.design.units) == ("person", 4)


def test_a_shared_first_name_or_a_shared_name_with_its_own_id_is_not_one_person():
    people = [("FM"[n % 2], f"A{n % 4}", f"B{n}") for n in range(8)]
    assert guessed(table(*people, columns=("gender", "First name", "Last name"))).person is None
    assert guessed(table(*people, columns=("gender", "Name", "Employee ID"))).person is None


def test_one_name_for_each_group_is_the_group_and_is_pointed_out():
    grouping = grouping_of(table(*[("F", "Kelly"), ("M", "Joseph")] * 6, columns=("gender", "name")))
    assert grouping.contrasts[0].unit == "letter"
    assert "Names repeat" in grouping.notes[0]


def test_teachers_write_letters_and_students_write_reviews():
    rows = repeating("Professor", "Student")
    assert (guessed(rows).writer, guessed(rows).person) == ("Professor", "Student")
    rows[0][-1] = "review"
    assert (guessed(rows).writer, guessed(rows).person) == ("Student", "Professor")


def test_a_professor_with_letters_about_women_and_men_wrote_them():
    columns = guessed(table(*(("FM"[n % 2], f"X{n % 3}") for n in range(12)), columns=("gender", "Professor")))
    assert (columns.writer, columns.person) == ("Professor", None)


def test_a_writer_about_both_groups_is_a_stratum_and_any_other_a_unit():
    letters = [("F", "both"), ("M", "both"), ("M", "both"), ("F", "a"), ("F", "a"), ("M", "b"), ("M", "b"), ("M", "")]
    (contrast,) = grouping_of(table(*letters, columns=("gender", "writer"))).contrasts
    design = contrast.design
    assert [len(set(design.strata[part])) for part in (slice(3), slice(3, 8), slice(8))] == [1, 1, 2]
    assert (contrast.unit, design.units) == ("observation", 6)


def test_a_harsh_writer_who_gets_mostly_women_is_no_gap():
    letters = [*[("F", "harsh")] * 9, ("M", "harsh"), ("F", "kind"), *[("M", "kind")] * 9]
    (contrast,) = grouping_of(table(*letters, columns=("gender", "writer"))).contrasts
    values = np.array([writer == "kind" for _, writer in letters], dtype=float)
    assert mean_difference(values[contrast.rows], contrast.design, 1).value == 0


def test_people_shared_between_writers_give_about_the_variance_of_clustering_by_person():
    rng = np.random.default_rng(0)
    person = np.repeat(np.arange(400), 3)
    in_group, writer = person % 2 == 0, rng.integers(8, size=1200)
    values = rng.normal(size=400)[person] + 0.3 * rng.normal(size=1200) + writer
    clusters = np.unique(person * 8 + writer, return_inverse=True)[1]
    ours = mean_difference(values, Design(in_group, writer, clusters=clusters, links=(person,)), 1)
    fit = sm.OLS(values, np.column_stack([in_group, np.eye(8)[writer]])).fit(
        cov_type="cluster", cov_kwds={"groups": person}
    )
    assert ours.se == pytest.approx(fit.bse[0], rel=0.05)


def test_wording_is_compared_at_the_same_rating_and_job():
    rows = table(
        *(("FM"[n % 2], str(n // 2 % 3), "ab"[n // 6 % 2]) for n in range(24)), columns=("sex", "Rating", "job")
    )
    assert len(set(grouping_of(rows).contrasts[0].design.strata)) == 3
    assert len(set(grouping_of(rows, adjust="job").contrasts[0].design.strata)) == 6
    assert grouping_of(rows, rating="").contrasts[0].design.strata is None


@pytest.mark.parametrize(
    ("headings", "first", "noun"),
    [
        (["Review"], FORM, "review"),
        (["Manager comments"], FORM, "review"),
        (["Text", "Overall rating"], FORM, "review"),
        (["Text"], f"Annual review: Sam\n{FORM}", "review"),
        (["Reference letter", "Rating"], FORM, "letter"),
        (["Text"], FORM, "letter"),
        (["Text"], "Dear Review Committee,\nI recommend Sam to you.", "letter"),
        (["Text"], "She reviewed our accounts and wrote the peer review policy for the whole of the firm.", "letter"),
    ],
)
def test_reviews_are_called_reviews(headings, first, noun):
    sheet = sheet_of([[*headings, "Office"], *([first, *[str(n)] * len(headings)] for n in range(4))])
    assert guess_noun(sheet.frame, sheet.text) == noun


@pytest.mark.parametrize(
    ("headings", "one", "other", "is_copy"),
    [
        (["Applicant"], ["A"], ["B"], False),
        (["Applicant"], ["A"], ["a "], True),
        (["Name"], ["Ana Ruiz"], ["Ana Ruiz"], True),
        (["Name", "Referee"], ["Ana Ruiz", "X"], ["Ana Ruiz", "Y"], False),
        (["Office"], ["North"], ["North"], False),
    ],
)
def test_only_a_repeat_of_the_same_persons_letter_is_dropped(headings, one, other, is_copy):
    men = [["M", *(f"{value} {n}" for value in one), f"{FORM} It was number {n}."] for n in range(2)]
    rows = [["gender", *headings, "letter"], ["F", *one, FORM], ["F", *other, FORM], *men]
    if "Referee" in headings:
        men[0][2] = men[1][2] = "X"
    assert ("duplicate" in grouping_of(rows).unusable[1]) == is_copy


@pytest.mark.parametrize("heading", ["Rating (1-5)", "2025 Rating", "FY25 overall rating", "Overall score out of 10"])
def test_a_rating_is_known_with_its_year_or_scale(heading):
    assert guessed(repeating(heading)).rating == heading


@pytest.mark.parametrize(
    ("heading", "values"),
    [("Faculty", ["Arts", "Law", "Science"]), ("Employee", ["Full-time"] * 3), ("Name", ["Redacted"] * 3)],
)
def test_a_value_that_women_and_men_share_is_no_person_and_costs_no_form_letter(heading, values):
    rows = [["gender", heading, "letter"], *(["FM"[n % 2], values[n % 3], FORM] for n in range(12))]
    assert guessed(rows).person is None
    assert set(grouping_of(rows).statuses) == {"analysed"}


def test_a_first_name_alone_is_not_taken_for_the_person():
    assert guessed(repeating("First name")).person is None


def test_a_form_letter_that_names_only_the_employer_is_kept():
    letter = "This person worked at Acme. Acme was satisfied with the work."
    assert set(grouping_of([["gender", "letter"], *[["F", letter]] * 3, ["M", FORM]]).statuses) == {"analysed"}


def test_another_part_of_the_review_is_pointed_out():
    sheet = sheet_of([["Strengths", "Areas to improve"], [f"{FORM} {FORM}", FORM]])
    assert "'Areas to improve'" in sheet.notes[0]


def test_a_letter_is_found_again_by_its_folder_or_by_who_it_is_about():
    sheet = sheet_of({f"all/{name}/reference.txt": FORM.encode() for name in ("Ana Ruiz", "Tom Berg")})
    columns = choose_columns(sheet.frame, sheet.text)
    assert letter_titles(sheet, columns) == ["Ana Ruiz/reference.txt", "Tom Berg/reference.txt"]
    rows = [["Employee ID", "Employee", "Review"], ["E1", "Ana Ruiz", FORM]]
    assert letter_titles(sheet_of(rows), guessed(rows)) == ["Ana Ruiz, row 2"]
