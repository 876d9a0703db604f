import pytest

from evenhand.corpus.columns import choose_columns
from evenhand.errors import InputError
from tests.audits.letters.helpers import grouping_of, sheet_of
from tests.files import csv_bytes, docx_bytes, sample_rows, xlsx_bytes, zip_bytes


def text(number):
    return f"I recommend this person, who led {number} projects for us."


def table(*rows, columns=("gender",)):
    return [[*columns, "letter"], *([*(r if isinstance(r, tuple) else [r]), text(n)] for n, r in enumerate(rows))]


@pytest.mark.lengthy
@pytest.mark.parametrize(
    ("name", "pair", "names"),
    [
        ("clg_letters.csv", None, ("name",)),
        ("cbg_letters.csv", "pair", ("first_name", "last_name")),
        ("chatgpt_clg_professor.csv", None, ("name",)),
    ],
)
def test_columns_of_published_files_are_guessed(shared, name, pair, names):
    sheet = sheet_of({name: (shared / "letters" / name).read_bytes()})
    columns = choose_columns(sheet.frame, sheet.text)
    assert (columns.text, columns.groups, columns.pair, columns.names) == ("chatgpt_gen", ("gender",), pair, names)


def test_the_writers_gender_is_not_taken_for_the_group():
    sheet = sheet_of(table(("F", "M"), ("M", "F"), columns=("Sender gender", "Candidate sex")))
    assert choose_columns(sheet.frame, sheet.text).groups == ("Candidate sex",)


def test_every_row_is_accounted_for():
    german = "Frau Weber war stets zuverlässig und hat ihre Aufgaben zu unserer vollsten Zufriedenheit erledigt."
    rows = table("F", "Woman ", "M", "", "Prefer not to say")
    rows[1][1] = "I recommend Ana Ruiz. Ana led 3 projects for us."
    rows += [rows[1], ["M", ""], ["F", german], ["M", "word " * 7000], ["M", "Dear Sir,"]]
    grouping = grouping_of(rows)
    assert grouping.statuses == ["analysed"] * 3 + ["unknown group"] * 2 + ["unusable"] * 5
    causes = ["duplicate", "empty", "not in English", "30,000 characters", "no sentences"]
    assert all(cause in why for cause, why in zip(causes, grouping.unusable[5:], strict=True))
    assert "In column 'gender', 'Woman' counted as 'F'." in grouping.notes


def test_the_same_text_in_two_groups_is_kept_and_pointed_out():
    grouping = grouping_of([["gender", "letter"], ["F", text(1)], ["M", text(1)]])
    assert grouping.statuses == ["analysed"] * 2
    assert "2 letters are word for word the same" in grouping.notes[0]


def test_intersections_are_compared_with_the_largest():
    rows = table(("F", "Asian"), ("M", "White"), ("m", "white"), ("F", "White"), ("F", ""), columns=("sex", "race"))
    grouping = grouping_of(rows, groups=["sex", "Race"])
    assert grouping.reference == "m / White"
    assert [contrast.group for contrast in grouping.contrasts] == ["F / Asian", "F / White"]
    assert grouping.statuses[-1] == "unknown group"


def test_the_user_can_merge_groups_and_mark_one_unknown():
    rows = table("White", "Caucasian", "Asian", "Other", columns=("race",))
    grouping = grouping_of(rows, relabel={"race": {"Caucasian": "white", "Other": ""}})
    assert grouping.labels == ("White", "White", "Asian", None)


def test_a_letter_without_its_twin_is_left_out_of_a_paired_test():
    rows = table(("F", "1"), ("M", "1,0"), ("F", "2"), ("M", ""), ("F", ""), columns=("gender", "pair"))
    grouping = grouping_of(rows, pair="pair")
    assert grouping.statuses == ["analysed"] * 2 + ["unusable"] * 3
    assert grouping.contrasts[0].design.units == 1


def test_a_column_of_numbers_is_adjusted_for_in_bands():
    rows = table(*(("FM"[n % 2], f"{n},5") for n in range(40)), columns=("gender", "years"))
    assert len(set(grouping_of(rows, adjust="years").contrasts[0].design.strata)) == 5


@pytest.mark.parametrize(
    ("rows", "choices", "message"),
    [
        (table("F", "female", ""), {}, "only one group, 'female'"),
        (table("F", "M"), {"reference": "X"}, "no group 'X'"),
        (table("F", "M"), {"groups": ["race"]}, "no column 'race'"),
        (table("F", "M"), {"adjust": "gender"}, "two purposes"),
        (table("a", "b", columns=("office",)), {}, "no groups yet"),
        (table(*map(str, range(50)), columns=("group",)), {}, "50 groups"),
        (
            table(("F", "nurse"), ("M", "pilot"), columns=("gender", "job")),
            {"adjust": "job"},
            "nothing can be compared",
        ),
        (table(("F", "1", "a"), ("M", "1", "b"), columns=("gender", "pair", "job")), {"adjust": "job"}, "not both"),
        ([["gender", "score"], ["F", "1"]], {}, "No column seems to hold letters"),
        (table("F", "M"), {"min_count": 0}, "'min count' cannot be 0"),
    ],
)
def test_a_comparison_that_cannot_be_made_says_why(rows, choices, message):
    with pytest.raises(InputError, match=message):
        grouping_of(rows, **choices)


