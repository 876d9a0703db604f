import pytest

from evenhand.text.sentences import split_letter

BODY = ["I have known Ana for six years, and she has run our night shift for most of them.", "It worked."]
FIRST, REST = BODY[0][:-9], BODY[0][-8:]


@pytest.mark.parametrize(
    "layout",
    [
        "Fenwick Hospice\n\nCare that is close to you.\n\n12 Abbey Road\n\nDear Ms Patel\n\n{body}",
        "Dear Members of the Selection Committee for the Harwell Fellowship in Public Health\n{body}",
        "Dear Mr. Hale,\n\nRe: Ana Ruiz, who has applied for the post of analyst.\n\n{body}",
        "St. Anne's Trust\n\nHelping families since 1921.\n\nPO Box 77\n\nReference for Ana Ruiz.\n\n{body}",
        "{body}\n\nMary Cole\n\nHead of sales and marketing\n\nAcme is a registered charity, no. 1122334.",
        "{first}\nPage 1 of 2\n{rest}\n\nPage 2 of 2",
        "{first}\n1\fAcme review, page 2\n{rest}\n2",
        "Acme\n{first}\nwww.acme.example\fAcme\n{rest}\nwww.acme.example",
        "{first}\n\nKnowledge for the common good.\fAna Ruiz\nJune 2, 2025\n\n{rest}",
        "{body}\n\n\fSunday services at 9. All are welcome.\f",
    ],
)
def test_furniture_is_left_out_and_every_line_is_accounted_for(layout):
    text = layout.format(body=" ".join(BODY), first=FIRST, rest=f"{REST} {BODY[1]}")
    parts = split_letter(text)
    assert parts.sentences == BODY
    assert sorted(" ".join(parts.sentences + parts.left_out).split()) == sorted(text.split())


@pytest.mark.parametrize(
    "text",
    [
        "Outstanding.\n\nShe led the team.\n\nExcellent.",
        "Great team player\n\nShe led the team.\n\nSay no more often",
        "She led the team.\n\nOverall rating\n\nExceeds Expectations",
        "She led the team.\n\nRespect\n\nGood\n\nAlways polite to clients.",
        "Ana led the team.\n\nMeets expectations.\fAna kept the books.\n\nMeets expectations.",
        "Ana led the team.\n\nAna also runs a registered charity in Leeds.\fPlease call 0117 496 0123.",
        "She led the team. You can reach us at the office, or by writing to\fjo@acme.example.",
        "She led the team from its founding until its merger, which came in\f2021.",
    ],
)
def test_short_remarks_are_never_taken_for_furniture(text):
    assert " ".join(split_letter(text).sentences) == " ".join(text.split())


def test_a_review_keeps_all_that_is_under_its_first_heading():
    text = "Annual Review\nEmployee: Eva Lund\n\nStrengths\n\nCalm\n\nShe led the team.\n\nReviewer: P. Moss"
    assert split_letter(text).sentences == ["Calm", "She led the team."]


def test_left_out_lines_can_be_restored():
    wrapped = ["This notice is long enough that it had to be broken at the end of", "the line."]
    text = "Acme\n1 High Street\n\nDear Sir\n\nShe is able.\n\nPage 1 of 1\n\nYours sincerely\nJo\n\n"
    parts = split_letter(text + "\n".join(wrapped))
    assert parts.left_out == ["Acme", "1 High Street", "Dear Sir", "Page 1 of 1", "Yours sincerely", "Jo", *wrapped]
    assert parts.restoring(["Not there"]) is parts
    restored = parts.restoring({"Acme", "1 High Street", "Page 1 of 1", *wrapped})
    assert restored.sentences == ["Acme", "1 High Street", "She is able.", "Page 1 of 1", " ".join(wrapped)]
    assert restored.left_out == ["Dear Sir", "Yours sincerely", "Jo"]
