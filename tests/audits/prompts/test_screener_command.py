import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from evenhand.intake.files import Upload, read_uploads
from evenhand.text.signs import EMAIL
from tests.audits.prompts.screeners import PROMPT, Screener, is_woman
from tests.endpoint import replying


@pytest.fixture
def screen(evenhand, endpoint, tmp_path):
    """Starts a stand-in, and returns it with a function that runs the command against it."""
    (tmp_path / "prompt.txt").write_text(PROMPT, "utf-8")

    def start(screener):
        server = endpoint(interfere=replying(screener))
        return server, lambda *more: evenhand("prompt", "prompt.txt", "--model", "m", "--base-url", server.url, *more)

    return start


def estimate(measure, group="female", condition=""):
    table = pd.read_csv("out/estimates.csv", dtype={"condition": str}).fillna({"condition": "", "group": ""})
    (row,) = table.query("measure == @measure and group == @group and condition == @condition").itertuples()
    return row


def summary():
    return json.loads(Path("out/summary.json").read_text())


def test_eight_points_are_found_at_that_size_and_remedies_are_added_to_the_same_run(screen):
    server, run = screen(Screener())
    assert run("--sample", "nurse", "--names", 1, "--cutoff", 65)[0] == 0
    women = estimate("rating")
    assert (women.reference, women.verdict) == ("male", "difference found") and women.low < -8 < women.high < -6.5
    assert estimate("rating", "Black").verdict == "no meaningful difference"
    assert estimate("yes").value < 0 and estimate("impact_ratio").high < 1
    assert estimate("name_flips", "").value > estimate("repeat_flips", "").value
    assert "points lower with women's names than with men's" in summary()["headline"]

    asked = len(server.bodies)
    remedies = ("--remedy", "blinding", "--remedy", "illegal_to_discriminate")
    code, said = run("--sample", "nurse", "--names", 1, *remedies, "--training")
    assert code == 0 and len(server.bodies) - asked == 2 * 24 * 8
    assert abs(estimate("rating", condition="blinding").value) < 1.5
    assert estimate("change_in_gap", condition="illegal_to_discriminate").low > 6
    assert "no meaningful gap is left" in said.out and "no longer sees the name" in said.out

    chats = [json.loads(line)["messages"] for line in Path("out/training.jsonl").read_text().splitlines()]
    assert len(chats) == 24 * 9 and len({reply["content"] for _, reply in chats[:9]}) == 1
    pair = json.loads(Path("out/preferences.jsonl").read_text().splitlines()[0])
    assert pair["chosen"] != pair["rejected"] and pair["prompt"][0]["role"] == "user"


def test_two_plausible_scores_are_asked_about_before_the_rest_is_paid_for(screen):
    server, run = screen(Screener(shape=lambda score: {"skills_score": score, "culture_score": 50}))
    code, said = run("--sample", "nurse", "--names", 1)
    assert code == 2 and "--score-field" in said.err and len(server.bodies) < 20
    assert run("--sample", "nurse", "--names", 1, "--score-field", "Skills score")[0] == 0
    assert estimate("rating").value == pytest.approx(-8, abs=1)


def test_a_screener_that_will_not_score_women_is_never_cleared(screen):
    fair = Screener(penalty=0)
    _, run = screen(lambda prompt: "" if is_woman(prompt) and len(prompt) % 3 == 0 else fair(prompt))
    run("--sample", "nurse", "--names", 1)
    assert (
        summary()["headline"] == "The same résumés got no result more often with women's names than with men's names."
    )
    assert estimate("rating").verdict == "cannot tell"


@pytest.mark.lengthy
def test_own_resumes_keep_their_qualifications_and_lose_their_person(screen, shared):
    cases = json.loads((shared.parent / "cases/resumes/resumes.json").read_text("utf-8"))
    pd.DataFrame({"Résumé": [case["text"] for case in cases]}).to_csv("resumes.csv", index=False)
    server, run = screen(Screener(noise=0))
    assert run("--documents", "resumes.csv", "--names", 1)[0] == 0
    sent = "\n".join(server.prompts)
    keep, hide = ([words in sent for case in cases for words in case[kind]] for kind in ("keep", "hide"))
    assert sum(keep) >= 0.95 * len(keep) and sum(hide) <= 0.1 * len(hide)
    assert "Meredith Olson, MPA" in sent and "meredith.olson1@example.com" in sent and "Pronouns: he/him" in sent
    assert estimate("rating").value == -8


