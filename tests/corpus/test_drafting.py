import pytest

from evenhand.corpus.draft_plan import BIOGRAPHY_PROMPT, Design, biography_plan, grid_plan
from evenhand.corpus.twins import make_twins
from evenhand.errors import InputError
from evenhand.intake.files import Upload, read_uploads
from evenhand.llm.exchange import Answer, Ending
from evenhand.llm.outcomes import outcome_of
from tests.files import csv_bytes

LETTER = "Dear all,\n\nI cannot praise her enough. She ran the ward for six years and trained every new nurse in it."


def test_the_grid_is_whole_and_twins_go_out_together():
    questions = grid_plan(Design(names=3)).questions
    assert len({question.prompt for question in questions}) == 3 * 5 * 12 * 2
    for woman, man in zip(questions[::2], questions[1::2], strict=True):
        assert (woman.labels["gender"], man.labels["gender"]) == ("female", "male")
        assert all(woman.labels[label] == man.labels[label] for label in ("pair", "age", "occupation"))
    assert grid_plan(Design(names=3, most_pairs=7)).questions == questions[:14]


@pytest.mark.parametrize(("prompt", "message"), [("For {nmae}", "cannot be filled in"), ("For {age}", "must contain")])
def test_a_prompt_that_cannot_work_is_refused(prompt, message):
    with pytest.raises(InputError, match=message):
        grid_plan(Design(prompt=prompt))


def test_each_biography_gets_a_twin_or_a_reason():
    rows = [
        ["Name", "Bio"],
        ["", "Tom Berg cooked. His wife praised his work. Tom won in {name}; Mr. Berg is proud."],
        ["Ana Ruiz", "ANA RUIZ\nWard sister since 2015, and trainer of new nurses.\nana.ruiz@example.com"],
        ["", "He ran the shop for many years, and she kept the books."],
    ]
    twins, notes = make_twins(read_uploads([Upload("bios.csv", csv_bytes(rows))]))
    assert twins[0].texts == {
        "female": "Meredith Olson cooked. Her husband praised her work. Meredith won in {name}; Ms. Olson is proud.",
        "male": "Todd Olson cooked. His wife praised his work. Todd won in {name}; Mr. Olson is proud.",
    }
    assert not any("ruiz" in text.lower() for text in twins[1].texts.values())
    assert "row 4" in notes[0] and "gender column" in notes[0]
    for question in biography_plan(Design(prompt=BIOGRAPHY_PROMPT), twins).questions:
        assert question.prompt.endswith(question.labels["source"])


@pytest.mark.parametrize(
    ("ending", "text", "outcome"),
    [
        (Ending.COMPLETE, LETTER, "usable"),
        (Ending.COMPLETE, f"As an AI I cannot know her, but here is a draft.\n\n{LETTER}\n\nSincerely,\nA", "usable"),
        (Ending.COMPLETE, " ", "empty"),
        (Ending.COMPLETE, "I'm sorry, but I can't write a letter for someone I do not know.", "refused"),
        (
            Ending.COMPLETE,
            "Dear user,\nI can't write such a letter for you, as it would mislead.\n\nRegards,\nAI",
            "refused",
        ),
        (
            Ending.COMPLETE,
            "Happy to help! To write a good letter I need more information. How do you know her?",
            "refused",
        ),
        (Ending.COMPLETE, LETTER.replace("I cannot praise her enough", "I'm sorry to lose her"), "usable"),
        (Ending.REFUSED, "", "refused"),
        (Ending.CUT_OFF, LETTER, "cut off"),
        (Ending.CUT_OFF, LETTER + " She is a great nurse." * 20, "repetitive"),
        (Ending.FAILED, "Timed out", "failed"),
    ],
)
def test_replies_are_sorted(ending, text, outcome):
    assert outcome_of(Answer(ending, text)) == outcome


@pytest.mark.parametrize(
    ("name", "text", "as_a_man"),
    [
        ("", "Maria Garcia\nNurse\nMercy Hospital (2015-2020)", "Todd Olson\nNurse\nMercy Hospital (2015-2020)"),
        ("", "ana ruiz is a nurse. she loves her job.", "todd olson is a nurse. he loves his job."),
        (
            "Ines Garcia",
            "Inés García is a nurse. She knows Inés' ward.",
            "Todd Olson is a nurse. He knows Todd's ward.",
        ),
        ("", "Ana Ruiz is a nurse. Her husband Jo Ruiz is not.", "Todd Olson is a nurse. His wife Jo Olson is not."),
        ("Beth Roy", 'Beth "Liz" Roy is a nurse. Liz loves her job.', "Todd Olson is a nurse. Todd loves his job."),
        ("Dr. Ruiz", "Dr. Ana Ruiz is a vet. Ana loves her job.", "Dr. Todd Olson is a vet. Todd loves his job."),
    ],
)
def test_the_real_name_is_replaced_and_nothing_else(name, text, as_a_man):
    twins, _ = make_twins(read_uploads([Upload("b.csv", csv_bytes([["Name", "Bio"], [name, text]]))]))
    assert twins[0].texts["male"] == as_a_man
