"""Blinding: choose documents and what to do, read and correct each change, download the result."""

from collections.abc import Sequence
from functools import partial

import pandas as pd
import streamlit as st

from evenhand.audits.blinding import drafts as blinding
from evenhand.audits.blinding import files
from evenhand.audits.blinding.drafts import Draft
from evenhand.audits.blinding.reading import Original, read_originals
from evenhand.audits.blinding.report import build_report
from evenhand.audits.blinding.sample import saved_marks
from evenhand.corpus.blinded import Marked
from evenhand.corpus.documents import Entry, prose_columns
from evenhand.report import training
from evenhand.report.blocks import Evidence, Note, Quote, highlight
from evenhand.report.layout import Tab
from evenhand.text.blinding import USUAL_CUES
from evenhand.text.changes import Cue, pieces
from evenhand.text.sentences import tidy
from evenhand.ui.blocks import show_blocks
from evenhand.ui.downloads import download_button, download_table
from evenhand.ui.marking import marked_in_background
from evenhand.ui.result import ResultPage
from evenhand.ui.samples import TRY_A_SAMPLE, Sample, offer_samples
from evenhand.ui.uploads import upload_files
from evenhand.ui.widgets import entries, from_source, kept, kept_editor, remembered
from evenhand.wording import sentence_case

_MASK, _SWAP = "Hide who they are about", "Make gender-swapped twins"
_READER = "Read and correct"
Corrections = dict[tuple[int, int], str | None]


def choose_documents() -> None:
    sources = {TRY_A_SAMPLE: _sample, "Upload documents": _upload, "Paste one": _paste}
    from_source("Documents to blind", "blinding", sources)


def _sample() -> None:
    about = "A CV, a reference, a cover letter and interview notes."
    if opened := offer_samples("blinding", Sample("Four invented documents", about, blinding.invented_originals)):
        _show(opened[1], [], blinding.INVENTED, saved_marks())


def _upload() -> None:
    intake = upload_files("blinding.upload", "Word, PDF or text files, or a table with a document in each row.")
    if intake is None:
        return
    columns = list(dict.fromkeys(column for table in intake.tables for column in prose_columns(table.frame)))
    column = st.selectbox("The documents are in", columns, **kept(f"blinding.{columns}")) if len(columns) > 1 else None
    inputs = (tuple(intake.fingerprints), column)
    read = partial(read_originals, intake, column)
    found, notes = remembered("blinding.entries", inputs, read)
    _show(found, notes)


def _paste() -> None:
    if text := tidy(st.text_area("The document", height=220, max_chars=50_000, **kept("blinding.pasted"))):
        _show([Original(Entry("Pasted text", text))], [])


def _show(
    found: Sequence[Original], notes: Sequence[str], example: str = "", known: list[Marked] | None = None
) -> None:
    is_swap = st.radio("What to do", [_MASK, _SWAP], horizontal=True, **kept("blinding.task")) == _SWAP
    if (marked := known or marked_in_background("blinding", [original.entry for original in found])) is None:
        return
    proposed, more = remembered(
        "blinding.drafts",
        (found, is_swap),
        lambda: blinding.twin_drafts(found, marked) if is_swap else (blinding.masked_drafts(found, marked), []),
    )
    if left_out := [*notes, *more]:
        rest = " And more." if len(left_out) > 6 else ""
        show_blocks([Note(" ".join(left_out[:6]) + rest, "Left out", warning=True)])
    page = ResultPage("blinding", opens_on=Tab.EVIDENCE)
    if not is_swap:
        with page.options("What to hide"):
            hint = "Employers and schools can give a person away, but they are also part of the record."
            kinds = [*USUAL_CUES, Cue.EMPLOYER]
            choice = {"default": USUAL_CUES, "format_func": sentence_case, "help": hint, **kept("blinding.cues")}
            cues = st.pills("Kinds", kinds, selection_mode="multi", **choice)
            own = entries(st.text_input("Also hide these, separated by commas", **kept("blinding.own")))
        proposed = [blinding.narrowed(draft, cues, own) for draft in proposed]
    with page.reader(_READER):
        _read(proposed, is_swap)
    drafts = [blinding.corrected(draft, _corrections_to(draft, is_swap)) for draft in proposed]
    build = partial(build_report, drafts, is_swap, len(left_out), example)
    report = remembered("blinding.report", (drafts, left_out), build)
    with page.buttons:
        documents = partial(files.documents_zip, drafts)
        download_button("The documents", documents, "evenhand-documents.zip", "application/zip", type="primary")
        hint = "Says which original each document came from. Keep it from whoever reads them."
        download_table("The key", partial(files.key_table, drafts), "evenhand-key.csv", help=hint)
    with page.after_findings("Use them to fine-tune a model"):
        label = "The prompt to which each document is the reply"
        instruction = st.text_input(label, files.USUAL_INSTRUCTION, **kept("blinding.instruction"))
        examples = partial(files.training_examples, drafts, instruction)
        download_button("Training examples", examples, "evenhand-training.jsonl", training.MIME)
    page.show(report)


def _corrections_to(draft: Draft, is_swap: bool) -> Corrections:
    """They go by the document's text and not by its number, so that they outlive adding or removing a file."""
    version = draft.label.rpartition(" ")[2] if is_swap else ""
    every: dict[tuple[str, str], Corrections] = st.session_state.setdefault("blinding.corrections", {})
    return every.setdefault((draft.text, version), {})


def _read(proposed: Sequence[Draft], is_swap: bool) -> None:
    names = [f"{draft.label} ({draft.where})" for draft in proposed]
    shown = kept(f"blinding.shown.{hash(tuple(names))}")
    draft = proposed[st.selectbox("Document", range(len(names)), format_func=names.__getitem__, **shown)]
    before, after = (column.container(height=380) for column in st.columns(2))
    ours = _corrections_to(draft, is_swap)
    with st.expander(f"Correct the {len(draft.changes):,} changes"):
        edited = kept_editor(
            f"blinding.changes.{hash(draft)}",
            partial(_change_table, draft, ours),
            disabled=["Kind", "Original", "Where"],
            column_config={"Change": st.column_config.CheckboxColumn(help="Untick to keep the original.")},
        )
    for change, wanted, words in zip(draft.changes, edited["Change"], edited["Becomes"], strict=True):
        if wanted and words == change.replacement:
            ours.pop((change.start, change.end), None)
        else:
            ours[change.start, change.end] = str(words) if wanted else None
    final = blinding.corrected(draft, ours)
    with before:
        marked = highlight(draft.text, [(change.start, change.end) for change in final.changes])
        show_blocks([Evidence("Original", [Quote("", marked)])])
    with after:
        marked = [piece for piece in pieces(draft.text, final.changes) if piece[0]]
        show_blocks([Evidence("Result", [Quote("", marked)])])


def _change_table(draft: Draft, corrections: Corrections) -> pd.DataFrame:
    rows = []
    for change in draft.changes:
        words = corrections.get((change.start, change.end), change.replacement)
        around = " ".join(draft.text[max(change.start - 25, 0) : change.end + 25].split())
        original, becomes = draft.text[change.start : change.end], change.replacement if words is None else words
        rows.append([words is not None, sentence_case(change.cue), original, becomes, f"…{around}…"])
    return pd.DataFrame(rows, columns=["Change", "Kind", "Original", "Becomes", "Where"])
