"""Step three: findings, downloads and the Local Law 144 summary."""

from functools import partial

import streamlit as st

from evenhand import METHOD_VERSION
from evenhand.audits.decisions.analysis import Earlier, analyse
from evenhand.audits.decisions.audit import KIND
from evenhand.audits.decisions.choices import Period
from evenhand.audits.decisions.report.build import build_report
from evenhand.audits.decisions.report.local_law import build_summary, still_to_fill
from evenhand.audits.decisions.settings import LocalLaw, Options
from evenhand.audits.decisions.storage import as_earlier, open_decisions, save_decisions
from evenhand.audits.decisions.tally import Tally, counts_by_group
from evenhand.report.report import Cover, Report
from evenhand.runs.saved import SavedRun
from evenhand.ui import visit
from evenhand.ui.blocks import show_blocks
from evenhand.ui.downloads import show_downloads
from evenhand.ui.result import ResultPage
from evenhand.ui.widgets import kept, plain_errors, remembered
from evenhand.wording import sentence_case

# For each option: its label, its explanation, its highest value and its step.
_SIZES = {
    "margin": (
        "Too small to matter, in per cent of a rate",
        "At 10, hiring 27 in 100 of one group and 30 in 100 of another is the largest gap that counts as too small.",
        99.99,
        1.0,
    ),
    "error_margin": (
        "Too small to matter, in errors per 100",
        "Used only with a column of true outcomes, to compare how often each group was wrongly refused or accepted.",
        99.99,
        1.0,
    ),
    "alert_size": (
        "Least change in a ratio for an alert",
        "Used only with dates or an earlier audit. At 0.1, a fall from 0.9 to 0.8 times as often is large enough.",
        None,
        0.05,
    ),
}


def show_saved(run: SavedRun) -> None:
    tally, options, earlier = remembered("decisions.saved", run.path, partial(open_decisions, run))
    show_results(f"decisions.{run.path.stem}", tally, options, earlier, run)


def show_results(
    key: str,
    tally: Tally,
    initial: Options,
    earlier: Earlier | None = None,
    run: SavedRun | None = None,
    sample: Report | None = None,
) -> ResultPage:
    """``sample`` is the sample's report under the default options, which is made ahead."""
    page, saved_earlier = ResultPage("decisions", run), earlier
    with page.options():
        options = _choose_options(key, tally, initial)
        earlier = _choose_earlier(key, tally, earlier)
    if sample and options == initial and earlier is None:
        report = sample
    else:
        with page.working():
            inputs = (tally, options, earlier)
            report = remembered("decisions.report", inputs, lambda: build_report(analyse(*inputs)))
    page.show(report)
    with page.after_findings("Summary for New York City's Local Law 144"):
        options = options.model_copy(update={"local_law": _local_law(key, tally, initial.local_law, page.cover)})
    page.keep(options, initial)
    # A saved audit keeps its options by itself, but not a new choice of earlier audit, nor a newer method.
    is_saved = run is not None and earlier == saved_earlier and run.record.method_version == METHOD_VERSION
    if sample is None and not is_saved:
        save = partial(save_decisions, tally=tally, options=options, earlier=earlier)
        page.offer_save((tally, options, earlier), save, "counts of people, and no names or IDs")
    return page


def _choose_options(key: str, tally: Tally, start: Options) -> Options:
    chosen = {}
    for (name, (label, hint, most, step)), place in zip(_SIZES.items(), st.columns(3), strict=True):
        first = float(getattr(start, name))
        least = min(0.01, first)
        chosen[name] = place.number_input(label, least, most, first, step, "%g", help=hint, **kept(f"{key}.{name}"))
    labels = [label for n in range(len(tally.about.attributes)) for label in counts_by_group(tally.decided((n,)))]
    left, right = st.columns([3, 1])
    references = left.multiselect(
        "Compare with",
        list(dict.fromkeys([*labels, *start.references])),
        start.references,
        placeholder="The group with the highest rate",
        **kept(f"{key}.references.{hash(tuple(labels))}"),
    )
    periods = ["", *Period]
    period = right.selectbox(
        "Periods",
        periods,
        periods.index(start.period or ""),
        lambda period: sentence_case(period) or "Automatic",
        disabled="month" not in tally.cells,
        **kept(f"{key}.period"),
    )
    return start.model_copy(update={"references": tuple(references), "period": period or None, **chosen})


def _choose_earlier(key: str, tally: Tally, kept_with_it: Earlier | None) -> Earlier | None:
    runs = [run for run in visit.library().list_runs()[0] if run.record.audit == KIND]
    saved = {str(run.path): run for run in runs if run.record.fingerprints != tally.about.fingerprints}
    titles = {"kept": kept_with_it.title} if kept_with_it else {}
    titles |= {"": "None"} | {path: f"{run.record.title}, {run.record.created:%Y-%m-%d}" for path, run in saved.items()}
    hint = "Save an audit of last year's records, and choose it here to see whether the ratios have changed."
    chosen = st.selectbox(
        "Compare with a saved audit", titles, 0, titles.__getitem__, help=hint, **kept(f"{key}.earlier")
    )
    if chosen in saved:
        return remembered("decisions.earlier", chosen, partial(as_earlier, saved[chosen]))
    return kept_with_it if chosen else None


def _local_law(key: str, tally: Tally, start: LocalLaw, cover: Cover) -> LocalLaw:
    st.write("A summary shaped like the one that New York City's Local Law 144 asks for about automated hiring tools.")
    left, middle, right = st.columns(3)
    chosen = {
        "tool": left.text_input("The tool's name", start.tool, **kept(f"{key}.tool")),
        "first_used": middle.text_input("When it was first used", start.first_used, **kept(f"{key}.first_used")),
        "audited": right.date_input("Date of this audit", start.audited, **kept(f"{key}.audited")),
        "source": st.text_input("Where the data came from", start.source, **kept(f"{key}.source_of_data")),
        "explanation": st.text_area("What the data covers", start.explanation, **kept(f"{key}.explanation")),
        "exclude_small": st.checkbox(
            "Leave categories under 2% out of the ratios", start.exclude_small, **kept(f"{key}.exclude_small")
        ),
    }
    if chosen["exclude_small"]:
        label = "Why they are left out"
        chosen["exclusion_reason"] = st.text_input(label, start.exclusion_reason, **kept(f"{key}.exclusion_reason"))
    details = start.model_copy(update=chosen)
    with plain_errors():
        summary = build_summary(tally, details)
        with st.container(horizontal=True):
            show_downloads("self-assessment-local-law-144", partial(summary.with_cover, cover), "Summary: ")
        show_blocks([*still_to_fill(summary), *summary.summary])
    return details
