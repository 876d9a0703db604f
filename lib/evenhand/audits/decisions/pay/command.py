"""``evenhand decisions --amount``."""

from collections.abc import Mapping, Sequence
from typing import Any

from evenhand.audits.decisions.columns import NONE
from evenhand.audits.decisions.pay.below_expected import below_expected
from evenhand.audits.decisions.pay.figures import make_figures
from evenhand.audits.decisions.pay.report import build_report
from evenhand.audits.decisions.pay.sections import counts_table
from evenhand.audits.decisions.pay.staff import Staff
from evenhand.audits.decisions.pay.storage import save_pay
from evenhand.audits.decisions.pay.wording import reading_sentence
from evenhand.audits.decisions.settings import PayOptions, PayReading
from evenhand.commands.output import Output
from evenhand.intake.files import Intake
from evenhand.intake.tables import Cells, find_column
from evenhand.report.blocks import Note
from evenhand.runs.saved import SUFFIX
from evenhand.settings import from_choices


def pay_reading(
    frame: Cells, groups: Sequence[str], controls: Sequence[str], named: Mapping[str, str | None], **choices: Any
) -> PayReading:
    """'none' turns a guess off."""
    columns = {role: "" if name == NONE else find_column(frame, name) for role, name in named.items() if name}
    groups, controls = ([*dict.fromkeys(find_column(frame, name) for name in names)] for names in (groups, controls))
    return from_choices(PayReading, groups=groups, controls=controls, **columns, **choices)


def write_pay(output: Output, intake: Intake, staff: Staff, options: PayOptions, lists_people: bool) -> None:
    figures = make_figures(staff, fingerprints=intake.fingerprints)
    report = build_report(figures, options)
    people = {"below_expected": below_expected(staff, options)} if lists_people else {}
    output.say([Note(reading_sentence(figures)), *map(Note, figures.notes)])
    output.show(counts_table(figures))
    output.add_report(report, people)
    output.add_run(save_pay(output.folder / f"audit{SUFFIX}", figures, options))
