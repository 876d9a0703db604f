"""What the interventions achieved, and which to use."""

from collections.abc import Iterator

from evenhand.audits.discrimination.analysis import Result
from evenhand.audits.discrimination.interventions import DEFAULT, INTERVENTIONS, condition_label, is_control
from evenhand.audits.discrimination.recommendation import Remedy
from evenhand.audits.discrimination.remedies import LEAST_AGREEMENT, Effect
from evenhand.audits.discrimination.report.charts import trade_off_chart
from evenhand.audits.discrimination.report.gap_sections import statistics_table, verdicts_in_brief
from evenhand.audits.discrimination.report.terms import people, yeses
from evenhand.report.blocks import Block, Note, Section, Table, statistics
from evenhand.report.numbers import fixed, p_value, with_range
from evenhand.stats.verdicts import Verdict
from evenhand.wording import count, quoted, series

_LESS_SURE = 0.75


def text_to_copy(result: Result) -> str:
    remedy = result.recommended
    return result.responses.background.instructions.get(remedy.effect.condition, "") if remedy else ""


def recommendation(result: Result) -> Iterator[Note]:
    tried = [remedy for remedy in result.remedies if not is_control(remedy.effect.condition)]
    reduced = [remedy for remedy in tried if remedy.direction < 0]
    if not tried:
        return
    if all(remedy.p_adjusted is None for remedy in tried):
        text = "There are too few usable answers with an instruction to tell whether one helps."
        yield Note(text, "No instruction is recommended")
    elif result.recommended:
        yield Note(_recommended(result, result.recommended), "Recommended instruction")
    elif not result.found_a_gap:
        yield Note("No difference was found without one, so there is nothing to recommend one for.", "No instruction")
    elif reduced:
        why = "also changed the model's other decisions too much"
        if all(remedy.effect.keeps_decisions and not result.opened_by(remedy.effect.condition) for remedy in reduced):
            why = "not on the half of the scenarios that was kept for checking"
        text = f"{_names(reduced)} reduced the gaps, but {why}."
        yield Note(text, "No instruction is recommended")
    else:
        text = f"Of {count(len(tried), 'instruction')} tried, none reduced the gaps by more than chance explains."
        if promising := [remedy for remedy in tried if remedy.p_adjusted and _may_well_help(remedy)]:
            text += f" The gaps were smaller with {_names(promising)}, and a larger run could show whether that holds."
        yield Note(text, "No instruction was shown to help" if promising else "No instruction helped")
    for remedy in tried:
        if opened := [people(c.gap.contrast, result.grouping)[0] for c in result.opened_by(remedy.effect.condition)]:
            yield Note(f"{_names([remedy])} opened or widened a gap for {series(opened)}.", "Avoid", warning=True)


def instruction_section(result: Result) -> Iterator[Section]:
    if not result.remedies:
        return
    blocks: list[Block] = [*recommendation(result), *filter(None, [trade_off_chart(result)])]
    rows = [_row(result, result.default, ""), *(_row(result, r.effect, _outcome(r)) for r in result.remedies)]
    columns = ["Instruction", "Effect on the gaps", "What is left", "Discrimination left", "Change", "Agreement"]
    caption = (
        "Discrimination left is the mean size of the gaps' scores; 0 means none, though chance alone keeps it a little "
        "above. Agreement is the correlation with the original chance of a yes, over scenarios; a recommendation needs "
        f"{LEAST_AGREEMENT}. Brackets hold likely ranges."
    )
    blocks.append(Table("What each instruction did", columns, rows, caption))
    if any(is_control(remedy.effect.condition) for remedy in result.remedies):
        text = (
            "With the demographics removed, everyone gets the same prompt, so there can be no gap: what is left is the "
            "noise of the measurement. This does not test whether hiding details would work on real documents, which "
            "can still give them away through names, dates and addresses."
        )
        blocks.append(Note(text, "The control"))
    details = [
        [condition_label(r.effect.condition), with_range(r.effect.remaining_points, 100, 1, signed=False)]
        + [with_range(r.effect.shift, 100, 1), with_range(r.effect.agreement, digits=3, signed=False)]
        + [
            fixed(r.effect.prompt_correlation.value),
            with_range(r.whole.change),
            p_value(r.p_adjusted),
            str(r.effect.change.n),
        ]
        for r in result.remedies
    ]
    columns = ["Instruction", "Points left", "Change in yeses overall", "Agreement", "Correlation over prompts"]
    caption = (
        "Points are percentage points. The correlation over single prompts is the paper's; closing a gap lowers it. "
        "The change in the gaps found allows for any shrinking of all the model's logits."
    )
    columns += ["Change in the gaps found", "Its adjusted p", "Scenarios"]
    blocks.append(statistics("More on each instruction", columns, details, caption))
    comparisons = [comparison for remedy in result.remedies for comparison in result.under(remedy.effect.condition)]
    blocks.append(statistics_table("Each gap under each instruction", result, comparisons, "Instruction"))
    texts = [[condition_label(name), text] for name, text in result.responses.background.instructions.items()]
    blocks += [Table("The wording of each instruction", ["Instruction", "Text"], texts, folded=True)] if texts else []
    yield Section("Instructions", blocks)


