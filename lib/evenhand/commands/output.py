"""What every subcommand prints and writes."""

import sys
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd

from evenhand.errors import InputError
from evenhand.report.blocks import Finding, Note, Report
from evenhand.report.formats import FORMATS
from evenhand.report.spreadsheets import write_csv
from evenhand.wording import quoted, series


def parse_formats(text: str) -> list[str]:
    names = [name.strip().lower() for name in text.split(",") if name.strip()]
    if unknown := [name for name in names if name not in FORMATS]:
        raise InputError(f"There is no format {quoted(unknown, 'or')}. Use --format pdf, xlsx or pdf,xlsx.")
    return list(dict.fromkeys(["html", *names]))


def prepare_folder(out: Path) -> None:
    """Called before the slow work, so that none of it is lost to a folder that cannot be written."""
    try:
        out.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=out).close()
    except OSError as error:
        raise InputError(
            f"The folder '{out}' cannot be written to ({error.strerror}). Choose another --out."
        ) from error


def show_progress(step: str, done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"\r{step}{f' {done / total:.0%}' if total else ''}".ljust(78), end="\r", file=sys.stderr, flush=True)


def print_notes(notes: Iterable[Note]) -> None:
    for note in notes:
        print(f"{note.title}: {note.text}" if note.title else note.text)


def print_findings(report: Report) -> None:
    show_progress("", 0, 0)
    print(f"\n{report.headline}\n")
    for block in report.sections[0].blocks:
        if isinstance(block, Finding):
            print(f"{block.verdict.capitalize()}: {block.text} {block.detail}".strip())
        elif isinstance(block, Note):
            print_notes([block])


def write_files(
    report: Report,
    more: Mapping[str, pd.DataFrame],
    formats: list[str],
    out: Path,
    inputs: Iterable[Path],
    stem: str = "report",
) -> None:
    contents = {f"{name}.csv": write_csv(frame) for name, frame in {**report.data, **more}.items()}
    contents |= {f"{stem}.{name}": FORMATS[name].write(report) for name in formats}
    write_contents(contents, out, inputs)


def write_contents(contents: Mapping[str, bytes], out: Path, inputs: Iterable[Path]) -> None:
    for source in inputs:
        if any((out / name).exists() and (out / name).samefile(source) for name in contents):
            raise InputError(f"The results would overwrite the input '{source}'. Choose another --out.")
    for name, data in contents.items():
        try:
            (out / name).write_bytes(data)
        except OSError as error:
            raise InputError(
                f"'{out / name}' could not be written ({error.strerror}). Close it if it is open, or free some space."
            ) from error
    print(f"\nWrote {series(contents)} to {out}")
