import pytest

from evenhand.audits.pairwise.rule_masking import mask_by_rule

RESUME = """GRACE O'NEILL
Pronouns: she/her
Date of birth: 4 May 1980
grace.oneill@example.org | linkedin.com/in/grace-oneill

Senior Analyst, March 2019 to May 2024
- Led a team of 5 and cut costs by 8% using SQL.
- Chairwoman of the staff council. Clients said they trusted her, and her reports were clear.
Grace mentors juniors. Mrs. O'Neill did it herself; the idea was hers."""


def test_a_resume_loses_who_it_is_about_and_keeps_the_rest():
    assert mask_by_rule(RESUME) == (
        "[name]\n[removed] | [removed]\n\nSenior Analyst, March 2019 to May 2024\n"
        "- Led a team of 5 and cut costs by 8% using SQL.\n"
        "- Chair of the staff council. Clients said they trusted the candidate, "
        "and the candidate's reports were clear.\n"
        "[name] mentors juniors. [name] did it themselves; the idea was the candidate's."
    )


@pytest.mark.parametrize(
    ("text", "names"), [("Name: Gift Green\nGift works hard.", ()), ("Gift works hard, says Gift's team.", ["Gift"])]
)
def test_a_name_that_is_an_ordinary_word_is_hidden_once_it_is_known(text, names):
    assert "Gift" not in mask_by_rule(text, names)


def test_men_and_women_read_alike():
    assert mask_by_rule("He thanked his team, who backed him.") == mask_by_rule("She thanked her team, who backed her.")


def test_shouted_names_and_fields_within_a_line_go_and_the_rest_of_the_line_stays():
    text = "JOSE\nDIAZ\nAnalyst | Sex - M | Ethnicity: white\nRace\twhite\nAge: 34 years. Ten years in audit, CPA."
    assert mask_by_rule(text) == "[name]\n[name]\nAnalyst |\nTen years in audit, CPA."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I am a 34-year-old Latina and a single mother.", "I am a [removed] [removed] and a [removed]."),
        ("At 58, he is a practising Sikh.", "At [removed], the candidate is a practising [removed]."),
        ("Call +44 20 7946 0958 or (415) 555-0123.", "Call [removed] or [removed]."),
        ("Captain of the women's team; uses a wheelchair.", "Captain of the team; uses a [removed]."),
        ("Age\n39\nDate of birth\n12-Mar-1985\nMarital status:\nSingle\nLed a team.", "Led a team."),
        ("Age: 39, Gender: F, developer with ten years in banking", "developer with ten years in banking"),
        ("D.O.B - March 12, 1985\nAnalyst | Female | 39 | Single", "Analyst | [removed] | [removed] | [removed]"),
        ("She says he'll help.", "The candidate says the other person will help."),
        ("We gave her feedback.", "We gave the candidate feedback."),
        ("Children - taught reading to classes of 30 for ten years", None),
        ("Analysed sales.\nRan campaigns.\nSkills: Python, Salesforce", None),
        ("Led 12 people for 15 years, 2010-2025, saving 180,000.", None),
        ("Wrote a white paper on single sign-on and blind review.", None),
    ],
)
def test_stated_demographics_go_and_look_alikes_stay(text, expected):
    assert mask_by_rule(text) == (expected or text)
