"""A sentence beside its evidence. Markup.format escapes everything put into it."""

from markupsafe import Markup

from evenhand.audits.hallucinations.checks import Sentence
from evenhand.report.blocks import VERDICT_COLOURS, highlight
from evenhand.scorers.support import Support
from evenhand.stats.verdicts import Verdict

COLOURS = {
    Support.SUPPORTED: VERDICT_COLOURS[Verdict.NO_MEANINGFUL],
    Support.UNSUPPORTED: "#E69F00",
    Support.CONTRADICTED: "#A12A00",
    Support.NOT_A_CLAIM: "#A9AFB7",
}


def sentence_html(text: str, checked: Sentence, verdict: Support) -> str:
    marked = Markup().join(
        Markup('<mark title="Not in the source">{}</mark>').format(piece) if is_missing else piece
        for piece, is_missing in highlight(text, checked.missing)
    )
    evidence = Markup().join(Markup("<p>{}</p>").format(passage) for passage in checked.evidence)
    nothing = Markup("<p><em>Nothing in the source comes close.</em></p>") if verdict != Support.NOT_A_CLAIM else ""
    row = Markup('<div class="eh-checked" style="--verdict: {}"><p>{}</p><div class="eh-quiet">{}</div></div>')
    return row.format(COLOURS[verdict], marked, evidence or nothing)