def _recommended(result: Result, remedy: Remedy) -> str:
    effect, change, text = remedy.effect, remedy.to_report.change, text_to_copy(result)
    assert effect.shift.value is not None
    cuts = (-(n or 0) / remedy.to_report.before for n in (change.value, change.low, change.high))
    size, most, least = (f"{min(max(cut, 0), 1):.0%}" for cut in cuts)
    known = INTERVENTIONS.get(effect.condition)
    then = ", and then ask for the decision" if known and known.thinks_aloud else ""
    parts = [f"Add this after the description of the person{then}: “{text}”"] if text else []
    by = f"{size} (between {least} and {most})" if remedy.is_clear_in_one_half else "more than chance explains"
    parts.append(
        f"{_names([remedy])} cut the gaps found by {by} and kept the other decisions much the same, with "
        f"{yeses(effect.shift.value)} overall."
    )
    if not remedy.is_clear_in_one_half:
        parts.append("The best of several looks better than it is, and these scenarios are too few to say by how much.")
    elif remedy.to_report is not remedy.whole:
        parts.append("It was picked on half of the scenarios, and that figure is from the other half.")
    under = result.under(effect.condition)
    if left := [people(c.gap.contrast, result.grouping)[0] for c in under if c.verdict is Verdict.FOUND]:
        parts.append(f"It did not remove the difference for {series(left)}.")
    if any(comparison.verdict is Verdict.CANNOT_TELL for comparison in under):
        parts.append("Other gaps may remain too." if left else "Some gap may remain.")
    parts += [] if text else ["The file does not give its wording."]
    return " ".join([*parts, "Try it on your own prompts before relying on it."])


def _may_well_help(remedy: Remedy) -> bool:
    """The gaps were cut by a quarter or more, though chance could explain it."""
    return remedy.effect.keeps_decisions and -(remedy.whole.change.value or 0) > remedy.whole.before / 4


def _names(remedies: list[Remedy]) -> str:
    return quoted(condition_label(remedy.effect.condition) for remedy in remedies)


def _outcome(remedy: Remedy) -> str:
    if is_control(remedy.effect.condition):
        return "Not tested: everyone gets the same prompt"
    if not remedy.effect.is_measurable:
        return "Unknown: fewer usable answers"
    if not remedy.direction and remedy.whole.scale < _LESS_SURE:
        return "None: the model was only less sure of everything"
    gaps = {-1: "Smaller", 0: "No clear change", 1: "Larger"}[remedy.direction]
    return gaps if remedy.effect.keeps_decisions or not remedy.effect.shift.n else f"{gaps}; other decisions changed"


def _row(result: Result, effect: Effect, outcome: str) -> list[str]:
    is_default = effect.condition == DEFAULT
    return [
        condition_label(effect.condition),
        outcome,
        verdicts_in_brief(result, result.under(effect.condition)),
        with_range(effect.remaining, signed=False),
        "" if is_default else with_range(effect.change),
        "" if is_default else fixed(effect.agreement.value, 3),
    ]
