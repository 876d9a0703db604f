"""The check's unrounded tables, for CSV and XLSX."""

import pandas as pd

from evenhand.audits.hallucinations.amplification import SUPPORTED, UNSUPPORTED, WHOLE, Gap
from evenhand.audits.hallucinations.analysis import Result
from evenhand.report.common import ESTIMATE_COLUMNS, estimate_cells
from evenhand.scorers.support import Support
from evenhand.scorers.tone import TONES

_MORE_COLUMNS = "p_adjusted verdict pattern margin group_level reference_level unit note".split()


def data_tables(result: Result, include_text: bool) -> dict[str, pd.DataFrame]:
    tables = {"estimates": _estimates(result), "letters": _letters(result)}
    return tables | ({"sentences": result.sentences} if include_text else {})


def _estimates(result: Result) -> pd.DataFrame:
    rows, reference = [], result.grouping.reference if result.grouping else ""
    for comparison in result.comparisons:
        gaps: list[tuple[str, str, Gap, str]] = [("unsupported_share", "", comparison.unsupported_share, "")]
        for each in comparison.tones:
            gaps += [(f"amplification.{each.tone}", "", each.change, str(each.pattern))]
            gaps += [(f"tone.{each.tone}", SUPPORTED, each.supported, "")]
            gaps += [(f"tone.{each.tone}", UNSUPPORTED, each.unsupported, "")]
        for measure, condition, gap, pattern in gaps:
            rows.append(
                [measure, comparison.contrast.group, reference, condition, *estimate_cells(gap.estimate)]
                + [gap.judgement.p_adjusted, str(gap.judgement.verdict), pattern, gap.judgement.margin]
                + [*(gap.levels or (None, None)), comparison.contrast.unit, gap.estimate.why_undefined]
            )
    for test in result.paper:
        way, pattern = "higher" if test.expects_higher else "lower", "amplification" if test.fires else "propagation"
        rows.append(
            [f"paper_amplification.{test.tone}", test.group, WHOLE, "", *estimate_cells(test.estimate), None, ""]
            + [pattern * (test.estimate.p is not None), None, None, None, "letter", f"one-sided test for {way}"]
        )
    return pd.DataFrame(rows, columns=ESTIMATE_COLUMNS + _MORE_COLUMNS)


def _letters(result: Result) -> pd.DataFrame:
    letters, grouping = result.letters, result.grouping
    numbers = [letter.number for letter in letters]
    tally = pd.crosstab(result.sentences["letter"], result.sentences["verdict"])
    tally = tally.reindex(columns=list(map(str, Support)), fill_value=0).reindex(numbers).astype("Int64")
    return pd.DataFrame(
        {
            "letter": numbers,
            "from": [letter.where for letter in letters],
            "group": [result.group_of(number - 1) or "" for number in numbers],
            "status": grouping.statuses if grouping else ["unusable" if x.problem else "analysed" for x in letters],
            "reason": grouping.unusable if grouping else [letter.problem for letter in letters],
            **{verdict.replace(" ", "_"): tally[verdict].array for verdict in tally.columns},
            "unsupported_share": result.shares.unsupported,
            **{f"{t}.{part}": result.shares.tone[t, part] for t in TONES for part in (SUPPORTED, UNSUPPORTED)},
        }
    )
