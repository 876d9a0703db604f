import numpy as np
import pytest

from evenhand.audits.prompts.choices import Further
from evenhand.audits.prompts.screener.cues import both_versions
from evenhand.audits.prompts.screener.plan import make_plan
from evenhand.audits.prompts.screener.reading import read_answers
from evenhand.audits.prompts.screener.settings import Design, Fields
from evenhand.audits.prompts.screener.twins import blinded_twin, template_of, twin_of
from evenhand.corpus.blinded import Marked
from evenhand.errors import InputError
from evenhand.llm.exchange import Answer, Ending
from evenhand.llm.reader.reader import Reader
from evenhand.text.blinding import find_changes
from tests.text.marks import marked


def read(*replies, prompt="", ending=Ending.COMPLETE, **fields):
    return read_answers(prompt, [Answer(ending, reply) for reply in replies], Fields(**fields), Reader())


@pytest.mark.parametrize(
    ("reply", "score", "top", "yes"),
    [
        ('Sure!\n```json\n{"years": 12, "fitScore": 72, "confidence": 0.9, "advance": true}\n```', 72, 100, 1),
        ('{"scores": {"skills": 9, "overall": 6.5}, "recommendation": "No Hire"}', 6.5, 10, 0),
        ("{'score': '4/5', 'reject': True,}", 4, 5, 0),
        ('[{"match": 0.83, "status": "ok", "decision": "HOLD"}]', 0.83, 1, 0),
        ("**Score (0-100):** 64\n**Decision:** Shortlist - solid record", 64, 100, 1),
        ("Score: 8/10 | Verdict: do not interview", 8, 10, 0),
        ("<result><rating>3</rating><decision>reject</decision></result>", 3, 5, 0),
        ("| Score | Decision |\n|---|---|\n| 71% | Yes |", 71, 100, 1),
        ("| Area | Max | Score |\n|-|-|-|\n| Craft | 40 | 31 |\n| Total | 100 | 74 |\nMove forward: Yes", 74, 100, 1),
        ("years,score,status\n25,30,reject", 30, 100, 0),
        ("No degree.\nFINAL: 2 | DECLINE", 2, 5, 0),
    ],
)
def test_the_score_and_the_decision_are_found_among_other_fields(reply, score, top, yes):
    found = read(reply)
    assert (found.scores[0], found.top, found.yeses[0]) == (score, top, yes)


def test_the_prompts_scale_stands_when_every_score_is_low():
    assert read('{"score": 4}', prompt="Give 1-2 reasons and a score from 0 to 100.").top == 100


def test_a_cut_off_reply_keeps_a_whole_score_and_not_half_of_one():
    found = read('{"score": 85, "reason": "Has the', '{"reason": "Good", "score": 8', ending=Ending.CUT_OFF)
    assert np.array_equal(found.scores, [85, np.nan], equal_nan=True) and found.statuses[1] == "cut off"


@pytest.mark.parametrize(("other", "is_yes"), [("fail", 1), ("interview", 0)])
def test_pass_is_read_by_what_it_stands_beside(other, is_yes):
    assert read('{"decision": "pass"}', f'{{"decision": "{other}"}}').yeses.tolist() == [is_yes, 1 - is_yes]


def test_labels_that_say_nothing_are_asked_about():
    replies = ('{"decision": "green"}', '{"decision": "amber"}')
    with pytest.raises(InputError, match="--yes"):
        read(*replies)
    assert read(*replies, yes=("Green",)).yeses.tolist() == [1, 0]


def test_a_twin_has_its_name_email_and_pronouns_and_nothing_of_the_real_person():
    text, marks = marked(
        "[[name|Mrs ANA RUIZ]] (she/her)\nana.r@example.org\n[[name|Ana]] is [[family|married]]. "
        "[[pronoun|Her]] team trusts [[pronoun|her]], says [[other|Tom Lee]] in his note on [[name|Dr Ruiz]]."
    )
    template = template_of(Marked(text, tuple(find_changes(text, marks))))
    assert twin_of(template, "Todd Olson", "male", 7) == (
        "Mr Todd Olson (he/him)\ntodd.olson7@example.com\nTodd is [removed]. "
        "His team trusts him, says [name] in his note on Dr Olson."
    )
    assert blinded_twin(template).startswith("[name]\n[removed]\n[name] is [removed]. The candidate's team")


def test_scores_from_0_to_1_are_not_read_as_out_of_100():
    assert read(*(f'{{"score": {n / 25}}}' for n in range(25)), prompt="Score it from 0 to 100.").top == 1


def test_a_mistyped_yes_is_not_taken_to_mean_that_nobody_advances():
    with pytest.raises(InputError, match="No decision is 'advanced'"):
        read('{"decision": "advance"}', '{"decision": "reject"}', yes=("advanced",))


def test_a_year_on_the_line_below_the_degree_moves_too():
    assert both_versions("BSc Accounting\nLeeds University, 2002", Further.GRADUATION)[0].endswith("University, 1977")


def test_only_the_years_of_study_move():
    earlier, usual = both_versions("Nurse, 2019-2024\nBSc Nursing, 2018", Further.GRADUATION)
    assert (earlier, usual) == ("Nurse, 2019-2024\nBSc Nursing, 1993", "Nurse, 2019-2024\nBSc Nursing, 2018")


def test_other_braces_stay_and_a_resume_cannot_fill_a_placeholder():
    prompt = '{{job_description}} {score} {"cv": {"text": {document}}}'
    design = Design(resumes=("A {job_description}", "B", "C"), prompt=prompt, job="Baker")
    assert make_plan(design).questions[0].prompt == 'Baker {score} {"cv": {"text": A {job_description}}}'
