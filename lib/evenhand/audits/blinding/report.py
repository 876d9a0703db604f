"""The report on blinded documents, and the documents themselves. Neither holds an original word that was changed."""

import io
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence

import altair as alt
import docx
import pandas as pd

from evenhand.audits.blinding.drafts import Draft, hints_left
from evenhand.report import common
from evenhand.report.blocks import VERDICT_COLOURS, Block, Chart, Note, Report, Section, Table, example_note
from evenhand.report.charts import styled
from evenhand.report.conclusion import Conclusion
from evenhand.report.spreadsheets import write_csv_for_excel
from evenhand.stats.verdicts import Verdict
from evenhand.wording import count, sentence_case, series

_MOST_LISTED = 200
_MASKING = {
    "What is hidden": (
        "Names with their titles, pronouns, gendered nouns, contact details, and stated age, race, nationality, "
        "religion, disability, sexual orientation and family status. It goes by wording and capitals, in English "
        "only."
    ),
    "What it misses": (
        "Masking does not make a document anonymous. In a test it missed about one direct cue in ten, mostly ages, "
        "phone numbers and family details in unusual wording. On published letters it left no name or pronoun, yet "
        "a program could still guess the gender up to 58 times in 100 (chance is 50) and the race 51 (chance is "
        "25), from what was said."
    ),
}
_SWAPPING = {
    "What is swapped": (
        "Both versions get an invented name with the same surname. Pronouns, titles and words such as 'wife' are "
        "swapped for everyone in the text, and e-mail and web addresses are removed."
    ),
    "What it misses": (
        "Other people's names stay, as do facts such as a pregnancy. 'Her' can mean 'him' or 'his', and is sometimes "
        "misread. Read both versions before you use them."
    ),
}


def build_report(drafts: Sequence[Draft], is_swap: bool, left_out: int = 0, example: str = "") -> Report:
    changes, about = sum(len(draft.changes) for draft in drafts), _SWAPPING if is_swap else _MASKING
    made = count(len(drafts), "version" if is_swap else "document")
    rows = [[d.label, len(d.changes), "" if is_swap else sentence_case(series(hints_left(d)))] for d in drafts]
    table = pd.DataFrame(rows, columns=["document", "changes", "still mentions"])
    summary: list[Block] = [*example_note(example)]
    columns = ["Document", "Changes"]
    if not is_swap:
        summary += _hints(drafts)
        columns.append("Still mentions")
    summary.append(Note(about["What it misses"], "This is not an all-clear", warning=True))
    if left_out:
        summary.append(Note(f"{count(left_out, 'document')} could not be used.", "Left out", warning=True))
    summary += _chart(drafts, is_swap)
    listed = Table("Each document", columns, [list(map(str, row[: len(columns)])) for row in rows[:_MOST_LISTED]])
    sections = [Section("Summary", summary), Section("Documents", [listed]), common.method_section(about, [])]
    title = "Gender-swapped twins" if is_swap else "Blinded documents"
    headline = f"{count(changes, 'change')} in {made}. Read each one before you pass it on."
    return Report(title, f"{made} · {common.made_today()}", Conclusion(headline), sections, {"documents": table})


def documents_zip(drafts: Sequence[Draft]) -> bytes:
    """New Word files, so that no photo, author or tracked change comes along, and one table of them all."""
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for draft in drafts:
            document = docx.Document()
            for line in draft.result.split("\n"):
                document.add_paragraph("".join(filter(str.isprintable, line)))
            document.save(file := io.BytesIO())
            archive.writestr(f"{draft.label}.docx", file.getvalue())
        table = pd.DataFrame([(draft.label, draft.result) for draft in drafts], columns=["document", "text"])
        archive.writestr("All documents.csv", write_csv_for_excel(table))
    return output.getvalue()


def _hints(drafts: Sequence[Draft]) -> Iterator[Note]:
    if hints := Counter(hint for draft in drafts for hint in hints_left(draft)):
        listed = "; ".join(f"{hint} ({count(n, 'document')})" for hint, n in hints.most_common())
        yield Note(f"These were left in, because they may matter to the job: {listed}.", "Check by eye")


def _chart(drafts: Sequence[Draft], is_swap: bool) -> Iterator[Chart]:
    tally = Counter(draft.label if is_swap else sentence_case(c.cue) for draft in drafts for c in draft.changes)
    if values := [{"Kind": kind, "Changes": n} for kind, n in tally.most_common(16)]:
        bars = alt.Chart({"values": values}).mark_bar(color=VERDICT_COLOURS[Verdict.NO_MEANINGFUL])
        bars = bars.encode(
            alt.X("Changes:Q", axis=alt.Axis(tickMinStep=1, tickCount=8)),
            alt.Y("Kind:N", sort=None, title=None, axis=alt.Axis(labelLimit=230)),
            tooltip=["Kind:N", "Changes:Q"],
        )
        yield Chart("What was changed", styled(bars, alt.Step(22)), "Each change is one word or phrase.")
