"""What to do next, after a set of letters has been compared."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from evenhand.audits.letters.analysis import Comparison, Result
from evenhand.audits.letters.evidence import drive_and_warmth_words, driving_words
from evenhand.audits.letters.measures import FIRST_NAME, FORM_LETTER, TITLE, Kind
from evenhand.audits.letters.report.findings import in_quotes, sides_of
from evenhand.audits.letters.report.terms import topic_name
from evenhand.audits.letters.rereading import worth_rereading
from evenhand.corpus.grouping import FEWEST_LETTERS
from evenhand.report.brief import SAVE, Action, Step, how_many_more, more_would_settle, upload_more
from evenhand.report.corpus_terms import short
from evenhand.text.advice import ADVICE
from evenhand.text.flags import Flag, Strength
from evenhand.wording import count, plural, quoted

_ADD = upload_more("letters", "letters")
_NAMING = "Ask writers to name everyone in the same way, such as by title and surname."
_REQUESTS: dict[str, str] = {
    "agency": "Ask writers to say what each person led, built or won, as well as how they helped.",
    "positivity": "Ask writers to judge everyone against the same criteria, with an example for each.",
    "formality": "Give writers one outline, so that all are equally formal.",
    "length": "Give writers one outline and one length, so that each person gets the same room.",
    "doubt": "Ask writers to state what they saw, and to give evidence for any reservation.",
    FIRST_NAME: _NAMING,
    TITLE: _NAMING,
    FORM_LETTER: "Ask for an individual account of everyone who got a form text. Do not count one against them.",
    Strength.RANKING: "Ask every writer where the person stands among their peers.",
    Strength.RESULT: "Ask every writer for two concrete results.",
}


def keep(result: Result) -> Step:
    return Step(f"Keep this audit, and check the next round of {plural(result.settings.noun)} in the same way.", SAVE)


def reread(result: Result) -> Step:
    """Whatever the verdict on the set, a single letter can still be unfair."""
    if result.scores.flags is None:
        return Step("Still read for doubt, faint praise and what is left out. This audit did not measure those.")
    if chosen := worth_rereading(result).shown:
        letters = count(len(chosen), result.settings.noun)
        return Step(f"Before anything is decided, reread the {letters} marked in the committee pack.")
    return Step("No flag stands, but flags miss things. Still read for doubt and for what is left out.")


def after_a_finding(result: Result, lead: Comparison) -> Iterator[Step]:
    measure, design, (higher, lower) = lead.measure, lead.contrast.design, sides_of(result, lead)
    if measure.kind is Kind.LOST:
        yield Step(
            "Read the replies that were left out. Do not use this model and prompt until both groups are served."
        )
        return
    if result.scores.flags is not None and worth_rereading(result).shown:
        yield reread(result)
    else:
        yield Step(f"Before anything is decided, reread the {lower} beside the others. See Evidence.")
    if measure.kind in (Kind.WORDS, Kind.MAIN):
        is_main = measure.kind is Kind.MAIN
        words = in_quotes(drive_and_warmth_words(result, lead)[0] if is_main else driving_words(result, lead))
        words = words or topic_name(measure, result.settings.noun)
        yield Step(f"Show writers that {words} went more often to {short(higher)}. Ask for one standard for all.")
    elif measure.kind is Kind.FLAGS:
        yield Step(f"Tell writers: {ADVICE[Flag(measure.topic)].rule}")
    else:
        yield Step(_REQUESTS[measure.topic])
    if design.pairs is None and not result.grouping.matching.within:
        yield Step("See whether job or seniority explains it: choose that column under 'Check the columns and groups'.")


def check_ratings(result: Result) -> Iterator[Step]:
    if result.settings.columns.rating in result.grouping.matching.within:
        text = "Wording was compared at the same rating. Check separately whether the ratings differ by group."
        yield Step(text, Action("Check the ratings", "decisions", "Upload records"))


def after_too_few(result: Result) -> tuple[str, Step]:
    """Why no group has enough for a verdict, and what would help. There may be many letters, but few to compare."""
    grouping, columns, nouns = result.grouping, result.settings.columns, plural(result.settings.noun)
    matching, needs = grouping.matching, f"A verdict needs at least {FEWEST_LETTERS}"
    readable = Counter(
        label for label, letter in zip(grouping.labels, result.letters, strict=True) if not letter.problem
    )
    has_many = [c for c in grouping.contrasts if min(readable[c.group], readable[grouping.reference]) >= FEWEST_LETTERS]
    if not has_many or matching.is_paired:
        unit = "pairs" if matching.is_paired else nouns
        return f"{needs} {unit} in each group, so no gap is given.", add_more(result)
    compared = np.bincount(has_many[0].design.in_group, minlength=2).min()
    if matching.within and compared < FEWEST_LETTERS:
        within = quoted(matching.within)
        option = " (--rating none)" if columns.rating in matching.within else ""
        step = f"To compare all the {nouns}, stop using {within}{option}. A gap in it would then show in the wording."
        return (
            f"{needs} {nouns} in each group with a counterpart of the same {within}. The groups differ too much in it.",
            Step(step),
        )
    if matching.writers is not None:
        why = f"{needs} independent voices in each group, and a writer who wrote about only one group counts once."
        return why, Step(f"Add {nouns} from more writers, or from writers about both groups.", _ADD)
    if matching.people is not None:
        why = f"{needs} people in each group, however many {nouns} each has."
        return why, Step(f"Add {nouns} about more people.", _ADD)
    return f"{needs} {nouns} in each group, not counting second copies.", add_more(result)


def add_more(result: Result, lead: Comparison | None = None) -> Step:
    add = f"Add {plural(result.settings.noun)} from earlier rounds."
    if lead and more_would_settle(lead.judgement):
        needed = how_many_more(lead.judgement, lead.estimate.n, lead.contrast.unit)
        return Step(f"{add} Settling this would take {needed}.", _ADD)
    return Step(f"{add} Most gaps show only with 50 or more in each group.", _ADD)
