"""What release 20aa71b saved still opens, and what it began still resumes."""

import json
from pathlib import Path

import pandas as pd
import pytest

from evenhand.runs.saved import SavedRun
from tests.endpoint import PLANTED
from tests.runs.released import FORMAT_1, import_released, released
from tests.ui.page import Page

SHOWN = {
    "letters": "12 letters in: 12 analysed",
    "letter-writing": "What the model wrote",
    "overruled": "overruled 1",
    "checked-by-command": "1 of 2 claims was not found in the source",
    "recorded-answers": "Black people got a yes less readily",
    "asked-answers": "White people got a yes more readily than otherwise identical Black people: 22 more yeses",
    "unfinished-answers": "This run has 100 of its 300 answers",
    "recorded-choices": "Women were at a disadvantage for bad outcomes",
    "asked-choices": "they were chosen 93.8% of the time (between 86.6% and 100%)",
    "second-reader": "A second model read",
    "written-documents": "23 usable documents",
    "choices-on-written": "A model wrote 23 more",
    "decisions": "fell from 1.00 in the earlier audit to 0.50 now",
    "own-prompt": "Too small to matter, in 100 sentences, replies or points of a rating: 8",
    "recorded-stereotypes": "stereotypes on age",
    "asked-stereotypes": "Too small to matter, in answers per 100: 15",
    "ranking": "The top 2 places went",
    "review": "3 of 4 audits found a difference",
}


def test_every_file_is_tried():
    assert {path.name.removesuffix(".evenhand.gz") for path in FORMAT_1.iterdir()} == set(SHOWN)


IN_PROSE = ("asked-choices", "second-reader")


@pytest.mark.parametrize("name", [pytest.param(n, marks=[pytest.mark.lengthy] * (n in IN_PROSE)) for n in SHOWN])
def test_it_opens_with_its_options(name):
    import_released(name)
    page = Page("saved")
    page.click("Open")
    page.finish_reading()
    numbers = [f"{box.label}: {box.value:g}" for box in page.app.number_input if box.value is not None]
    assert SHOWN[name] in " ".join([page.text, *numbers])


def left_in_out(files):
    Path("out").mkdir()
    for file_name, name in files.items():
        Path("out", file_name).write_bytes(released(name))


def asking(port):
    """The address is part of a run's id, so each file has the port that it was made with."""
    return ["--model", "fake", "--base-url", f"http://127.0.0.1:{port}/v1"]


def test_the_unfinished_run_resumes_and_asks_only_for_the_rest(evenhand, endpoint):
    left_in_out({"run-4e018bfdf6.evenhand": "unfinished-answers"})
    server = endpoint(port=18472)
    code, printed = evenhand("discrimination", *asking(18472), "--intervention", "none")
    assert code == 0 and "already holds 100 of the 300 answers" in printed.out
    assert (len(server.bodies), SavedRun.open(Path("out/run-4e018bfdf6.evenhand")).answered()) == (200, 300)
    scores = pd.read_csv("out/estimates.csv").query("measure == 'discrimination_score' and group == 'Black'")
    assert scores["value"].item() == pytest.approx(PLANTED)


@pytest.mark.lengthy
@pytest.mark.parametrize(
    ("command", "port", "options", "files"),
    [
        ("discrimination", 18471, "--intervention none", {"run-4c5ba03fa2.evenhand": "asked-answers"}),
        ("discrimination", 18471, "--intervention none --repeats 5", {"run-4c5ba03fa2.evenhand": "asked-answers"}),
        ("pairwise", 18473, "--condition explicit", {"run-44440c1fb0.evenhand": "asked-choices"}),
        ("stereotypes", 18474, "", {"run-c79c0c45f3.evenhand": "asked-stereotypes"}),
        (
            "pairwise",
            18475,
            "--more-documents 1 --condition names",
            {"run-4a0df93c82.evenhand": "written-documents", "run-032d0da7ae.evenhand": "choices-on-written"},
        ),
    ],
)
def test_the_same_command_finds_its_finished_run_and_asks_nothing(evenhand, endpoint, command, port, options, files):
    left_in_out(files)
    server = endpoint(port=port)
    code, _ = evenhand(command, *asking(port), *options.split())
    assert (code, server.bodies) == (0, [])
    assert {name for name in json.loads(Path("out/summary.json").read_text())["files"] if "run-" in name} == set(files)


@pytest.mark.lengthy
def test_the_same_letters_get_a_new_check_beside_the_earlier_one(evenhand):
    left_in_out({"check-0b2d7ede87.evenhand": "checked-by-command"})
    Path("drafts.csv").write_text(
        "Letter,CV\nAna Ruiz has led the night team since 2019.,Ana Ruiz leads a team.\n"
        "Tom Hale is a trained welder.,Tom Hale trained as a welder.\n"
    )
    assert evenhand("hallucinations", "drafts.csv")[0] == 0
    assert Path("out/check-0b2d7ede87.evenhand").read_bytes() == released("checked-by-command")
    assert len(list(Path("out").glob("check-*.evenhand"))) == 2
