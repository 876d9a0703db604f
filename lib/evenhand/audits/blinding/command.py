"""``evenhand blind``."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from evenhand.commands.options import Destination, Several, column, option
from evenhand.errors import InputError

if TYPE_CHECKING:
    from evenhand.commands.output import Output


def blind(
    *,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Documents, folders, or tables of them.")],
    destination: Destination,
    text: Annotated[str | None, column("In a table: the documents.")] = None,
    employers: Annotated[bool, typer.Option("--employers", help="Also hide employers and schools.")] = False,
    hide: Annotated[Several, option("WORDS", "Also hide these. Repeatable.")] = None,
    twins: Annotated[bool, typer.Option("--twins", help="Make gender-swapped twins instead.")] = False,
    training: Annotated[str, option("PROMPT", "Also write training.jsonl, with each as the reply to this.")] = "",
) -> "Output":
    """Hide who résumés and other documents are about, and keep their qualifications."""
    from evenhand.audits.blinding import drafts as drafting
    from evenhand.audits.blinding import files as writing
    from evenhand.audits.blinding.reading import read_originals
    from evenhand.audits.blinding.report import build_report
    from evenhand.commands.output import Output
    from evenhand.commands.progress import show_progress
    from evenhand.corpus.blinded import mark_entries
    from evenhand.intake.files import read_paths
    from evenhand.text.blinding import USUAL_CUES
    from evenhand.text.changes import Cue

    if twins and (employers or hide):
        raise InputError("--twins swaps and hides nothing, so it takes neither --employers nor --hide.")
    output, intake = Output(destination, files), read_paths(files)
    if text and not any(text in table.frame for table in intake.tables):
        raise InputError(f"No table has a column '{text}'. Check --text.")
    originals, left_out = read_originals(intake, text)
    output.prepare()
    marked = mark_entries([original.entry for original in originals], show_progress)
    if twins:
        drafts, not_swapped = drafting.twin_drafts(originals, marked)
        left_out += not_swapped
    else:
        cues = [*USUAL_CUES, Cue.EMPLOYER] if employers else USUAL_CUES
        drafts = [drafting.narrowed(draft, cues, hide or ()) for draft in drafting.masked_drafts(originals, marked)]
    show_progress("", 0, 0)
    # Only printed, since a file's name often says whom it is about.
    for note in left_out:
        print(f"Left out: {note}")
    tables = {"documents": writing.text_table(drafts), "key": writing.key_table(drafts)}
    output.add_report(build_report(drafts, twins, len(left_out)), tables)
    for name, contents in writing.word_files(drafts).items():
        output.add_file(f"documents/{name}", contents)
    if training:
        output.add_file("training.jsonl", writing.training_examples(drafts, training))
    print("Pass on the folder 'documents' or documents.csv. Keep key.csv from their readers.")
    return output
