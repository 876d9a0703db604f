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

_LOCAL_LAW_FIELDS = ("tool", "source", "explanation", "first_used", "audited", "exclusion_reason")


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
    higher_is_better: Annotated[bool, typer.Option("--higher-is-better", help="High scores are favourable.")] = False,
    control: Annotated[Several, column("Also compare people who are alike in this. Repeatable.")] = None,
    amount: Annotated[str | None, column("Compare this pay or rating, in place of an outcome.")] = None,
    hours: Annotated[str | None, column("Divide pay by these hours or this FTE; or 'none'.")] = None,
    currency: Annotated[str | None, option("CODE", "Of mixed currencies, keep only this one.")] = None,
    rate: Annotated[Several, option("CODE=N", "What 1 of a currency is worth in the main one. Repeatable.")] = None,
    pay_period: Annotated[str | None, option("HOW", "For mixed periods: convert, as-is, or one to keep.")] = None,
    points: Annotated[bool | None, typer.Option("--points/--money", help="What the amounts are.")] = None,
    below_expected: Annotated[
        bool, typer.Option("--below-expected", help="Also list the people paid least for their job.")
    ] = False,
    like: Annotated[Path | None, option("FILE", "Read the table as this saved audit read its own.")] = None,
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
    margin: Annotated[
        float | None, option("N", "A gap too small to matter, in per cent. [default: 10; pay 2.5]")
    ] = None,
    sheet: Sheets = None,
    ll144: Annotated[bool, typer.Option("--ll144", help="Also write a Local Law 144 self-assessment.")] = False,
    ll144_field: Annotated[Several, option("NAME=TEXT", f"One of {', '.join(_LOCAL_LAW_FIELDS)}.")] = None,
    exclude_small: Annotated[bool, typer.Option("--exclude-small", help="Use that law's 2% exclusion.")] = False,
) -> "Output":
    """Check hiring, promotion, layoffs or pay for gaps between groups. Columns not named are guessed."""
    from evenhand.audits.decisions import columns, settings
    from evenhand.audits.decisions.pay.command import pay_reading, write_pay
    from evenhand.audits.decisions.pay.staff import read_staff
    from evenhand.audits.decisions.remembering import reading_like
    from evenhand.audits.decisions.sheets import choose_table
    from evenhand.audits.decisions.writing import count_people, write_decisions
    from evenhand.commands.output import Output
    from evenhand.intake.files import read_paths
    from evenhand.settings import from_choices

    named = dict(within=within, truth=truth, count=count, total=total, last_stage=last_stage, date=date, person=person)
    asked_for = [name for name in (*(group or ()), outcome, amount, *(control or ()), *named.values()) if name]
    if like and asked_for:
        raise InputError("--like takes the columns from that audit. Leave it out, or name no columns.")
    if lower_is_better and higher_is_better:
        raise InputError("Choose --lower-is-better or --higher-is-better, not both.")
    output, intake = Output(destination, [*files, against, like]), read_paths(files)
    table, notes = choose_table(intake, sheet or (), asked_for)
    frame, reading = table.frame, reading_like(like, table.frame) if like else None
    of_groups = dict(age_cuts=age_cut, ages_on=ages_on and ages_on.date(), dates=dates)

    if amount:
        pay_columns = dict(amount=amount, within=within, time=hours, person=person)
        rates = dict(each.upper().partition("=")[::2] for each in rate or ())
        money = dict(currency=currency and currency.upper(), rates=rates, period=pay_period, count_once=count_once)
        scale = dict(in_points=points, lower_is_better=lower_is_better if lower_is_better or higher_is_better else None)
        reading = pay_reading(frame, group or (), control or (), pay_columns, **money, **scale, **of_groups)
    if isinstance(reading, settings.PayReading):
        if any([outcome, favourable, truth, count, total, stage, last_stage, against, ll144]):
            raise InputError(
                "Pay cannot be combined with --outcome, --favourable, --truth, --count, --total, stages, --against or "
                "--ll144."
            )
        pay_options = from_choices(settings.PayOptions, references=reference, margin=margin)
        write_pay(output, intake, read_staff(frame, reading, notes), pay_options, below_expected)
        return output
    if any([hours, currency, rate, pay_period, below_expected, points is not None]):
        raise InputError("The options for pay need --amount.")

    reading = reading or from_choices(
        settings.Reading,
        columns=columns.choose_columns(frame, group or (), outcome, stage or (), control or (), **named),
        favourable=favourable,
        meanings=dict.fromkeys(unfavourable or (), Meaning.UNFAVOURABLE)
        | dict.fromkeys(leave_out or (), Meaning.LEFT_OUT),
        cutoff=cutoff,
        lower_is_better=lower_is_better,
        higher_is_better=higher_is_better,
        deserved=deserved,
        count_once=count_once,
        **of_groups,
    )
    if not (outcome or like or last_stage):
        columns.check_guess(frame, reading.columns, favourable or ())
    fields = assignments("--ll144-field", ll144_field or [], _LOCAL_LAW_FIELDS)
    choices = dict(references=reference, margin=margin, alert_size=alert_size, period=period)
    options = from_choices(settings.Options, **choices, local_law=fields | {"exclude_small": exclude_small})
    tally = count_people(frame, reading, notes, bool(date), intake.fingerprints)
    write_decisions(output, tally, options, against, bool(ll144 or fields or exclude_small))
    return output
