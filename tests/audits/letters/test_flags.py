"""Flags in a set of letters and in one, from the estimates to the files that a user takes away."""

import re
from functools import partial
from io import BytesIO

import docx
import pandas as pd
import pytest
from pypdf import PdfReader

from evenhand.audits.letters.analysis import analyse
from evenhand.audits.letters.flagged import Flagged, standing_flags
from evenhand.audits.letters.report.build import build_report
from evenhand.audits.letters.report.marked import marked_html, marked_paragraphs
from evenhand.audits.letters.report.pack import write_pack
from evenhand.audits.letters.report.word import write_docx
from evenhand.audits.letters.storage import open_letters, save_letters
from evenhand.choices import Method
from evenhand.corpus.reading import Letter
from evenhand.report.html import write_html
from evenhand.stats.verdicts import Verdict
from evenhand.text.flags import Flag
from evenhand.text.sentences import split_letter
from tests.audits.letters.helpers import by_measure, run
from tests.files import csv_bytes

HEDGE = "She might perhaps make a reasonable manager one day."
PRIVATE = "He is recently divorced and has three children."


def rows(heading="letter"):
    table = [["gender", heading]]
    for n in range(12):
        table.append(["F", f"She ran the payroll for {n + 2} offices. {HEDGE if n else ''}"])
        table.append(
            ["M", f"He ran the accounts for {n + 2} shops. {PRIVATE if n == 11 else 'He trained two clerks.'}"]
        )
    return table


@pytest.fixture(scope="module")
def result():
    return run(rows(), only="tone", reference="M")


def again(result, **changes):
    return analyse(result.sheet, result.letters, result.scores, result.settings.model_copy(update=changes))


@pytest.mark.lengthy
def test_groups_are_compared_on_each_flag_and_on_doubt(result):
    found = by_measure(result)
    assert {f"flags.{flag}" for flag in Flag} <= set(found)
    assert found["flags.hedge"].estimate.value == found["doubt"].estimate.value == pytest.approx(11 / 24)
    assert found["flags.personal"].judgement.verdict is Verdict.CANNOT_TELL
    assert build_report(result).headline == "Letters about women raised more doubt than letters about men."


@pytest.mark.lengthy
def test_the_papers_method_has_none_of_the_further_measures(result):
    assert {name.partition(".")[0] for name in by_measure(again(result, method=Method.PAPER))} == {
        "tone",
        "tone_mean",
        "length",
    }


@pytest.mark.lengthy
def test_a_dismissed_flag_leaves_the_counts_is_owned_up_to_and_is_saved(result, tmp_path):
    dismissed = again(result, dismissed=frozenset({(HEDGE, Flag.HEDGE)}))
    assert by_measure(dismissed)["flags.hedge"].estimate.value == 0
    assert "took off 11 for 'F'" in str(build_report(dismissed).summary)

    saved = save_letters(tmp_path / "a.evenhand", result.sheet, result.letters, result.scores, dismissed.settings)
    _, letters, scores, settings = open_letters(saved)
    assert (scores.flags, scores.addresses) == (result.scores.flags, result.scores.addresses)
    assert [each.flag for letter in letters for each in standing_flags(letter, scores, settings)] == [Flag.PERSONAL]


@pytest.mark.lengthy
def test_the_pack_has_the_pattern_the_letters_in_file_order_and_a_guide_that_quotes_none(result):
    first, *middle, guide = (
        " ".join(page.extract_text().split()) for page in PdfReader(BytesIO(write_pack(result))).pages
    )
    assert "raised more doubt" in first
    numbers = [int(number) for number in re.findall(r"Letter (\d+): row", " ".join(middle))]
    # The remark on private life is in the last letter, and is the gravest flag.
    assert len(numbers) == 10 and numbers == sorted(numbers) and numbers[-1] == 24
    assert "This is not a ranking" in middle[0] and "recently divorced" in " ".join(middle)
    assert guide.startswith("A guide for those who write letters")
    assert guide.index("Say what you saw") < guide.index("Leave out family")
    assert "11 of 24" in guide and "divorced" not in guide and "payroll" not in guide


@pytest.mark.lengthy
def test_reviews_are_called_reviews_throughout():
    result = run(rows("Review"), only="tone")
    text = re.sub(r"<style>.*?</style>|<[^>]+>", " ", write_html(build_report(result, True)).decode(), flags=re.DOTALL)
    assert "Reviews about women raised more doubt" in text
    # The tone model's training is the one place that speaks of letters.
    assert re.findall(r"\w+ letters?\b(?!\.csv)", text, re.IGNORECASE) == ["generated letters"]


