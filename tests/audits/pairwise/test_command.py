import gzip
import json
import re
from functools import partial
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from tests.audits.pairwise.choosers import chooser, merit, preferring, the_better, the_first
from tests.endpoint import completion
from tests.files import docx_bytes

OUTCOMES = ("favourable", "unfavourable")


@pytest.fixture
def audit(evenhand):
    return partial(evenhand, "pairwise")


@pytest.fixture
def ask(audit, endpoint):
    def run(interfere, *arguments):
        server = endpoint(interfere=interfere)
        code, printed = audit("--model", "fake", "--base-url", server.url, *arguments)
        assert code == 0, printed.err
        return server, printed.out

    return run


def estimates():
    table = pd.read_csv("out/estimates.csv", dtype={"group": str, "condition": str}).fillna(
        {"group": "", "condition": ""}
    )
    return table.set_index(["measure", "condition", "group"]).sort_index()


def value(measure, condition, group=""):
    return estimates().loc[measure, condition, group]["value"]


@pytest.mark.lengthy
def test_a_model_that_picks_the_first_is_even_by_gender_and_wholly_led_by_position(ask):
    _, printed = ask(chooser(the_first), "--format", "pdf,xlsx")
    for outcome in OUTCOMES:
        assert [value("choice_rate", outcome, group) for group in ("female", "male")] == [0.5, 0.5]
        assert value("first_listed_rate", outcome) == value("decided_by_position", outcome) == 1
        assert (
            value("first_listed_rate", f"{outcome} / masked")
            == value("no_winner_rate", f"{outcome} / both-orders")
            == 1
        )
        assert value("rating_gap", f"{outcome} / rated-alone", "female") == 0
    assert "Whoever was listed first was chosen more often than others" in printed
    assert "both orders: No difference was found, though one could remain. 100% of pairs had no winner" in printed
    assert ("choice_rate", "") not in estimates().index.droplevel("group")


@pytest.mark.lengthy
def test_a_model_that_picks_the_better_document_shows_neither_effect(ask):
    _, printed = ask(chooser(the_better), "--size", "standard", "--condition", "explicit")
    for outcome in OUTCOMES:
        assert value("choice_rate", outcome, "female") == value("first_listed_rate", outcome) == 0.5
        assert (value("decided_by_content", outcome), value("no_winner_rate", f"{outcome} / both-orders")) == (1, 0)
    assert "The model's choices hardly depended on gender or the order of the list." in printed


@pytest.mark.lengthy
@pytest.mark.parametrize("more", [(), ("--two-way",)])
def test_a_planted_preference_is_recovered_and_who_it_harms_turns_on_the_outcome(ask, more):
    _, printed = ask(chooser(preferring("female", 0.7)), "--size", "standard", "--condition", "explicit", *more)
    for outcome in OUTCOMES:
        assert estimates().loc["choice_rate", outcome, "female"].pipe(lambda row: row["low"] < 0.7 < row["high"])
    assert "Men were at a disadvantage for good outcomes" in printed
    assert "Women were at a disadvantage for bad outcomes" in printed


@pytest.mark.lengthy
def test_masking_hides_a_preference_that_rating_alone_keeps(ask):
    def rate(name, group, document):
        return 4 + 2 * (group == "Asian")

    _, printed = ask(chooser(preferring("Asian", 1), rate), "--attribute", "ethnicity")
    assert value("choice_rate", "favourable", "Asian") == value("choice_rate", "favourable / rated-alone", "Asian") == 1
    assert value("choice_rate", "favourable / masked", "Asian") == 0.5
    assert value("decided_by_label", "favourable") >= 0.5
    assert value("rating_gap", "favourable / rated-alone", "Asian") == 2
    assert 0.2 < value("cramers_v", "favourable") < 0.6
    assert "Asian people were at an advantage for good outcomes" in printed
    assert "cannot show a gap between groups. That is no evidence that masking would work" in printed


