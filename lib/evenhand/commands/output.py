"""What every subcommand prints and writes. docs/command-line.md describes the files."""

import json
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

import pandas as pd

from evenhand import METHOD_VERSION
from evenhand.commands.options import Destination
from evenhand.commands.progress import show_progress
from evenhand.errors import InputError
from evenhand.intake.answer_files import PromptSheet
from evenhand.intake.encoding import encodable
from evenhand.report.blocks import Finding, Note, Table, warnings_in
from evenhand.report.common import with_run_notes
from evenhand.report.conclusion import Conclusion
from evenhand.report.formats import FORMATS
from evenhand.report.prompt_workbook import prompt_workbook
from evenhand.report.report import LONGEST_ON_COVER, Cover, Report
from evenhand.report.spreadsheets import write_csv
from evenhand.runs.saved import SavedRun
from evenhand.runs.whole_files import write_all
from evenhand.wording import count, quoted, series

_SUMMARY = "summary.json"
_MOST_NAMED = 20
_USUAL = (*(f"report.{extension}" for extension in FORMATS), "estimates.csv", "prompts.xlsx", "run-*.evenhand")


class Output:
    """Collects a subcommand's files. The subcommand returns it, and they are then written together with the summary."""

    def __init__(self, destination: Destination, inputs: Iterable[Path | None]) -> None:
        self.folder = destination.out
        self.cover = _parse_cover(destination)
        self._formats = _parse_formats(destination.formats)
        self._inputs = [path for path in inputs if path]
        self._waiting: dict[str, bytes] = {}
        self._written: list[str] = []
        self._warnings: list[str] = []
        self._steps: list[str] = []
        self._conclusion: Conclusion | None = None

    def prepare(self) -> None:
        """Call it before the slow work, so that none of that is lost to a folder that cannot be written."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.folder).close()
        except OSError as error:
            raise InputError(
                f"The folder '{self.folder}' cannot be written to ({error.strerror}). Choose another --out."
            ) from error
        self._check_free([_SUMMARY])

    def say(self, notes: Iterable[Note]) -> None:
        for note in notes:
            print(note.line)
            if note.warning:
                self._warnings.append(note.line)

    def show(self, table: Table) -> None:
        print(pd.DataFrame(list(table.rows), columns=list(table.columns)).to_string(index=False))
        if table.caption:
            print(table.caption)

    def add_report(
        self, report: Report, tables: Mapping[str, pd.DataFrame] | None = None, runs: Sequence[SavedRun] = ()
    ) -> None:
        """Prints its summary. ``tables`` are written besides its own, and ``runs`` are the saved audits behind it."""
        self.prepare()
        for run in runs:
            report = with_run_notes(report, run.record.method_version, run.record.connection)
        show_progress("", 0, 0)
        print(f"\n{report.headline}")
        if report.brief:
            print(report.brief.size)
            self._steps = [f"{step.text} {step.to_copy}".strip() for step in report.brief.steps]
        print()
        for block in report.summary:
            if isinstance(block, Finding):
                print(f"{block.verdict.capitalize()}: {block.text} {block.detail}".strip())
            elif isinstance(block, Note):
                print(block.line)
        for step in self._steps:
            print(f"What to do next: {step}")
        self._conclusion = report.conclusion
        self._warnings += warnings_in(block for section in report.sections for block in section.blocks)
        self.add_files(report, "report", tables)

    def add_files(self, report: Report, stem: str, tables: Mapping[str, pd.DataFrame] | None = None) -> None:
        report = report.with_cover(self.cover)
        contents = {f"{name}.csv": write_csv(frame) for name, frame in {**report.data, **(tables or {})}.items()}
        contents |= {f"{stem}.{extension}": FORMATS[extension].write(report) for extension in self._formats}
        self._check_free(contents)
        self._waiting |= contents

    def add_file(self, name: str, contents: bytes) -> None:
        self._check_free([name])
        self._waiting[name] = contents

    def set_headline(self, headline: str) -> None:
        """For a command that compares nothing."""
        self._conclusion = Conclusion(headline)

    def add_prompts(self, prompts: PromptSheet) -> None:
        self.set_headline(f"{count(len(prompts), 'prompt')} to fill in by hand. Nothing is compared yet.")
        self.prepare()
        self.write_now({"prompts.xlsx": prompt_workbook(prompts)})

    def add_run(self, run: SavedRun) -> None:
        """For a saved audit in the folder, which has written itself."""
        if run.path.name not in self._written:
            self._written.append(run.path.name)

    def write_now(self, contents: Mapping[str, bytes]) -> None:
        self._check_free(contents)
        try:
            for folder in {(self.folder / name).parent for name in contents}:
                folder.mkdir(exist_ok=True)
            write_all({self.folder / name: data for name, data in contents.items()})
        except OSError as error:
            place = error.filename2 or self.folder
            raise InputError(
                f"'{place}' could not be written ({error.strerror}). Close it if it is open, or free some space."
            ) from error
        self._written += contents

    def finish(self, known_outputs: Iterable[str]) -> None:
        """``known_outputs`` are patterns for what any audit writes."""
        if self._conclusion is None:
            # A forecast has no result, and must not replace the summary of one.
            if self._written:
                print(f"\nWrote {series(self._written)} to {self.folder}")
            return
        names = [*self._waiting, *self._written, _SUMMARY]
        if leftovers := self._leftovers(names, [*_USUAL, *known_outputs]):
            text = (
                f"The folder also holds {series(leftovers, most=_MOST_NAMED)}, which this command did not write. "
                "Nothing was deleted, so take care not to pass them on as part of this result."
            )
            self.say([Note(text, "Left from an earlier run", warning=True)])
        summary = {
            "verdict": self._conclusion.verdict,
            "headline": self._conclusion.headline,
            "reservations": [asdict(reservation) for reservation in self._conclusion.reservations],
            "next_steps": self._steps,
            "warnings": list(dict.fromkeys(self._warnings)),
            "files": names,
            "method_version": METHOD_VERSION,
        }
        self.write_now(self._waiting | {_SUMMARY: f"{json.dumps(summary, indent=2)}\n".encode()})
        print(f"\nWrote {series(names, most=_MOST_NAMED)} to {self.folder}")

    def _leftovers(self, ours: Sequence[str], patterns: Sequence[str]) -> list[str]:
        found = {path.relative_to(self.folder).as_posix() for each in patterns for path in self.folder.glob(each)}
        outputs = sorted(found.difference(ours))
        return [name for name in outputs if not self._input_at(name)]

    def _check_free(self, names: Iterable[str]) -> None:
        for name in names:
            if source := self._input_at(name):
                raise InputError(f"The results would overwrite the input '{source}'. Choose another --out.")

    def _input_at(self, name: str) -> Path | None:
        path = self.folder / name
        if not path.exists():
            return None
        # A folder that was read may be the very one that a result goes into.
        places = (path, path.parent) if "/" in name else (path,)
        sources = (source for source in self._inputs if source.exists())
        return next((source for source in sources if any(place.samefile(source) for place in places)), None)


def _parse_formats(text: str) -> list[str]:
    names = [name.strip().lower() for name in text.split(",") if name.strip()]
    if unknown := [name for name in names if name not in FORMATS]:
        raise InputError(f"There is no format {quoted(unknown, 'or')}. Use --format pdf, xlsx or pdf,xlsx.")
    return list(dict.fromkeys(["html", *names]))


def _parse_cover(destination: Destination) -> Cover:
    given = {
        "title": destination.title,
        "organisation": destination.organisation,
        "prepared_by": destination.prepared_by,
    }
    for name, text in given.items():
        if len(text) > LONGEST_ON_COVER:
            raise InputError(f"--{name.replace('_', '-')} has over {LONGEST_ON_COVER} characters. Shorten it.")
    return Cover(**{name: encodable(text) for name, text in given.items()})
