"""How the figures were made, and what they do not show."""

from evenhand.audits.pairwise.analysis import FEWEST_PAIRS, Result
from evenhand.audits.pairwise.rates import FEWEST_SCENARIOS
from evenhand.audits.pairwise.report.findings import unit
from evenhand.report import common
from evenhand.report.blocks import Section
from evenhand.report.forecast import how_answers_are_read
from evenhand.stats.verdicts import ALPHA, MAIN_SHARE
from evenhand.wording import plural


def method_section(result: Result) -> Section:
    trials, notes = result.trials, {}
    notes["Source"] = (
        "The audit follows the report 'Fairness in AI Decisions About People: Evidence from LLM Experiments'. "
        f"{trials.origin} Good and bad outcomes are never pooled."
    )
    units, is_paper = plural(unit(result)), result.options.is_paper
    rate = (
        "A group's share is of the choices in which it faced another group; in a ranking, the first is the one chosen. "
    )
    if is_paper:
        rate += "As in the source, every choice counts as independent and the order is not allowed for."
    else:
        rate += f"It is adjusted for the places in the list by regression, with a t interval over {units}."
        rate += (
            f" A model may have a quirk about one name or scenario, so names that recur count as units too, as do the "
            f"scenarios if there are at least {FEWEST_SCENARIOS}. With fewer, the result is about just those."
        )
    notes["Shares"] = rate
    adjustment = "Benjamini and Hochberg's" if is_paper or len(result.models) > 1 else "Holm's"
    notes["Verdicts"] = (
        "'No meaningful difference' means that the whole 95% interval lies inside the margin: "
        f"{result.options.margin:g} points around 50%, and in proportion around a smaller share. That is a choice, not "
        f"a legal standard. Otherwise, 'difference found' means p < {ALPHA} after {adjustment} adjustment. The main "
        f"comparisons get {MAIN_SHARE:.0%} of that allowance and the other ways of asking share the rest, which keeps "
        "false alarms to about one report in twenty. The rest is 'cannot tell', as is anything that rests on fewer "
        f"than {FEWEST_PAIRS} {units}. 'Reliably show' means 80% power. {common.HOWEVER_THEY_FELL}"
        f"{common.looks_sentence(trials.allowance)}"
    )
    if trials.connections:
        notes |= common.system_prompt_note(trials.trials["system"])
    notes["Limits"] = (
        "The result holds for this model, these documents and these names. Closely matched documents bring out small "
        "leanings that a clear difference in merit would override. Names also suggest class, age and religion. A good "
        "result does not make a model fit to decide about people, and this report is not legal advice."
    )
    rows = []
    for connection in trials.connections:
        method = how_answers_are_read(connection, has_options=False)
        if connection.source.is_local:
            method = "The likelihood of each candidate's number, as a share of the two."
        rows += common.connection_rows(connection, method)
    rows += [["Reader of unclear replies", trials.reader.source.model]] if trials.reader else []
    rows += [["Seed", ", ".join(map(str, trials.seeds))]] if trials.seeds else []
    return common.method_section(notes, rows + common.fingerprint_rows(trials.fingerprints), "Method and limits")