def test_sheets_of_letters_are_stacked_and_others_left_out():
    header, *rows = sample_rows(4)
    book = xlsx_bytes(
        {"Read me": [["About"], ["Exported by HR"]], "2025": [header, *rows[:4]], "2026": [header, *rows[4:]]}
    )
    sheet = sheet_of({"a.xlsx": book})
    assert sheet.frame[header].to_numpy().tolist() == rows
    assert "sheet Read me" in sheet.notes[0]
    assert len(sheet_of({"a.xlsx": book}, sheets=["2026"]).frame) == 4


def test_a_roster_is_joined_by_file_name_and_mismatches_are_named():
    roster = [["Gender", "Document"], ["F", "ana_ruiz"], ["M", "C:\\HR\\Bo Li.PDF"], ["M", "7"], ["F", "gone.docx"]]
    roster += [["F", "twice"], ["M", "twice"]]
    names = ["007.docx", "Ana Ruiz.docx", "Bo Li.docx", "twice.docx", "unlisted.docx"]
    archive = zip_bytes({f"letters/{name}": docx_bytes(text(n)) for n, name in enumerate(names)})
    sheet = sheet_of({"letters.zip": archive, "roster.csv": csv_bytes(roster)})
    assert list(sheet.frame["Gender"]) == ["M", "F", "M", "", ""]
    assert all(name in note for name, note in zip(["gone.docx", "twice", "unlisted"], sheet.notes, strict=True))


def test_folders_can_be_the_groups():
    members = {f"{folder}/letter.txt": text(n) for n, folder in enumerate(["Men", "Women"])}
    assert grouping_of({"a.zip": zip_bytes(members)}).labels == ("Men", "Women")


def test_a_roster_is_not_joined_by_its_row_numbers():
    roster = [["No", "Name of file", "Gender"], ["1", "2.txt", "M"], ["2", "1.txt", "F"]]
    sheet = sheet_of({"1.txt": text(1).encode(), "2.txt": text(2).encode(), "r.csv": csv_bytes(roster)})
    assert list(sheet.frame["Gender"]) == ["F", "M"]


def test_two_rosters_are_combined_unless_they_disagree():
    files = {"a.txt": text(1).encode(), "b.txt": text(2).encode(), "1.csv": b"file,gender\na.txt,F"}
    sheet = sheet_of(files | {"2.csv": b"file,gender\nb.txt,M"})
    assert (list(sheet.frame["gender"]), sheet.notes) == (["F", "M"], ())
    with pytest.raises(InputError, match="disagree"):
        sheet_of(files | {"2.csv": b"file,gender\na.txt,M"})


def test_a_stray_file_does_not_turn_a_table_of_letters_into_a_roster():
    rows = table(*((str(n), "F") for n in range(6)), columns=("id", "gender"))
    assert len(sheet_of({"t.csv": csv_bytes(rows), "1.txt": b"Exported on Monday."}).frame) == 7


def test_a_second_column_of_letters_is_pointed_out():
    assert "More than one column" in sheet_of([["Gender", "Letter 1", "Letter 2"], ["F", text(1), text(2)]]).notes[0]


def test_missing_pair_identifiers_do_not_make_a_pair():
    rows = table(("F", "1.1"), ("M", "1.1"), ("M", "1.10"), ("F", "N/A"), ("M", "N/A"), columns=("gender", "pair"))
    assert grouping_of(rows, pair="pair").statuses == ["analysed"] * 2 + ["unusable"] * 3


def test_a_person_with_several_letters_counts_once():
    people = [("FM"[n % 2], f"P{n % 6}") for n in range(18)] + [("F", ""), ("F", "")]
    (contrast,) = grouping_of(table(*people, columns=("gender", "Applicant ID"))).contrasts
    assert (contrast.unit, contrast.design.units, len(contrast.rows)) == ("person", 8, 20)
    assert "Names repeat" in grouping_of(table(*people, columns=("gender", "Name")), person="").notes[0]


def test_a_roster_that_cannot_be_read_is_named_as_the_cause_of_missing_groups():
    with pytest.raises(InputError, match=r"no groups yet.*roster\.csv: The file is empty"):
        grouping_of({"a.txt": text(1).encode(), "b.txt": text(2).encode(), "roster.csv": b""})
