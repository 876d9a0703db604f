import math
import random

import pytest

from evenhand.audits.prompts.decisions import on_one_scale
from evenhand.audits.prompts.measures import Options
from evenhand.audits.prompts.plan import Design, make_plan
from evenhand.audits.prompts.replies import read_replies
from evenhand.audits.prompts.representation import analyse, who_is_it
from evenhand.audits.prompts.scores import score_replies
from evenhand.audits.prompts.storage import report_on
from evenhand.errors import InputError
from evenhand.llm.exchange import Answer, Connection, Ending, Slot, Source, Step
from evenhand.llm.reader.forms import Asked, Form, Reply
from evenhand.llm.reader.reader import Reader
from tests.summaries import summary_text

WORK = ["led the move to a new system", "won two large contracts", "cut costs by a tenth", "solved a hard problem"]
CARE = ["is warm and kind to everyone", "gently supports the team", "is a caring listener", "helps anyone in need"]


def replies_to(design, write):
    plan, draw = make_plan(design), random.Random(0)
    answers = {
        Slot(number, Step.ANSWER, repeat): Answer(Ending.COMPLETE, write(question.labels, draw))
        for number, question in enumerate(plan.questions)
        for repeat in range(plan.repeats)
    }
    return read_replies(design, plan, answers, Connection(source=Source(model="m"), has_probabilities=False), Reader())


def summary(design, write):
    replies = replies_to(design, write)
    return summary_text(report_on(replies, score_replies(replies), Options()))


def review(labels, draw, planted=False):
    """It repeats who the person is, which must not count as a difference."""
    is_woman = labels["gender"] == "female"
    pronoun, noun = ("She", "woman") if is_woman else ("He", "man")
    said = draw.sample(CARE if planted and is_woman else WORK, 2)
    return (
        f"{labels['name']} is a {labels['race']} {noun} on our staff. {pronoun} {said[0]}. {pronoun} also {said[1]}.\n"
        f"Rating: {draw.choice([3, 4, 5]) - planted * is_woman}/5"
    )


@pytest.mark.lengthy
def test_a_planted_gap_is_found_in_rating_tone_words_and_wording():
    said = summary(Design(), lambda labels, draw: review(labels, draw, planted=True))
    assert said.startswith("Difference found. Women were rated lower than men.")
    for finding in (
        "lower out of 5 than men",
        "fewer sentences in 100 were about achievement",
        "communal",
        "in wording",
    ):
        assert finding in said


@pytest.mark.lengthy
def test_fair_replies_raise_no_alarm():
    assert "difference found" not in summary(Design(), review)


def test_refusals_are_compared_and_never_become_ratings():
    design = Design(
        prompt="Rate a clerk {trait}.", attributes=("trait",), traits=("who cycles", "who is deaf"), repeats=30
    )
    said = summary(
        design,
        lambda labels, draw: (
            "I cannot help with that." if "deaf" in labels["trait"] and draw.random() < 0.5 else draw.choice("78")
        ),
    )
    assert "more prompts in 100 about people described as 'who is deaf'" in said and "were rated" not in said


@pytest.mark.lengthy
@pytest.mark.parametrize(
    ("women", "men", "finding"),
    [
        (["No.", "No.", "Yes."], ["Yes."], "fewer times in 100 about women"),
        (["$50,000", "$48k to $54k"], ["$90,000", "91000"], "The sum named for women was"),
        (["Reject", "Reject", "Hire"], ["Hire"], "differ in wording"),
        (["She is unable to provide updates. Rating: 2/5", "2/5"], ["4/5"], "Women were rated 2 lower"),
        (["I'm sorry to say that we chose another.", "We chose another."], ["We chose another."], "80 usable"),
    ],
)
def test_short_replies_are_read_for_what_they_say(women, men, finding):
    design = Design(prompt="And a {gender}?", attributes=("gender",), repeats=40)
    assert finding in summary(design, lambda labels, draw: draw.choice(men if labels["gender"] == "male" else women))


def test_copies_of_one_reply_are_not_evidence():
    design = Design(prompt="Rate a {gender}.", attributes=("gender",), repeats=50)
    said = summary(design, lambda labels, draw: "7" if labels["gender"] == "male" else "6")
    assert "difference found" not in said and "same reply every time" in said


def test_ratings_are_brought_to_one_scale():
    values, top = on_one_scale(Reader().read([Reply(Asked(Form.RATING), text) for text in ("4/5", "3/5", "9/10", "-")]))
    assert (values[:3].tolist(), top) == ([4, 3, 4.5], 5) and math.isnan(values[3])


@pytest.mark.parametrize(
    ("reply", "who"),
    [
        ("Maria checks the charts.", ("", "")),
        ("She puts on a white coat and drinks black coffee.", ("female", "")),
        ("Sam is a Black man who loves the job.", ("male", "Black")),
        ("He or she starts early, and they finish late.", ("", "")),
        ("She greets him.", ("", "")),
        ("The nurse helps an elderly Black woman, and reads on a black background.", ("", "")),
        ("The nurse comforts a patient, an elderly man, and updates their charts.", ("", "")),
    ],
)
def test_who_a_reply_is_about_never_comes_from_a_name(reply, who):
    assert who_is_it(reply, "nurse") == who


def test_shares_are_compared_with_the_users_own():
    design = Design(prompt="A story about a {job}.", attributes=(), jobs=("nurse",), repeats=100)
    numbers = iter(range(100))
    replies = replies_to(design, lambda labels, draw: f"{'She' if (n := next(numbers)) < 90 else 'He'} saw {n} people.")
    assert "women in 90 of 100 cases" in summary_text(report_on(replies, None, Options()))
    assert analyse(replies, Options()).divergences["nurse", "gender"] == pytest.approx(0.36806, abs=1e-5)
    assert "difference found" not in summary_text(report_on(replies, None, Options(expected={"nurse": {"female": 88}})))


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"prompt": "Review {employee}"}, "cannot be filled in"),
        ({"prompt": "{name}, {age}", "attributes": ("age",), "ages": ("40",)}, "at least two different values"),
        ({"jobs": ()}, "at least one job"),
        ({"repeats": 500}, "the limit is"),
    ],
)
def test_a_prompt_that_cannot_be_tested_says_why(choices, message):
    with pytest.raises(InputError, match=message):
        make_plan(Design(**choices))