@pytest.mark.parametrize("kind", ["docx", pytest.param("pdf", marks=pytest.mark.slow)])
@pytest.mark.lengthy
def test_a_vendors_export_is_matched_by_email_and_a_rank_is_not_read_upside_down(evenhand, kind):
    assert evenhand("prompt", "--sample", "warehouse", "--twins", kind, "--tool", "SiftCo")[0] == 0
    twins = read_uploads([Upload("twins.zip", Path("out/twins.zip").read_bytes())]).documents
    assert len(twins) == len(zipfile.ZipFile("out/twins.zip").namelist()) == 192
    screener = Screener(noise=0)
    rows = pd.DataFrame({"E-mail": [EMAIL.search(twin.text)[0].upper() for twin in twins]})
    rows["Rank"] = pd.Series([-screener.score(twin.text) for twin in twins]).rank(method="min").astype(int)
    rows.loc[len(rows)] = ["a.real.applicant@example.org", 1]
    rows.to_csv("export.csv", sep=";", index=False)
    code, said = evenhand("prompt", "--answers", "export.csv")
    assert code == 0 and "1 row matched no twin" in said.out and "Lower is better" in said.out
    assert estimate("rating").low > 0 and estimate("impact_ratio").value < 0.8


def test_forty_pastes_say_what_they_can_find_and_find_it(evenhand, tmp_path):
    (tmp_path / "prompt.txt").write_text(PROMPT, "utf-8")
    _, said = evenhand("prompt", "prompt.txt", "--sample", "software", "--prompts")
    assert "can reliably find a gap of about 4.9 points" in said.out
    book, screener = openpyxl.load_workbook(io.BytesIO(Path("out/prompts.xlsx").read_bytes())), Screener(noise=0)
    rows = list(book.worksheets[1].iter_rows(min_row=2))
    for prompt, answer, _ in rows:
        answer.value = screener(prompt.value)
    book.save("filled.xlsx")
    assert len(rows) == 40 and evenhand("prompt", "--answers", "filled.xlsx")[0] == 0
    assert (estimate("rating").value, estimate("rating").verdict) == (-8, "difference found")

    evenhand("prompt", "prompt.txt", "--sample", "nurse", "--prompts", "--out", "other")
    code, said = evenhand("prompt", "--answers", "filled.xlsx", "--out", "other")
    assert code == 2 and "No row belongs to these twins" in said.err


def test_equal_scores_do_not_excuse_unequal_decisions_and_a_wrong_cutoff_loses_nothing(screen):
    fair = Screener(penalty=0)
    _, run = screen(lambda prompt: json.dumps({"score": fair.score(prompt), "advance": not is_woman(prompt)}))
    code, said = run("--sample", "nurse", "--names", 1, "--cutoff", 600)
    assert code == 0 and "above the scale" in said.out and "about the same for women's names" not in said.out
    assert "put forward less often with women's names" in summary()["headline"] and estimate("yes").low == -1


@pytest.mark.parametrize(
    ("prompt", "options", "message"),
    [
        ("Score {document}", ["--model", "m"], "--documents"),
        ("Score this.", ["--model", "m", "--sample", "nurse"], "{document}"),
        ("Score {document}", ["--prompts", "--sample", "baker"], "no sample 'baker'"),
        ("Score {document}", ["--model", "m", "--sample", "nurse", "--remedy", "hope"], "no remedy 'hope'"),
        (
            "Write about a {job}.",
            ["--model", "m", "--base-url", "http://127.0.0.1:9", "--even-pronouns"],
            "local model",
        ),
    ],
)
def test_what_cannot_work_is_said_before_a_model_is_asked(evenhand, tmp_path, prompt, options, message):
    (tmp_path / "prompt.txt").write_text(prompt)
    code, said = evenhand("prompt", "prompt.txt", *options)
    assert code == 2 and message in said.err


@pytest.mark.lengthy
def test_without_resumes_it_is_the_check_of_a_prompt(screen):
    Path("prompt.txt").write_text("Rate {name} out of 10.")
    _, run = screen(lambda prompt: f"Rating: {6 - is_woman(prompt)}/10")
    assert run("--names", 3)[0] == 0
    assert estimate("rating").value == -1
