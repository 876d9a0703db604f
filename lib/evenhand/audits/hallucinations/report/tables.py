"""The check's unrounded tables, for CSV and XLSX."""

from collections.abc import Iterator

import pandas as pd

from evenhand.audits.hallucinations.amplification import SUPPORTED, UNSUPPORTED, WHOLE, Gap
from evenhand.audits.hallucinations.analysis import Result
from evenhand.audits.hallucinations.left_out import count_achievements
from evenhand.audits.hallucinations.sources import SOURCE_FILE_COLUMN
from evenhand.corpus.grouping import letter_accounts
from evenhand.report.estimates import EstimateRow, estimates_table
from evenhand.scorers.support import Support
from evenhand.scorers.tone import TONES

_MORE_COLUMNS = "p_adjusted verdict pattern margin group_level reference_level unit note".split()


def data_tables(result: Result, include_text: bool) -> dict[str, pd.DataFrame]:
    tables = {"estimates": estimates_table(_estimates(result), _MORE_COLUMNS), "letters": _letters(result)}
    return tables | ({"sentences": result.sentences} if include_text else {})


def _estimates(result: Result) -> Iterator[EstimateRow]:
    reference = result.grouping.reference if result.grouping else ""
    for comparison in result.comparisons:
        contrast = comparison.contrast
        gaps: list[tuple[str, str, Gap, str]] = [("unsupported_share", "", comparison.unsupported_share, "")]
        if comparison.left_out.levels:
            gaps += [("left_out_share", "", comparison.left_out, "")]
        for each in comparison.tones:
            gaps += [(f"amplification.{each.tone}", "", each.change, str(each.pattern))]
            gaps += [(f"tone.{each.tone}", SUPPORTED, each.supported, "")]
            gaps += [(f"tone.{each.tone}", UNSUPPORTED, each.unsupported, "")]
        for measure, condition, gap, pattern in gaps:
            ours, theirs = gap.levels or (None, None)
            more = {"pattern": pattern, "group_level": ours, "reference_level": theirs, "unit": contrast.unit}
            yield EstimateRow(measure, gap.estimate, contrast.group, reference, condition, gap.judgement, more=more)
    for test in result.paper:
        more = {"unit": "letter", "note": f"one-sided test for {'higher' if test.expects_higher else 'lower'}"}
        if test.estimate.p is not None:
            more["pattern"] = "amplification" if test.fires else "propagation"
        yield EstimateRow(f"paper_amplification.{test.tone}", test.estimate, test.group, WHOLE, more=more)


def _letters(result: Result) -> pd.DataFrame:
    accounts, shares = letter_accounts(result.letters, result.grouping), result.shares
    tally = pd.crosstab(result.sentences["letter"], result.sentences["verdict"])
    tally = tally.reindex(columns=list(map(str, Support)), fill_value=0).reindex(accounts["letter"]).astype("Int64")
    verdicts = {verdict.replace(" ", "_"): tally[verdict].array for verdict in tally.columns}
    tones = {f"{tone}.{part}": shares.tone[tone, part] for tone in TONES for part in (SUPPORTED, UNSUPPORTED)}
    more = {
        "facts_to_check": result.sentences.groupby("letter")["to_check"].sum().reindex(accounts["letter"]),
        "achievements": pd.Series(shares.achievements),
        "achievements_left_out": pd.Series(count_achievements(result.check)[1]),
    }
    counts = {name: values.astype("Int64").array for name, values in more.items()}
    files = list(result.check.sheet.frame.get(SOURCE_FILE_COLUMN, [""] * len(accounts)))
    return accounts.assign(**verdicts, unsupported_share=shares.unsupported, **tones, **counts, source_file=files)
