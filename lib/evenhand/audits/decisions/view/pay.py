"""Pay or ratings: how the table is read, and the result."""

from functools import partial
from typing import Any

import streamlit as st

from evenhand.audits.decisions.columns import MOST_ATTRIBUTES, guess_groups, guess_jobs, guess_pay, guess_person
from evenhand.audits.decisions.pay.below_expected import below_expected
from evenhand.audits.decisions.pay.currencies import currencies_of
from evenhand.audits.decisions.pay.figures import PayFigures
from evenhand.audits.decisions.pay.periods import AS_IT_IS, CONVERT
from evenhand.audits.decisions.pay.report import build_report
from evenhand.audits.decisions.pay.staff import Staff
from evenhand.audits.decisions.pay.storage import open_pay, save_pay
from evenhand.audits.decisions.repeats import find_repeats
from evenhand.audits.decisions.settings import PayOptions, PayReading
from evenhand.audits.decisions.view.confirm import choose_controls, merge_groups, pick_column
from evenhand.errors import InputError
from evenhand.intake.money import PERIODS
from evenhand.intake.roles import Cells
from evenhand.runs.saved import SavedRun
from evenhand.ui.downloads import download_table
from evenhand.ui.result import ResultPage
from evenhand.ui.widgets import kept, plain, remembered

_GUESS, _MOST_CURRENCIES = "Work it out", 30
_PERIODS = {"": _GUESS, CONVERT: "Convert all to a year", AS_IT_IS: "Already the same period"}
_PERIODS |= {period: f"Keep only {period} pay" for period in PERIODS}
# Whether they are in points, and whether lower is better.
_KINDS = {
    _GUESS: (None, None),
    "Pay": (False, None),
    "Ratings; higher is better": (True, False),
    "Ratings; lower is better": (True, True),
}


def confirm_pay(key: str, frame: Cells) -> PayReading:
    head, names, key = frame.head(2000), list(map(str, frame.columns)), f"{key}.pay"
    left, right = st.columns(2)
    groups = left.multiselect(
        "The groups are in", names, guess_groups(head), max_selections=MOST_ATTRIBUTES, **kept(f"{key}.groups")
    )
    amount = pick_column(right, "The pay or rating is in", names, guess_pay(head), f"{key}.amount")
    if not groups or not amount:
        raise InputError("Choose at least one column of groups, and the column with the pay or rating.")
    left, right = st.columns(2)
    controls = choose_controls(left, key, [name for name in names if name not in (*groups, amount)])
    hint = "People who do the same work or work of equal value. Each category is set against the EU's 5% line."
    job = next(iter(guess_jobs(head, [*groups, amount])), None)
    within = pick_column(right, "Categories of worker", names, job, f"{key}.within", hint)

    left, middle, right = st.columns(3)
    kind = left.selectbox("The amounts are", list(_KINDS), **kept(f"{key}.kind"))
    times = {_GUESS: None, "Do not divide": ""} | {name: name for name in names}
    hint = "Pay is divided by hours or FTE where the amounts are what part-timers really get."
    time = middle.selectbox("Hours or FTE", list(times), help=hint, **kept(f"{key}.time"))
    period = right.selectbox("Pay periods", list(_PERIODS), 0, _PERIODS.__getitem__, **kept(f"{key}.period"))
    return PayReading(
        groups=tuple(groups),
        amount=amount,
        controls=controls,
        within=within or "",
        time=times[time],
        in_points=_KINDS[kind][0],
        lower_is_better=_KINDS[kind][1],
        **_repeats(key, frame),
        period=period,
        relabel=merge_groups(key, frame, groups),
        **_currencies(key, frame, amount),
    )


def _repeats(key: str, frame: Cells) -> dict[str, Any]:
    person = guess_person(frame)
    if not person or not remembered("decisions.upload.repeats", key, lambda: bool(find_repeats(frame[person]))):
        return {}
    choices: dict[str, dict[str, Any]] = {
        "Keep each person's last row": {"count_once": True},
        "They are different people": {"person": ""},
    }
    chosen = st.radio(
        plain(f"Some IDs in '{person}' repeat"), list(choices), None, horizontal=True, **kept(f"{key}.repeats")
    )
    return choices[chosen] if chosen else {}


def _currencies(key: str, frame: Cells, amount: str) -> dict[str, Any]:
    signs = remembered(
        "decisions.upload.currencies", (key, amount), lambda: currencies_of(frame, amount).value_counts()
    )
    found = [str(name) for name in signs.index if name][:_MOST_CURRENCIES]
    if len(found) < 2:
        return {}
    choices = {f"Convert all to {found[0]}": ""} | {f"Keep only {name}": name for name in found}
    with st.container(horizontal=True):
        chosen = st.selectbox("The currencies differ", list(choices), width=220, **kept(f"{key}.currency"))
        if choices[chosen]:
            return {"currency": choices[chosen]}
        rates = {
            name: st.number_input(
                plain(f"1 {name} in {found[0]}"), 1e-9, value=None, format="%g", width=160, **kept(f"{key}.rate.{name}")
            )
            for name in found[1:]
        }
    return {"rates": {name: rate for name, rate in rates.items() if rate}}


def show_saved(run: SavedRun) -> None:
    figures, options = remembered("decisions.saved", run.path, partial(open_pay, run))
    show_pay(f"decisions.{run.path.stem}", figures, options, run=run)


def show_pay(
    key: str, figures: PayFigures, initial: PayOptions, staff: Staff | None = None, run: SavedRun | None = None
) -> None:
    """Only an upload has its ``staff``."""
    page = ResultPage("pay", run)
    labels = [group.label for attribute in figures.attributes for group in attribute.groups]
    with page.options():
        left, right = st.columns(2)
        label = f"Too small to matter, in per cent of {'the scale' if figures.reading.in_points else 'pay'}"
        least = min(0.01, initial.margin)
        margin = left.number_input(label, least, 99.99, float(initial.margin), 1.0, "%g", **kept(f"{key}.pay.margin"))
        references = right.multiselect(
            "Compare with",
            list(dict.fromkeys([*labels, *initial.references])),
            initial.references,
            placeholder="Men, or else the largest group",
            **kept(f"{key}.pay.references.{hash(tuple(labels))}"),
        )
    options = PayOptions(references=tuple(references), margin=margin)
    page.show(remembered("decisions.report", (figures, options), partial(build_report, figures, options)))
    page.keep(options, initial)
    if staff and figures.reading.controls:
        with page.buttons:
            hint = "It names people and their pay, so it is in no report and is never saved."
            listed = partial(below_expected, staff, options)
            download_table("People furthest below expected", listed, "below_expected.csv", help=hint)
    if run is None:
        save = partial(save_pay, figures=figures, options=options)
        page.offer_save((figures, options), save, "group averages and fitted results, and no row about a person")
