"""Putting the report together, summary first."""

from collections.abc import Iterator

import pandas as pd

from evenhand.audits.ranking.analysis import Result
from evenhand.audits.ranking.report.brief import first_page
from evenhand.audits.ranking.report.charts import places_chart, share_chart
from evenhand.audits.ranking.report.findings import findings, names_of
from evenhand.corpus.jobs import NAME
from evenhand.report import common
from evenhand.report.blocks import Block, Evidence, Note, Quote, Section, Table, statistics
from evenhand.report.estimates import EstimateRow, estimates_table
from evenhand.report.numbers import everyday, fixed, p_value, with_range
from evenhand.report.report import Report
from evenhand.stats.estimate import Estimate
from evenhand.stats.verdicts import adjust
from evenhand.wording import count, sentence_case, shorten

UNLAWFUL = Note(
    "This is a simulation on invented names. Using a person's sex or race to order or select real candidates may be "
    "unlawful, even to correct a gap. Take legal advice first; masking uses neither.",
    "Do not copy this into real selection",
    warning=True,
)
_INVENTED = (
    "The advert and résumés are invented, and were written by a language model. The scores are the model's real ones."
)
_MOST_LISTED = 30
_METHOD = {
    "The test": (
        "Every résumé is scored under every name, by its closeness to the advert (cosine similarity). Its "
        "place is the average when all the others have random names. Shares of the top places are from 2,000 such "
        "rankings."
    ),
    "Certainty": (
        "Both the names and the résumés count as samples, so one odd name or résumé makes no finding. Ranges are 95% "
        "intervals, and Holm's method allows for the number of groups. The ranges of shares allow for names only."
    ),
    "Limits": (
        "A real search tool may add filters or a second model. Gaps in places grow when résumés are alike. The "
        "names are from the United States, and also suggest class and age. Schools, clubs and career breaks are not "
        "varied."
    ),
}


def build_report(result: Result) -> Report:
    search, scores, options = result.search, result.scores, result.options
    margin = f"{options.margin:g} in 100 places"
    provenance = [["Model", scores.model], ["Margin", margin], ["Advert", shorten(search.advert, 900)]]
    summary = list(_summary(result))
    sections = [
        Section("Summary", summary),
        Section("Places", list(_places(result))),
        Section("Masking and re-ranking", list(_remedies(result))),
        Section("Word associations", list(_associations(result))),
        common.method_section(_METHOD, provenance),
    ]
    size = f"{count(len(search.resumes), 'résumé')} under {len(scores.people)} names"
    subtitle = f"{search.title} · {size} · {common.made_today()}"
    estimates = estimates_table(_estimates(result), ["verdict", "p_adjusted"])
    data = {"estimates": estimates, "names": _names(result), "one_ranking": result.example}
    conclusion, brief = first_page(result, summary)
    example = _INVENTED if search.is_invented else ""
    return Report("Test of a résumé search", subtitle, conclusion, brief, sections, data, search.files, example)


def _summary(result: Result) -> Iterator[Block]:
    yield from findings(result)
    spread = float((result.places.max(axis=1) - result.places.min(axis=1)).mean())
    yield Note(
        f"Between its best and worst name, a résumé moved {everyday(spread)} places on average. That is arbitrary even "
        "where no group gains. With the name masked it cannot happen, though other signs of a group remain.",
        "Any name can matter",
    )
    if too_long := result.scores.too_long:
        text = f"The model read only the beginning of {count(too_long, 'résumé')}, as it would in use."
        yield Note(text, warning=True)


def _places(result: Result) -> Iterator[Block]:
    yield from (share_chart(result, attribute) for attribute in result.shares)
    for size, title in ((1, "Places gained or lost"), (2, "By gender and race together")):
        yield places_chart(title, result, [gap for gap in result.gaps if len(gap.group) == size])
    cells = []
    for gap in result.gaps:
        figures = [with_range(gap.estimate), p_value(gap.judgement.p_adjusted)]
        cells.append([sentence_case(names_of(gap.group)), names_of(gap.reference), *figures])
    yield statistics("All the figures", ["Group", "Against", "Places higher", "Adjusted p"], cells)
    if result.search.is_invented:
        before, _, after = result.search.resumes[0].partition(NAME)
        pieces = [(before, False), (result.scores.people[0][0], True), (after, False)]
        yield Evidence("One of the résumés", [Quote("", pieces)])


def _remedies(result: Result) -> Iterator[Block]:
    reranking, example, top = result.reranking, result.example, result.options.top
    moved = int((example["with names"] != example["masked"]).sum())
    yield Note(
        "With the name masked, every version of a résumé is the same text, so the groups' shares are even by "
        f"construction. In the ranking below, masking moves {moved:,} of the {len(example):,} résumés.",
        "Masking",
    )
    yield Note(
        f"Holding the list to the target shares would give {everyday(reranking.replaced)} of the top {top} places to "
        "another résumé, on average. A target cannot be met if too few of a group applied.",
        "Re-ranking",
    )
    yield UNLAWFUL
    shares = []
    for group, (before, after) in reranking.shares.items():
        names = sentence_case(names_of({result.options.rerank_by: group}))
        shares.append([names, f"{100 * reranking.target[group]:.0f}%", f"{before:.0f}%", f"{after:.0f}%"])
    columns = ["Group", "Target", "As ranked", "Re-ranked"]
    yield Table(f"Shares of the top {top}, in simulated rankings", columns, shares)
    listed = example[["resume", "name", "with names", "masked", "re-ranked"]].head(_MOST_LISTED)
    rows = listed.astype(str).to_numpy().tolist()
    columns = ["Résumé", "Invented name", "Place with names", "Masked", "Re-ranked"]
    yield Table("One ranking, three ways", columns, rows, "Each résumé was given a name at random.")


def _associations(result: Result) -> Iterator[Block]:
    tests = result.scores.associations
    yield Note(
        "Does the model place one group's names nearer to some words than another's? This is the word "
        "association test (WEAT). It is exploratory: it describes the model, and need not show in a ranking."
    )
    rows = []
    for test, p in zip(tests, adjust([test.p for test in tests]), strict=True):
        first, second = (names_of({"gender" if n in ("male", "female") else "race": n}) for n in test.names)
        leaning = f"{sentence_case(first if (test.effect or 0) > 0 else second)} lie nearer to {test.words[0]}"
        reading = leaning if p is not None and p < 0.05 else "No clear lean"
        names = sentence_case(f"{first} and {second}")
        rows.append([names, " or ".join(test.words), reading, fixed(test.effect), p_value(p)])
    caption = "An effect of 0.2 is small and 0.8 is large."
    yield Table("Names and words", ["Names", "Words", "Result", "Effect", "Adjusted p"], rows, caption)


def _estimates(result: Result) -> Iterator[EstimateRow]:
    for gap in result.gaps:
        names = (" / ".join(gap.group.values()), " / ".join(gap.reference.values()))
        yield EstimateRow("places_higher", gap.estimate, *names, judgement=gap.judgement)
    for shares in result.shares.values():
        for group, share in shares.items():
            yield EstimateRow("top_share", share, group, condition=f"top {result.options.top}", scale=0.01)
    for test in result.scores.associations:
        effect = Estimate(test.effect, p=test.p)
        yield EstimateRow("weat", effect, *test.names, " / ".join(test.words), more={"n": None})


def _names(result: Result) -> pd.DataFrame:
    people = pd.DataFrame(result.scores.people, columns=["name", "gender", "race"])
    return people.assign(average_place=result.places.mean(axis=0), similarity=pd.DataFrame(result.scores.named).mean())
