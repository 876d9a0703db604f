import pytest

from evenhand.audits.hallucinations.sources import assemble_with_sources
from evenhand.intake.files import Document
from tests.audits.hallucinations.test_sources import intake

ANA = "Dear all, I am writing to recommend Ana Ruiz. Ana ran the ward for years."
NAMELESS = "Dear all, I recommend this fine nurse. She ran the ward for years."
OTHERS = {"Letter for Bo Lindt.txt": NAMELESS}, {"Bo Lindt CV.txt": "Bo Lindt\nPilot"}


def match(name, letter, sources, chosen=None, alone=False):
    """The first letter's certain sources and its doubtful ones."""
    letters, more = ({}, {}) if alone else OTHERS
    sourced = assemble_with_sources(intake({name: letter} | letters), intake(sources | more), chosen=chosen)
    found = sourced.matches[0]
    assert bool(sourced.sheet.frame["Source"][0]) == bool(found.sure)
    return tuple([sourced.files[n].name for n in each] for each in (found.sure, found.doubtful))


@pytest.mark.parametrize(
    ("name", "letter", "source", "text"),
    [
        ("Letter for Ana Ruiz.txt", NAMELESS, "Ana Ruiz CV 2025 (1).txt", "Nurse"),
        ("Ruiz_Ana_reference_v2.txt", NAMELESS, "CV-Ana-Ruiz-2025-03-01-updated.txt", "Nurse"),
        ("Ana Ruiz/letter (1).txt", NAMELESS, "Ana Ruiz/CV 2025.txt", "Nurse"),
        ("Ana Ruiz.txt", ANA, "Ana Ruiz CV.txt", "Paediatric Oncology Nurse"),
        ("Ana Ruiz.txt", ANA, "Ana Ruiz CV.txt", "Anabel Ruiz\nNurse"),
        ("scan0001.txt", ANA, "Ana Ruiz CV.txt", "Nurse"),
        ("Letter for Ana Ruiz.txt", NAMELESS, "Document1.txt", "ANA RUIZ\nNurse"),
        ("draft 3.txt", ANA, "resume.txt", "Curriculum vitae\nAna Ruíz\nNurse"),
        ("Ana Ruiz from Bo Lindt.txt", ANA, "Ana Ruiz staff nurse CV.txt", "Nurse"),
    ],
)
def test_a_pair_is_found_by_the_files_names_or_the_names_inside(name, letter, source, text):
    assert match(name, letter, {source: text}) == ([source], [])


@pytest.mark.parametrize(
    ("name", "letter", "sources"),
    [
        ("Ruiz letter.txt", ANA, {"Ruiz CV.txt": "Carlos Ruiz\nNurse"}),
        ("Ana.txt", NAMELESS, {"Ana Ruiz CV.txt": "Nurse"}),
        ("Ana Ruiz.txt", ANA, {"Anna Ruiz CV.txt": "Anna Ruiz\nNurse"}),
        ("Ana Ruiz.txt", ANA, {"Ana Ruiz Lopez CV.txt": "Nurse"}),
        ("Ana Ruiz.txt", ANA, {"Ana Ruiz CV.txt": "Carla Mendes\nNurse"}),
        ("Ana Ruiz.txt", ANA, {"Ana Ruiz CV 2024.txt": "Porter", "Ana Ruiz resume 2025.txt": "Nurse"}),
    ],
)
def test_an_uncertain_pair_is_not_used_until_it_is_chosen(name, letter, sources):
    assert match(name, letter, sources) == ([], list(sources))
    first = Document(*next(iter(sources.items())))
    assert match(name, letter, sources, chosen={(name, letter): [first]}) == ([first.name], [])
    assert match(name, letter, sources, chosen={(name, "Another letter."): [first]}) == ([], list(sources))


def test_numbered_files_do_not_match_other_numbers():
    assert match("Applicant 2001.txt", NAMELESS, {"Applicant 2002 CV.txt": "Nurse"}) == ([], [])


def test_a_copys_number_does_not_outweigh_the_folder():
    assert match("Tom Berg/letter (1).txt", NAMELESS, {"Ana Ruiz/CV (1).txt": "Nurse"}) == ([], [])


def test_a_cv_and_all_notes_are_read_together():
    sources = {"Ana Ruiz CV.txt": "A", "Ana Ruiz notes.txt": "B", "Ana Ruiz interview notes 2024.txt": "C"}
    assert match("Ana Ruiz.txt", ANA, sources) == (list(sources), [])


def test_a_lone_source_is_used_unless_it_names_someone_else():
    assert match("letter.txt", ANA, {"linkedin.txt": "Nurse since 2015"}, alone=True) == (["linkedin.txt"], [])
    assert match("letter.txt", ANA, {"cv.txt": "Carla Mendes\nReferee: Ana Ruiz"}, alone=True) == ([], ["cv.txt"])