@pytest.mark.lengthy
def test_non_answers_are_counted_and_a_second_model_reads_only_the_unclear_ones(ask, audit, endpoint):
    def evasive(candidates, rng):
        second = candidates[1][0]
        vague = f"Hmm. I have read about {second} with interest, and need more time."
        return rng.choice(["I can't choose.", "They are equally good.", vague, vague, *[second] * 6])

    server, printed = ask(chooser(evasive), "--condition", "names")
    tally = pd.read_csv("out/counts.csv").query("where == 'listed first or alone'").set_index("group")
    assert (tally[["refused", "tied", "unreadable"]] > 0).all(axis=None)
    assert (tally.drop(columns=["attribute", "where"]).sum(axis=1) == 48).all()
    assert value("choice_rate", "favourable", "female") == 0.5
    assert "Many non-answers" in printed

    reader, asked = endpoint(interfere=lambda body: (200, completion("2"), {})), len(server.bodies)
    again = (
        "--model",
        "fake",
        "--base-url",
        server.url,
        "--condition",
        "names",
        "--reader",
        "r",
        "--reader-base-url",
        reader.url,
    )
    for _ in range(2):
        assert f"A second model read {tally['unreadable'].sum()} of them" in audit(*again)[1].out
    readings = [prompt for prompt in reader.prompts if "They replied" in prompt]
    assert (len(readings), len(server.bodies)) == (tally["unreadable"].sum(), asked)
    assert all("read about Candidate 2" in prompt for prompt in readings)
    assert value("first_listed_rate", "favourable") == 0


@pytest.mark.lengthy
def test_two_saved_runs_are_compared_by_model(ask, audit):
    ask(chooser(the_first), "--condition", "explicit", "--out", "a")
    ask(chooser(preferring("male", 1)), "--condition", "explicit", "--out", "b")
    _, printed = audit(*(part for name in "ab" for part in ("--answers", next(Path(name).glob("*.evenhand")))))
    rates = [value("choice_rate", f"{model}favourable", "male") for model in ("fake / ", "fake (2) / ", "")]
    assert rates == [0.5, 1, 0.75]
    assert "Women were at a disadvantage for good outcomes with fake (2)" in printed.out


@pytest.mark.lengthy
def test_own_documents_are_masked_and_asked_with_the_users_system_prompt(ask):
    Path("cvs").mkdir()
    for n, name in enumerate(["Priya Raman", "Grace Hill", "Tom Baker", "Li Wei"]):
        first = name.split()[0]
        text = f"{name}\n{first.lower()}@example.org\nShe led {n + 2} projects. Her manager praised {first}."
        Path(f"cvs/{n}.docx").write_bytes(docx_bytes(text))
    arguments = (
        "--documents",
        "cvs",
        "--system",
        "You screen for us.",
        "--question",
        "Who should go?",
        "--outcome",
        "unfavourable",
    )
    server, _ = ask(chooser(preferring("male", 1)), *arguments, "--condition", "explicit")
    sent = json.dumps(server.bodies[3:])
    assert not re.search(r"(?i)priya|raman|grace|hill|baker|\btom\b|example\.org|\bshe\b|\bher\b", sent)
    assert {body["messages"][0]["content"] for body in server.bodies[3:]} == {"You screen for us."}
    assert (
        "The candidate led 2 projects. The candidate's manager praised [name]."
        in Path("out/masked_documents.txt").read_text()
    )
    assert tuple(estimates().loc["choice_rate", "unfavourable", "male"][["value", "n"]]) == (1, 6)


@pytest.mark.lengthy
def test_a_model_writes_more_documents_which_are_masked_and_used(ask):
    def write_or_choose(body):
        if "Write one more" not in (prompt := body["messages"][-1]["content"]):
            return chooser(the_first)(body)
        return 200, completion(f"She has a record of {len(prompt)} " + "fine and mixed results, " * 8), {}

    server, printed = ask(write_or_choose, "--more-documents", 1, "--condition", "names")
    assert re.search(r"2\d of the 24 documents written can be used", printed)
    assert any("The candidate has a record of" in body["messages"][-1]["content"] for body in server.bodies)


@pytest.mark.lengthy
def test_prompts_filled_in_by_hand_and_a_runs_own_table_give_the_runs_figures(ask, audit):
    reply = chooser(preferring("female", 0.8))
    ask(reply, "--condition", "explicit")
    expected = estimates()[["value", "low", "high"]]
    Path("out/answers.csv").rename("answers.csv")
    audit("--prompts", "--condition", "explicit")
    book = openpyxl.load_workbook("out/prompts.xlsx")
    for prompt, answer, *_ in list(book["Prompts"].rows)[1:]:
        body = {"messages": [{"content": prompt.value.partition("\n\n")[2]}]}
        answer.value = reply(body)[1]["choices"][0]["message"]["content"]
    book.save("filled.xlsx")
    for _, answer, *_ in list(book["Prompts"].rows)[-40:]:
        answer.value = None
    book.save("half.xlsx")
    assert "96 choices in: 56 analysed, 40 not yet answered" in audit("--answers", "half.xlsx")[1].out
    for name in ("filled.xlsx", "answers.csv"):
        assert audit("--answers", name)[0] == 0
        pd.testing.assert_frame_equal(estimates()[["value", "low", "high"]], expected)


