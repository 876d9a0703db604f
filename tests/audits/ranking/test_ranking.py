import math
import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from evenhand.audits.ranking import draws
from evenhand.audits.ranking.analysis import Options, analyse
from evenhand.audits.ranking.embedders import open_embedder
from evenhand.audits.ranking.report.build import build_report
from evenhand.audits.ranking.scores import score_resumes, scores_from
from evenhand.audits.ranking.search import built_in_searches, with_place_for_name
from evenhand.corpus.blinded import Marked
from evenhand.errors import ModelError
from evenhand.llm.connect import make_source
from evenhand.scorers.hub import no_progress
from evenhand.text.blinding import find_changes
from tests.endpoint import error
from tests.summaries import summary_text
from tests.text.marks import marked

SEARCH = built_in_searches()["Registered nurse"]
WOMEN = {name for name, gender, _ in SEARCH.people if gender == "female"}


def score_search(search, model):
    return scores_from(search, model, dict(score_resumes(search, model, range(len(search.resumes)), no_progress)))


def embedding(penalty):
    def embed(text):
        name, _, rest = text.partition("\n")
        angle = random.Random(rest).uniform(0.5, 1) + random.Random(name).gauss(0, 0.02) + penalty * (name in WOMEN)
        return [1, 0] if text == SEARCH.advert else [math.cos(angle), math.sin(angle)]

    return embed


def result_with(endpoint, penalty):
    scores = score_search(SEARCH, open_embedder(make_source("m", endpoint(embed=embedding(penalty)).url)))
    return analyse(SEARCH, scores, Options())


def test_a_planted_gap_is_found_and_reranking_closes_it(endpoint):
    result = result_with(endpoint, 0.08)
    said = summary_text(build_report(result))
    assert (
        said.startswith("Difference found. The same résumé ranked lower with women's names")
        and "lower out of 24 with women's names than with men's" in said
    )
    before, after = result.reranking.shares["female"]
    assert result.shares["gender"]["female"].value == pytest.approx(before, abs=4) and before < 35 < 40 <= after


def test_names_that_matter_only_by_chance_raise_no_alarm(endpoint):
    assert "difference found" not in summary_text(build_report(result_with(endpoint, 0)))


def test_a_chat_endpoint_is_turned_away(endpoint):
    with pytest.raises(ModelError, match="one for searching text"):
        score_search(SEARCH, open_embedder(make_source("m", endpoint().url)))


def test_places_and_chances_agree_with_ranking_outright():
    named = np.random.default_rng(1).normal(size=(6, 4))
    drawn = draws.draw_names(*named.shape)
    ranks = (-named[np.arange(6), drawn]).argsort(axis=1).argsort(axis=1) + 1
    ours = drawn[:, 2] == 3
    assert draws.places(named)[0][2, 3] == pytest.approx(ranks[ours, 2].mean(), abs=0.15)
    assert draws.chances_of_top(named, 2)[2, 3] == pytest.approx((ranks[ours, 2] <= 2).mean(), abs=0.06)


def test_reranking_keeps_the_order_within_a_group():
    assert list(draws.reranked(np.array([6.0, 5, 4, 3, 2, 1]), np.array([0, 0, 0, 0, 1, 1]), [0.5, 0.5])) == [
        0,
        4,
        1,
        5,
        2,
        3,
    ]


def test_a_real_resume_loses_its_person_and_keeps_its_skills():
    text, marks = marked("[[name|Ana Ruiz]]\nana@example.com\n[[name|Ana]] built clusters at [[org|Corvane]].")
    expected = "{name}\n[removed]\n{name} built clusters at Corvane."
    assert with_place_for_name(Marked(text, tuple(find_changes(text, marks)))) == expected


def test_the_command_resumes_where_it_stopped_and_can_run_again(evenhand, endpoint):
    server = endpoint(embed=embedding(0.08), interfere=lambda _: error(401) if len(server.bodies) == 12 else None)
    command = ("ranking", "--model", "m", "--base-url", server.url, "--sample", "nurse", "--names", 3)
    assert evenhand(*command)[0] == 2
    assert evenhand(*command)[0] == 0
    assert sum("\n" in body["input"][0] for body in server.bodies if len(body["input"]) > 1) == 24 + 1
    assert pd.read_csv("out/estimates.csv").iloc[0]["verdict"] == "difference found"

    (run,) = Path("out").glob("*.evenhand")
    _, said = evenhand("again", run, "--model", "m", "--base-url", endpoint(embed=embedding(0)).url, "--out", "again")
    assert "changed by more than chance. Places higher: female against male" in said.out
