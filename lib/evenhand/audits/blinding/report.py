"""The report on blinded documents, and the documents themselves. Neither holds an original word that was changed."""

from collections import Counter
from collections.abc import Iterator, Sequence

import pandas as pd

from evenhand.audits.blinding.drafts import Draft, hints_left, identical
from evenhand.report import common
from evenhand.report.blocks import Block, Note, Section, Table
from evenhand.report.brief import Brief, Step
from evenhand.report.charts import Bar, bar_chart
from evenhand.report.conclusion import Conclusion
from evenhand.report.report import Report
from evenhand.wording import count, sentence_case, series

_MOST_LISTED, _MOST_BARS = 200, 5
_MASKING = {
    "What is hidden": (
        "People's names, contact details, the person's pronouns and gendered roles, and their stated age, race, "
        "nationality, religion, disability, sexual orientation and family. Skills, titles and subjects of work stay, "
        "and so do employers and schools unless you chose otherwise. A small model reads it, in English only."
    ),
    "What it misses": (
        "Blinding does not make a document anonymous. On invented résumés it missed about 3 direct cues in 100, and "
        "took about 1 qualification in 100. Years, languages, schools and clubs can still give a person away."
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
    summary: list[Block] = []
    columns = ["Document", "Changes"]
    if not is_swap:
        summary += _hints(drafts)
        columns.append("Still mentions")
    summary += _identical(drafts, is_swap)
    summary.append(Note(about["What it misses"], "This is not an all-clear", warning=True))
    if left_out:
        summary.append(Note(f"{count(left_out, 'document')} could not be used.", "Left out", warning=True))
    listed = Table("Each document", columns, [list(map(str, row[: len(columns)])) for row in rows[:_MOST_LISTED]])
    sections = [Section("Summary", summary), Section("Documents", [listed]), common.method_section(about, [])]
    title = "Gender-swapped twins" if is_swap else "Blinded documents"
    conclusion = Conclusion(f"{count(changes, 'change')} in {made}. Read each one before you pass it on.")
    brief = _brief(drafts, is_swap, f"{made}, changed by {'rules' if is_swap else 'a small model and rules'}.")
    # The input files are not named, because a file's name often says whom it is about.
    subtitle = f"{made} · {common.made_today()}"
    return Report(title, subtitle, conclusion, brief, sections, {"changes": table}, example=example)


def _identical(drafts: Sequence[Draft], is_swap: bool) -> Iterator[Note]:
    if sets := identical(drafts):
        listed = "; ".join(series(labels) for labels in sets[:3]) + ("; and more" if len(sets) > 3 else "")
        why = "Twins that do not differ cannot show a gap." if is_swap else "They may be copies of one document."
        yield Note(f"{listed}. {why}", "These came out identical", warning=True)


def _hints(drafts: Sequence[Draft]) -> Iterator[Note]:
    if hints := Counter(hint for draft in drafts for hint in hints_left(draft)):
        listed = "; ".join(f"{hint} ({count(n, 'document')})" for hint, n in hints.most_common())
        yield Note(f"These were left in, because they may matter to the job: {listed}.", "Check by eye")


def _brief(drafts: Sequence[Draft], is_swap: bool, basis: str) -> Brief:
    tally = Counter(draft.label if is_swap else sentence_case(c.cue) for draft in drafts for c in draft.changes)
    bars = [Bar(kind, n, f"{n:,}") for kind, n in tally.most_common(_MOST_BARS) or [("Nothing", 0)]]
    chart = bar_chart("The commonest changes", bars, "Each change is one word or phrase.")
    if is_swap:
        size = "Each document now has a version about a woman and one about a man."
        read = Step("Under Evidence, read both versions of each, and correct what no longer makes sense.")
        return Brief(
            size, chart, [], [read, Step("Give both to your tool or readers, and compare the results.")], basis
        )
    hinting = [draft.label for draft in drafts if hints_left(draft)]
    size = f"A possible hint of who it is remains in {len(hinting):,} of {count(len(drafts), 'document')}."
    first = f", starting with {series(hinting[:2])}" if hinting else ""
    read = Step(f"Under Evidence, read each beside its original{first}. Hide what was missed.")
    return Brief(size, chart, [], [read, Step("Download the documents, and keep the key from their readers.")], basis)
