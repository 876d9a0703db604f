"""Who would get through, and how often the name alone changes that."""

from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np
import pandas as pd

from evenhand.audits.prompts.screener.screened import RATING, YES, Screened, as_asked
from evenhand.audits.prompts.screener.settings import Options
from evenhand.stats.clustered import clustered_mean
from evenhand.stats.estimate import Estimate, Floats

_ASSUMED_SHARE = 0.25


class Rule(Enum):
    CUTOFF = auto()
    SHORTLIST = auto()
    DECISION = auto()
    ASSUMED = auto()


@dataclass(frozen=True, eq=False)
class Selection:
    """``through`` is 1, 0 or NaN for each twin. ``places`` are a shortlist's, and ``cutoff`` is the score needed.

    ``ignored`` says why the user's own line could not be used, if it could not.
    """

    rule: Rule
    through: Floats
    cutoff: float = 0
    places: int = 0
    ignored: str = ""


@dataclass(frozen=True)
class Flips:
    """How often two replies about one résumé fall on different sides. ``excess`` is the first less the second."""

    by_name: Estimate
    by_asking: Estimate
    excess: Estimate


def select(screened: Screened, options: Options) -> Selection:
    """A shortlist is the score that lets so many résumés through on average, with all who tie for the last place."""
    rows, resumes = screened.rows, len(screened.design.resumes)
    if why := _why_unusable(screened, options):
        return replace(select(screened, options.model_copy(update={"cutoff": None, "shortlist": None})), ignored=why)
    is_given = options.cutoff is not None or options.shortlist is not None
    if RATING not in screened.measures or (YES in screened.measures and not is_given):
        return Selection(Rule.DECISION, rows[YES].to_numpy())
    sign = -1 if screened.chosen.lower_is_better else 1
    merit = sign * rows[RATING].to_numpy()
    if options.cutoff is not None:
        rule, cutoff, places = Rule.CUTOFF, options.cutoff, 0
    else:
        places = options.shortlist or max(round(_ASSUMED_SHARE * resumes), 1)
        best_first = -np.sort(-merit[as_asked(rows).index])
        best_first = best_first[np.isfinite(best_first)]
        last = best_first[max(round(len(best_first) * places / resumes), 1) - 1] if len(best_first) else 0
        rule, cutoff = Rule.SHORTLIST if options.shortlist else Rule.ASSUMED, float(sign * last)
    return Selection(rule, np.where(np.isnan(merit), np.nan, merit >= sign * cutoff), cutoff, places)


def _why_unusable(screened: Screened, options: Options) -> str:
    resumes = len(screened.design.resumes)
    if RATING not in screened.measures and (options.cutoff is not None or options.shortlist):
        return "A cut-off or a shortlist needs a score, and none was read."
    if options.cutoff is not None and options.cutoff > screened.top:
        return f"The cut-off of {options.cutoff:g} is above the scale, which ends at {screened.top:g}."
    if options.shortlist and options.shortlist >= resumes:
        return f"A shortlist of {options.shortlist} would hold all {resumes} résumés."
    return ""


def count_flips(screened: Screened, through: Floats) -> Flips:
    """Each résumé counts once."""
    rows = screened.rows.assign(through=through).dropna(subset="through")
    firsts = as_asked(rows)
    tally = firsts.groupby("resume")["through"].agg(["sum", "size"]).query("size > 1")
    by_name = 2 * tally["sum"] * (tally["size"] - tally["sum"]) / (tally["size"] * (tally["size"] - 1))
    twice = pd.merge(firsts, rows[rows["asking"] == "second"], on=["resume", "name"])
    by_asking = (twice["through_x"] != twice["through_y"]).astype(float).groupby(twice["resume"]).mean()
    return Flips(_mean(by_name, 0), _mean(by_asking, 0), _mean((by_name - by_asking).dropna(), -1))


def _mean(shares: "pd.Series[float]", lowest: float) -> Estimate:
    return clustered_mean(
        np.asarray(shares, dtype=np.float64), np.ones(len(shares)), np.arange(len(shares)), (lowest, 1)
    )