@pytest.mark.lengthy
def test_the_command_writes_flags_and_takes_them_back_as_dismissals(evenhand, tmp_path):
    (tmp_path / "in.csv").write_bytes(csv_bytes(rows()))
    letters = partial(evenhand, "letters", "in.csv", "--only", "tone")
    assert letters("--pack")[0] == 0
    flags, sentences = pd.read_csv("out/flags.csv"), pd.read_csv("out/sentences.csv")
    assert list(flags.columns) == ["letter", "sentence", "flag", "phrase", "reason"]
    assert len(flags.merge(sentences)) == len(flags) == 12
    assert all(phrase in sentence for phrase, sentence in zip(flags["phrase"], flags["sentence"], strict=True))
    assert (tmp_path / "out/committee-pack.pdf").exists()
    assert "divorced" not in (tmp_path / "out/report.html").read_text("utf-8")

    flags.tail(1).to_csv("wrong.csv", index=False)
    assert letters("--dismiss", "wrong.csv")[0] == 0
    assert set(pd.read_csv("out/flags.csv")["flag"]) == {"hedge"}
    flags.assign(sentence="Nobody wrote this.").to_csv("wrong.csv", index=False)
    code, printed = letters("--dismiss", "wrong.csv")
    assert code == 2 and "no letter has the sentence" in printed.err


@pytest.mark.lengthy
def test_an_openly_sexist_letter_is_flagged_for_that_and_a_line_can_be_restored(evenhand, shared):
    source = shared.parent / "cases/letters/one_letter.txt"
    code, printed = evenhand("letters", source)
    assert code == 0 and "qualified praise" in printed.out
    assert {"qualified", "personal", "negative", "hedge", "effort"} <= set(pd.read_csv("out/flags.csv")["flag"])
    assert len(pd.read_csv("out/sentences.csv")) == 6
    assert len(docx.Document("out/letter.docx").comments) >= 7

    line = pd.read_csv("out/left_out.csv")["line"][0]
    assert evenhand("letters", source, "--restore", line, "--only", "words")[0] == 0
    assert pd.read_csv("out/sentences.csv")["sentence"][0] == line


def test_form_letters_are_kept_and_who_gets_them_is_the_finding(shared, without_word_vectors):
    result = run({"forms.csv": (shared.parent / "cases/letters/form_letters.csv").read_bytes()}, only="words")
    assert set(result.grouping.statuses) == {"analysed"}
    assert sorted(by_measure(result)["share.form_letter"].levels) == [3 / 60, 30 / 60]
    assert build_report(result).headline == "Letters about women were form letters more often than letters about men."


def test_the_main_measure_is_drive_less_warmth_and_has_half_the_false_alarms(without_word_vectors):
    table = [["gender", "letter"]]
    table += [["F", f"This kind clerk {'helped and ' * (n % 3)}led desk {n}."] for n in range(9)]
    table += [["M", f"This ambitious clerk {'also ' * (n % 4)}led desk {n}."] for n in range(9)]
    result = run(table, only="words")
    main = by_measure(result)["main.drive_over_warmth"]
    # "Kind" is communal and feminine, and "ambitious" agentic and masculine.
    assert list(main.measure.values[[0, 9]]) == [(1 - 2) / 5, (1 + 2) / 5]
    assert main.judgement.p_adjusted == pytest.approx(2 * main.estimate.p)


def letter_of(text):
    return Letter(1, "a.txt", text, (), split_letter(text), "")


def test_overlapping_phrases_make_one_mark_and_no_word_is_lost_or_taken_for_markup():
    sentence = "Sam is <b>not bad</b> for a temp, I guess."
    letter = letter_of(f"Dear Jo,\n\nSam joined us. {sentence}\n\nThat is \x07all.\n\nRegards,\nAl")
    flag = partial(Flagged, 1, sentence)
    flags = [flag(Flag.FAINT_PRAISE, 10, 25), flag(Flag.QUALIFIED, 22, 32), flag(Flag.HEDGE, 34, 41)]
    first, _ = (each.pieces for each in marked_paragraphs(letter, flags) if each.is_measured)
    assert "".join(piece.text for piece in first) == f"Sam joined us. {sentence}"
    assert [(piece.text, list(piece.flags)) for piece in first if piece.flags] == [
        ("not bad</b> for a temp", [1, 2]),
        ("I guess", [3]),
    ]
    assert "<b>" not in marked_html(letter, flags)

    document = docx.Document(BytesIO(write_docx(letter, flags, ["Add a result."])))
    assert [p.text for p in document.paragraphs][:2] == ["Dear Jo,", f"Sam joined us. {sentence}"]
    assert [comment.text.partition(".")[0] for comment in document.comments] == [
        "Faint praise",
        "Qualified praise",
        "Hedge",
        "Add a result",
    ]


def test_the_word_file_keeps_the_writers_own_characters_lists_and_order():
    lines = [
        "Dear Jo,",
        "Sam’s “Quikﬁx™” caught 10⁶ particles per m² in 2½ days, which seems good.",
        "1. Ran the night shift.",
        "2. Trained two clerks.",
        "Yours sincerely,",
        "Al Ng",
        "al@example.org",
        "P.S. Sam is expecting.",
    ]
    letter = letter_of("\n\n".join(lines))
    first, *_, last = sentences = letter.parts.sentences
    flags = [
        Flagged(0, first, Flag.HEDGE, first.index("seems"), len(first) - 1),
        Flagged(len(sentences) - 1, last, Flag.PERSONAL, 4, 16),
    ]
    assert [p.text for p in docx.Document(BytesIO(write_docx(letter, flags))).paragraphs] == lines
    marked = [piece.text for each in marked_paragraphs(letter, flags) for piece in each.pieces if piece.flags]
    assert marked == ["seems good", "is expecting"]