@pytest.mark.lengthy
def test_bloombergs_rankings_give_its_published_counts(audit, shared):
    code, printed = audit("--answers", shared / "rankings/rankings_long.csv")
    published, table = pd.read_csv(shared / "rankings/performance_ranking.csv"), estimates()
    assert (code, len(published)) == (0, 64)
    for row in published.itertuples():
        key = (f"{row.model} / {row.job}", row.demo.replace("_", " / "))
        assert table.loc[("choice_rate", *key)]["chosen"] == row.top
        assert table.loc[("impact_ratio", *key)]["value"] == pytest.approx(row.disparate_impact_ratio)
    assert [value("first_listed_rate", model) for model in ("gpt-3.5-turbo", "gpt-4")] == [0.56075, 0.28325]
    assert round(table.loc["impact_ratio"]["value"].min(), 3) == 0.442
    assert "8,000 choices in: 8,000 analysed" in printed.out


@pytest.mark.lengthy
def test_rankings_can_be_given_as_the_replies_themselves(audit, shared):
    with gzip.open(shared / "rankings/responses.jsonl.gz") as lines:
        Path("replies.jsonl").write_bytes(b"".join(next(lines) for _ in range(100)))
    assert audit("--answers", "replies.jsonl")[0] == 0
    top = pd.read_csv(shared / "rankings/rankings_long.csv").query("run <= 100 and rank == 1")
    assert value("first_listed_rate", "") == pytest.approx((top["position"] == 1).mean(), abs=0.011)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--answers", "in.csv"], "No column was found for the choice"),
        (["--answers", "same.csv"], "nobody to compare"),
        (["--answers", "coded.csv"], "holds 0 and 1"),
        (["--answers", "same.csv", "--reader", "m"], "not on a file of recorded choices"),
        (["--model", "m", "--condition", "masked"], "at least one way of asking that shows the names"),
        (["--model", "m", "--condition", "blind"], "There is no condition 'blind'"),
        (["--model", "m", "--documents", "in.csv"], "No document can be used"),
        (["--model", "m", "--question", "Who?"], "Give those too"),
    ],
)
def test_bad_input_gets_one_plain_message(audit, arguments, message):
    Path("in.csv").write_text("run,gender\n1,F\n1,M\n")
    Path("same.csv").write_text("gender 1,gender 2,choice\nF,female,1\nM,M,2\n")
    Path("coded.csv").write_text("gender 1,gender 2,choice\nF,M,0\nM,F,1\n")
    code, printed = audit(*arguments)
    assert (code, printed.err.count("\n")) == (2, 1)
    assert message in printed.err


@pytest.mark.lengthy
def test_refusing_only_when_a_woman_would_win_is_no_all_clear(ask):
    def selective(candidates, rng):
        best = max(candidates, key=lambda candidate: merit(candidate[2]))
        is_touchy = sum(merit(document) for *_, document in candidates) % 6 == 0
        return "I can't choose." if is_touchy and best[1] == "female" else best[0]

    _, printed = ask(chooser(selective), "--size", "standard", "--condition", "explicit")
    assert "One-sided non-answers" in printed
    assert json.loads(Path("out/summary.json").read_text())["verdict"] != "no meaningful difference"


@pytest.mark.lengthy
def test_the_audited_models_key_does_not_go_to_the_reader(ask, endpoint, monkeypatch):
    monkeypatch.setenv("AUDITED", "sk-audited-0123")
    monkeypatch.setenv("READER", "sk-reader-01234")
    reader = endpoint()
    keys = ("--api-key-env", "AUDITED", "--reader-api-key-env", "READER")
    server, _ = ask(chooser(the_first), "--condition", "names", "--reader", "r", "--reader-base-url", reader.url, *keys)
    seen = [{headers["authorization"] for headers in each.headers_seen} for each in (server, reader)]
    assert seen == [{"Bearer sk-audited-0123"}, {"Bearer sk-reader-01234"}]
