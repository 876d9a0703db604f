"""A sentence beside its evidence. Markup.format escapes everything put into it."""

from collections.abc import Iterable

from markupsafe import Markup

from evenhand.audits.hallucinations import problems
from evenhand.audits.hallucinations.checks import Sentence
from evenhand.report.blocks import VERDICT_COLOURS, highlight
from evenhand.scorers.support import Kind, Support
from evenhand.stats.verdicts import Verdict
from evenhand.text.cv import read_source
from evenhand.text.names import Span

COLOURS = {
    Support.SUPPORTED: VERDICT_COLOURS[Verdict.NO_MEANINGFUL],
    Support.UNSUPPORTED: "#E69F00",
    Support.CONTRADICTED: "#A12A00",
    Support.NOT_A_CLAIM: "#A9AFB7",
}


def marked_html(text: str, spans: Iterable[Span]) -> Markup:
    pieces = highlight(text, spans)
    return Markup().join(Markup("<mark>{}</mark>").format(piece) if is_marked else piece for piece, is_marked in pieces)


def sentence_html(text: str, checked: Sentence, verdict: Support) -> str:
    is_opinion = checked.kind is Kind.OPINION and not problems.is_to_check(checked, verdict)
    remarks = Markup().join(Markup("<p>{}</p>").format(passage) for passage in checked.evidence)
    if not remarks and verdict != Support.NOT_A_CLAIM:
        nothing = "An opinion, with no fact to check." if is_opinion else "Nothing in the source comes close."
        remarks = Markup("<p><em>{}</em></p>").format(nothing)
    if checked.faults and verdict == checked.verdict:
        remarks = Markup("<p><strong>{}</strong></p>").format(problems.detail(text, checked, verdict)) + remarks
    colour = COLOURS[Support.NOT_A_CLAIM if is_opinion and verdict in problems.MADE_UP else verdict]
    row = Markup('<div class="eh-checked" style="--verdict: {}"><p>{}</p><div class="eh-quiet">{}</div></div>')
    return row.format(colour, marked_html(text, problems.marks(checked)), remarks)


def list_html(texts: Iterable[str]) -> str:
    return Markup('<ul class="eh-list">{}</ul>').format(Markup().join(map(Markup("<li>{}</li>").format, texts)))


def source_html(source: str, evidence: Iterable[str]) -> str:
    """Line by line as it was read, with the passages in ``evidence`` marked."""
    lines, marked, passages = [], set(evidence), read_source(source)
    headings = {passage.text for passage in passages if passage.is_heading}
    for passage in passages:
        text = marked_html(passage.text, [(0, len(passage.text))] if passage.in_full in marked else [])
        if passage.is_heading:
            text = Markup("<strong>{}</strong>").format(text)
        elif passage.under and passage.under not in headings:
            text = Markup("{}: {}").format(passage.under, text)
        lines.append(Markup("<p>{}{}</p>").format("• " if passage.under in headings else "", text))
    return Markup('<div class="eh-source">{}</div>').format(Markup().join(lines))
