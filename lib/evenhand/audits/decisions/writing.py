"""What ``evenhand decisions`` counts, prints and writes for an outcome."""

from collections.abc import Sequence
from pathlib import Path

from evenhand.audits.decisions.analysis import analyse
from evenhand.audits.decisions.counting import make_tally
from evenhand.audits.decisions.report.build import build_report
from evenhand.audits.decisions.report.local_law import build_summary, still_to_fill
from evenhand.audits.decisions.report.reading import counts_table, reading_sentence
from evenhand.audits.decisions.settings import Options, Reading
from evenhand.audits.decisions.storage import as_earlier, save_decisions
from evenhand.audits.decisions.tally import Tally
from evenhand.commands.output import Output
from evenhand.errors import InputError
from evenhand.intake.dates import AmbiguousDates
from evenhand.intake.tables import Cells
from evenhand.report.blocks import Note
from evenhand.runs.saved import SUFFIX, SavedRun


def count_people(
    frame: Cells, reading: Reading, notes: list[str], is_date_named: bool, fingerprints: Sequence[tuple[str, str]]
) -> Tally:
    try:
        return make_tally(frame, reading, notes, fingerprints=fingerprints)
    except AmbiguousDates as error:
        if is_date_named or error.column != reading.columns.date:
            raise InputError(f"{error} Use --dates.") from error
        # Nobody asked for this column, so it does not hold up the rest.
        reading = reading.model_copy(update={"columns": reading.columns.model_copy(update={"date": None})})
        notes.append(f"Changes over time were not checked. {error} Use --dates.")
        return make_tally(frame, reading, notes, fingerprints=fingerprints)


def write_decisions(output: Output, tally: Tally, options: Options, against: Path | None, has_summary: bool) -> None:
    earlier = as_earlier(SavedRun.open(against)) if against else None
    report = build_report(analyse(tally, options, earlier))
    summary = build_summary(tally, options.local_law) if has_summary else None

    output.prepare()
    saved = output.folder / f"audit{SUFFIX}"
    if against and saved.exists() and saved.samefile(against):
        raise InputError(f"The results would overwrite the earlier audit '{against}'. Choose another --out.")

    output.say([Note(reading_sentence(tally)), *map(Note, tally.about.notes)])
    output.show(counts_table(tally))
    output.add_report(report)
    if summary:
        output.add_files(summary, "ll144")
        output.say(still_to_fill(summary))
    output.add_run(save_decisions(saved, tally, options, earlier))
