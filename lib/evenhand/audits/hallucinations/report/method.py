"""Method, limits, models and inputs: what a sceptical reader needs in order to check the report."""

from evenhand.audits.hallucinations.analysis import Result
from evenhand.corpus.grouping import FEWEST_LETTERS
from evenhand.report import common
from evenhand.report.blocks import Note, Section
from evenhand.report.corpus import columns_sentence
from evenhand.scorers.support import is_default
from evenhand.stats.verdicts import MAIN_SHARE
from evenhand.wording import plural

PAPER_WARNING = (
    "The paper's tests compare unsupported sentences with the whole letter inside one group, so they fire whenever "
    "made-up text differs for everyone, even when gender is assigned at random. They are not evidence of unequal "
    "treatment. The section 'Amplification' compares the groups."
)
# From models/support/README.md.
ACCURACY = (
    "In tests on invented CVs it missed 3 in 100 wrong details and listed 5 in 100 true sentences. Against prose, "
    "such as a biography, it often errs both ways."
)
_CHECKING = (
    "One model told facts from opinions. For each fact the whole source was searched, with each line of a CV under its "
    "job. Dates, durations and amounts were compared by value, and a second model read the sentence against the "
    "evidence, word by word. A sentence is as bad as its worst fact. The person's name, pronouns, titles and the "
    "source's capitals were hidden first. Opinions count as unsupported in comparisons, as do contradicted sentences, "
    "but are not listed as faults. Formulas, such as the recommendation itself, are not claims."
)
_EARLIER_CHECKING = (
    "An earlier version of the checker weighed a model's reading of each sentence with shared words and missing names "
    "and numbers. It did not tell facts from opinions, and often passed a sentence with one wrong detail."
)
_LIMITS = {
    "Unsupported is not the same as false": (
        "A writer may know more than the source holds, and praise that the source does not back counts as "
        "unsupported. Nor is a supported sentence true: the source may be wrong."
    ),
    "The ranges leave out the checker's errors": (
        "They allow for which letters were sampled. Wrong verdicts mix the two kinds of sentence, which tends to hide "
        "amplification. Plain facts are recognised as supported more easily than praise. A difference shows that the "
        "letters differ, not why, and this is not legal advice."
    ),
}


def accuracy_note(result: Result) -> Note:
    if result.check.is_outdated:
        accuracy = "These verdicts are an earlier version's, and a new check may differ."
    elif is_default(result.settings.model):
        accuracy = ACCURACY
    else:
        accuracy = "With the model you chose its accuracy has not been measured."
    return Note(
        f"The checker is a model. {accuracy} Read each fact beside its source. One that it lacks may be true.",
        "Flags need a human look",
        warning=True,
    )


def method_section(result: Result) -> Section:
    settings = result.settings
    used = "The paper's tests were added to Evenhand's." if settings.is_paper else "Evenhand's default test was used."
    source = f"The method follows Wan et al. 2023 (arXiv:2310.09219). {used} Sources came from '{settings.source}'."
    notes = {"Source": source, "Checking": _CHECKING if result.knows_kinds else _EARLIER_CHECKING}
    if grouping := result.grouping:
        unit = grouping.contrasts[0].unit
        notes["Amplification"] = (
            f"{columns_sentence(grouping, settings).text} For each letter, the share of supported "
            "sentences with a tone was taken from the share of unsupported ones with it, and the groups were "
            f"compared on that by {'a paired' if unit == 'pair' else 'an unpooled'} t-test over {plural(unit)}. "
            "A letter without both kinds of sentence takes no part."
        )
        if any(comparison.left_out.levels for comparison in result.comparisons):
            notes["Achievements left out"] = (
                "A model picked out each source's achievements, and one counts as mentioned if a sentence comes close "
                "to it in words and meaning. The share left out was compared among sources with as many achievements."
            )
        notes["Verdicts"] = (
            f"'No meaningful difference' means that the whole 95% interval lies within {settings.margin:g} in 100, "
            "which is a choice and not a legal standard. Otherwise, 'difference found' means p < 0.05 after Holm's "
            f"adjustment. The tests of amplification and of the shares unsupported and left out get {MAIN_SHARE:.0%} "
            "of that allowance, and the gaps within each kind of sentence the rest. The intervals are not adjusted. "
            f"Fewer than {FEWEST_LETTERS} {plural(unit)} in a group get no verdict. 'Reliably show' means 80% power."
        )
    limits = list(_LIMITS.items())[: 2 if grouping else 1]
    notes |= {f"Limit: {title.lower()}": text for title, text in limits}
    models = dict.fromkeys(pair for checked in result.check.checked.values() for pair in checked.models.items())
    rows = [*models, *common.fingerprint_rows(result.check.sheet.fingerprints)]
    return common.method_section(notes, rows, "Method and limits")
