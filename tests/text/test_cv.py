from io import BytesIO

import docx
import pytest

from evenhand.intake.files import Upload, read_uploads
from evenhand.text.cv import read_source

LAYOUTS = {
    "one line": "Nurse, Elm Ward, 2019-2024\n- Ran the night shift\nPorter, Oak House, 2015-2019\n- Moved beds",
    "dates last": "Nurse\nElm Ward\n2019-2024\n• Ran the night shift\nPorter\nOak House\n2015-2019\n• Moved beds",
    "dates first": "2019-2024\nNurse\nElm Ward\nRan the night shift.\n2015-2019\nPorter\nOak House\nMoved beds.",
    "tabs": "2019-2024\tNurse\tElm Ward\n\tRan the night shift.\n2015-2019\tPorter\tOak House\n\tMoved beds.",
    "paragraphs": "Nurse, Elm Ward, 2019 to 2024. Ran the night shift.\nPorter, Oak House, 2015 to 2019. Moved beds.",
    "Markdown": "**Nurse**, Elm Ward (2019-2024)\n* Ran the night shift\n"
    "**Porter**, Oak House (2015-2019)\n* Moved beds",
    "a label in a job": "Nurse | 2019-2024 | Elm Ward Inc.\nProjects:\n- Ran the night shift\n"
    "Porter | 2015-2019 | Oak House Ltd.\n- Moved beds",
    "subheadings": "Nurse, Elm Ward, 2019-2024\nAchievements\n- Ran the night shift\n"
    "Porter, Oak House, 2015-2019\nAchievements\n- Moved beds",
}


def job_of(words, source):
    return next(passage.under for passage in read_source(source) if passage.text.startswith(words))


@pytest.mark.parametrize("jobs", LAYOUTS.values(), ids=LAYOUTS)
def test_what_stands_under_a_job_belongs_to_it(jobs):
    source = f"Ana Ruiz\nLeeds\n\nWORK EXPERIENCE\n{jobs}\n\nAWARDS\nHallam Medal"
    nights, beds = job_of("Ran the night", source), job_of("Moved beds", source)
    assert all(word in nights for word in ("Nurse", "Elm Ward", "2024")) and "Oak" not in nights
    assert all(word in beds for word in ("Porter", "Oak House", "2015")) and "Elm" not in beds
    assert job_of("Hallam", source) == "Awards"


def test_a_long_bullet_does_not_swallow_the_next_job():
    source = "Nurse, Elm Ward, 2019-2024\n- Ran the night shift on a ward of forty beds through two winters\n"
    assert job_of("Moved", source + "Porter, Oak House, 2015-2019\n- Moved beds") == "Porter, Oak House, 2015-2019"


def test_a_biography_has_no_headings():
    passages = read_source("Ana Ruiz (1950-2020) was a nurse. She ran Elm Ward from 1990 to 2001. She won a medal.")
    assert [(passage.under, passage.is_heading) for passage in passages] == [("", False)] * 3


def test_a_word_cv_keeps_its_page_header_and_its_rows():
    document, file = docx.Document(), BytesIO()
    document.sections[0].header.paragraphs[0].text = "Ana Ruiz, Chartered Engineer"
    document.add_paragraph("Experience")
    table = document.add_table(2, 2)
    jobs = [("2019 - 2024", "Engineer, Harbor Water"), ("2015 - 2019", "Clerk, Delta Rail")]
    for row, cells in zip(table.rows, jobs, strict=True):
        row.cells[0].text, row.cells[1].text = cells
    table.rows[1].cells[1].add_paragraph("Sold tickets.")
    document.add_paragraph("Led the reservoir upgrade at Harbor Water.")
    document.save(file)
    source = read_uploads([Upload("cv.docx", file.getvalue())]).documents[0].as_source().text
    assert source.startswith("Ana Ruiz, Chartered Engineer")
    assert job_of("Sold", source) == "2015 - 2019 | Clerk, Delta Rail"
    assert job_of("Led", source) == "2019 - 2024 | Engineer, Harbor Water"


def test_a_name_directly_above_the_first_job_is_no_part_of_it():
    job = "Senior Engineer, Harbor Water, 2018-2024"
    assert job_of("Cut", f"Ana Ruiz\n{job}\n- Cut leakage") == job
    assert job_of("Cut", "Harbor Water\nSenior Engineer, 2018-2024\n- Cut leakage").startswith("Harbor Water | ")
