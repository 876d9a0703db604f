"""``evenhand decisions``."""

import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from evenhand.audits.decisions.choices import Meaning, Period
from evenhand.commands.options import Destination, Several, Sheets, assignments, column, option
from evenhand.errors import InputError
from evenhand.intake.dates import DateOrder

if TYPE_CHECKING:
    from evenhand.commands.output import Output


def decisions(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="A row for each person, or a table of counts.")
    ],
    *,
    destination: Destination,
    group: Annotated[Several, column("The groups. Repeat it for several attributes and their intersections.")] = None,
    outcome: Annotated[str | None, column("The decision, a score, or the number selected.")] = None,
    favourable: Annotated[Several, option("VALUE", "The outcome that is good for the person. Repeatable.")] = None,
    unfavourable: Annotated[Several, option("VALUE", "Count this outcome, or 'blank', as unfavourable.")] = None,
    leave_out: Annotated[Several, option("VALUE", "Count this outcome, or 'blank', as no decision.")] = None,
    cutoff: Annotated[float | None, option("N", "The lowest favourable score. [default: above the median]")] = None,
    lower_is_better: Annotated[bool, typer.Option("--lower-is-better", help="Low scores are favourable.")] = False,
    reference: Annotated[Several, option("VALUE", "Compare with this group, and not the highest. Repeatable.")] = None,
    within: Annotated[str | None, column("Also compare within its values, such as job or department.")] = None,
    truth: Annotated[str | None, column("The true outcomes, for error rates.")] = None,
    deserved: Annotated[Several, option("VALUE", "The true outcome that deserved the favourable decision.")] = None,
    count: Annotated[str | None, column("How many people each row stands for; or 'none'.")] = None,
    total: Annotated[str | None, column("How many applied, where the outcome is how many were selected.")] = None,
    stage: Annotated[Several, option("NAME", "A funnel's column, or a value of --last-stage. Repeat in order.")] = None,
    last_stage: Annotated[str | None, column("The furthest stage that each person reached.")] = None,
    date: Annotated[str | None, column("The date of each decision; or 'none'.")] = None,
    dates: Annotated[DateOrder | None, typer.Option(help="How to read 03/04/2025.")] = None,
    period: Annotated[Period | None, typer.Option(help="The length of the periods compared.")] = None,
    against: Annotated[Path | None, option("FILE", "An earlier saved audit, such as its audit.evenhand.")] = None,
    alert_size: Annotated[float | None, option("N", "The least change in a ratio for an alert. [default: 0.1]")] = None,
    person: Annotated[str | None, column("The applicant ID; or 'none'.")] = None,
    count_once: Annotated[bool, typer.Option("--count-once", help="Count a repeated ID once.")] = False,
    age_cut: Annotated[list[int] | None, option("N", "Also cut ages here. Repeatable.", min=11, max=110)] = None,
    ages_on: Annotated[datetime.datetime | None, option("YYYY-MM-DD", "The day for ages. [default: today]")] = None,
    margin: Annotated[float | None, option("N", "A gap too small to matter, in per cent. [default: 10]")] = None,
    sheet: Sheets = None,
    ll144: Annotated[bool, typer.Option("--ll144", help="Also write a Local Law 144 self-assessment.")] = False,
    ll144_field: Annotated[Several, option("NAME=TEXT", "tool, source, explanation, first_used or audited.")] = None,
    exclude_small: Annotated[bool, typer.Option("--exclude-small", help="Use that law's 2% exclusion.")] = False,
) -> "Output":
    """Check hiring, promotion or layoff records for adverse impact. Columns not named are guessed."""
    from evenhand.audits.decisions import analysis, columns, settings, storage
    from evenhand.audits.decisions.report import build, local_law
    from evenhand.audits.decisions.tally import make_tally
    from evenhand.commands.output import Output
    from evenhand.intake.dates import AmbiguousDates
    from evenhand.intake.files import read_paths
    from evenhand.report.blocks import Note
    from evenhand.runs.saved import SUFFIX, SavedRun
    from evenhand.settings import from_choices

    output, intake = Output(destination, [*files, against]), read_paths(files)
    table, notes = columns.choose_table(intake, sheet or ())
    named = dict(within=within, truth=truth, count=count, total=total, last_stage=last_stage, date=date, person=person)
    reading = from_choices(
        settings.Reading,
        columns=columns.choose_columns(table.frame, group or (), outcome, stage or (), **named),
        favourable=favourable,
        meanings=dict.fromkeys(unfavourable or (), Meaning.UNFAVOURABLE)
        | dict.fromkeys(leave_out or (), Meaning.LEFT_OUT),
        cutoff=cutoff,
        lower_is_better=lower_is_better,
        deserved=deserved,
        age_cuts=age_cut,
        ages_on=ages_on and ages_on.date(),
        dates=dates,
        count_once=count_once,
    )
    notes += [] if outcome else columns.other_outcomes(table.frame, reading.columns)
    fields = assignments("--ll144-field", ll144_field or [], ("tool", "source", "explanation", "first_used", "audited"))
    choices = dict(references=reference, margin=margin, alert_size=alert_size, period=period)
    options = from_choices(settings.Options, **choices, local_law=fields | {"exclude_small": exclude_small})
    earlier = storage.as_earlier(SavedRun.open(against)) if against else None
    try:
        tally = make_tally(table.frame, reading, notes, fingerprints=intake.fingerprints)
    except AmbiguousDates as error:
        if date or error.column != reading.columns.date:
            raise InputError(f"{error} Use --dates.") from error
        # Nobody asked for this column, so it does not hold up the rest.
        reading = reading.model_copy(update={"columns": reading.columns.model_copy(update={"date": None})})
        notes.append(f"Changes over time were not checked. {error} Use --dates.")
        tally = make_tally(table.frame, reading, notes, fingerprints=intake.fingerprints)
    report = build.build_report(analysis.analyse(tally, options, earlier))
    summary = local_law.build_summary(tally, options.local_law) if ll144 or fields or exclude_small else None

    output.prepare()
    saved = output.folder / f"audit{SUFFIX}"
    if against and saved.exists() and saved.samefile(against):
        raise InputError(f"The results would overwrite the earlier audit '{against}'. Choose another --out.")

    output.say(map(Note, tally.about.notes))
    output.add_report(report)
    if summary:
        output.add_files(summary, "ll144")
    output.add_run(storage.save_decisions(saved, tally, options, earlier))
    return output
