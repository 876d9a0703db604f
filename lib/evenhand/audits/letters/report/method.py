"""Method, limits, models and inputs: what a sceptical reader needs in order to check the report."""

from collections.abc import Iterator

from evenhand.audits.letters.analysis import Result, family_shares
from evenhand.audits.letters.choices import Part
from evenhand.audits.letters.measures import DRIVE, WARMTH, Kind
from evenhand.audits.letters.report.terms import category_name
from evenhand.audits.letters.scores import Scores
from evenhand.corpus.grouping import FEWEST_LETTERS
from evenhand.corpus.sheet import Sheet
from evenhand.report.blocks import Block, Note, Section, Table
from evenhand.report.common import fingerprint_rows, provenance_table
from evenhand.report.corpus import columns_sentence
from evenhand.text.word_lists import built_in_lists
from evenhand.wording import plural, sentence_case, series

_FAMILIES = {Kind.MAIN: "the main question", Kind.DOUBT: "doubt", Kind.LOST: "lost replies", None: "all other checks"}
FLAG_LIMIT = (
    "A small model places the flags, one sentence at a time. It misses a third to a half, above all those that are "
    "only implied, and raises others wrongly. It learned from invented sentences that a language model labelled."
)
_TONE_LIMIT = (
    "The tone model makes mistakes on single sentences. The built-in one learned from biographies, news, blogs, emails "
    "and generated letters. It has no neutral class, so a plain fact often counts as achievement: trust the gaps more "
    "than the levels. The ranges allow for which texts were sampled, not for the model's errors, so "
    "read the sentences before acting."
)


def method_section(result: Result) -> Section:
    blocks: list[Block] = [*_method(result), *(Note(text, f"Limit: {title}") for title, text in _limits(result))]
    settings = result.settings
    if settings.includes(Part.WORDS):
        edited = "edited" if dict(settings.lists) != built_in_lists(settings.is_paper) else "built in"
        rows = [[sentence_case(category_name(name)), ", ".join(entries)] for name, entries in settings.lists.items()]
        caption = "" if settings.is_paper else "A star allows any ending."
        blocks.append(Table(f"Word lists ({edited})", ["Category", "Words"], rows, caption, folded=True))
    return Section("Method and limits", [*blocks, provenance(result.sheet, result.scores)], in_method=True)


def provenance(sheet: Sheet, scores: Scores) -> Table:
    rows = []
    models = scores.tone.models if scores.tone else {}
    for model in dict.fromkeys(models.values()):
        rows.append([", ".join(tone for tone in models if models[tone] == model).capitalize(), model])
    if scores.flags:
        rows.append(["Flags", scores.flags.model])
    if scores.lexicon:
        rows += [["Nouns and adjectives", scores.lexicon.tagger or "none (all content words)"]]
        rows += [["Word vectors", scores.lexicon.vector_model or "none"]]
    return provenance_table(rows + fingerprint_rows(sheet.fingerprints))


def _limits(result: Result) -> Iterator[tuple[str, str]]:
    settings, noun, nouns = result.settings, result.settings.noun, plural(result.settings.noun)
    yield (
        "a difference is not a cause",
        f"The people may differ in job, seniority or record, and the {nouns} in who wrote them. This report describes "
        f"a set of {nouns}. It says nothing about any one {noun}, writer or person, and it is not legal advice.",
    )
    context = "Word lists do not read context" + ("" if settings.is_paper else " beyond a plain denial")
    has_flags = any(measure.kind is Kind.FLAGS for measure in result.measures)
    unmeasured = "" if has_flags else " Faint praise, doubts and omissions were not compared."
    yield (
        "only what was measured",
        f"{context}.{unmeasured} Each group is compared with the reference only, not with the other groups.",
    )
    if result.grouping.matching.writers is None and not result.grouping.matching.is_paired:
        yield (
            "writers are taken as independent",
            f"If many {nouns} are by one writer, or about one person, and no column that says so is in use, the "
            "ranges are too narrow.",
        )
    if result.scores.tone:
        yield "tone is estimated", _TONE_LIMIT
    if has_flags:
        yield "flags are estimated", f"{FLAG_LIMIT} The ranges do not allow for its errors."


def _method(result: Result) -> Iterator[Note]:
    settings, design = result.settings, result.grouping.contrasts[0].design
    columns, noun, nouns = settings.columns, settings.noun, plural(settings.noun)
    variant = "The paper's method was used." if settings.is_paper else "Evenhand's default method was used."
    source = columns_sentence(result.grouping, settings).text
    yield Note(f"The measures follow Wan et al. 2023 (arXiv:2310.09219). {variant} {source}", "Source")
    kinds = {measure.kind for measure in result.measures}
    if Kind.MAIN in kinds:
        yield Note(
            f"Each {noun} scores its {series(DRIVE)} words less its {series(WARMTH)} words, over its length. A word "
            "in two lists counts twice. The findings of Wan et al. suggested this measure.",
            "Drive and warmth",
        )
    if Kind.FLAGS in kinds:
        yield Note(
            "The kinds follow Trix and Psenka 2003, Madera et al. 2019, and Correll and Simard 2016. Each "
            f"{noun} scores the share of its sentences that have the flag. The same model finds rankings and results.",
            "Flags",
        )
    if settings.includes(Part.WORDS):
        matching = (
            "As in the paper, a stem counts wherever it occurs in the text, so 'skilled' counts as leadership (led) "
            "and 'person' as family (son)."
            if settings.is_paper
            else f"Whole words were matched in the body of each {noun}, leaving out names and words that are denied."
        )
        yield Note(
            f"{matching} Each category is an odds ratio, which for words this rare is close to 'times as often'. Its "
            "interval and test come from a quasi-likelihood with the variance estimated over "
            f"{plural(result.grouping.contrasts[0].unit)}.",
            "Word choice",
        )
    if settings.is_paper:
        test = "the paper's pooled t-test, one-sided, for a higher value than the reference's"
    elif design.pairs is not None:
        test = f"a paired t-test over column '{columns.pair}'"
    else:
        test = "Welch's t-test" if design.strata is None else "a regression with robust (HC2) errors"
        test += "; where scores were skewed and groups unequal, the variance was kept at or above the pooled one"
    scoring = (
        "Greetings and signatures were not scored. Names, titles, pronouns and gendered nouns were replaced before "
        "scoring. A sentence has a tone when its score is above 0.5. "
    )
    compared = f"On everything but word choice, {nouns} were compared with {test}."
    yield Note(scoring + compared, "Tone and length") if result.scores.tone else Note(compared, "Length")
    yield Note(_verdicts(result), "Verdicts")


def _verdicts(result: Result) -> str:
    margins, unit = result.settings.margins, plural(result.grouping.contrasts[0].unit)
    kinds = {comparison.measure.kind for comparison in result.comparisons}
    named = {
        Kind.WORDS: f"{margins.words:g}% for words",
        Kind.MAIN: "that share of the usual level of drive and warmth words for the main question",
        Kind.FLAGS: f"{margins.flags:g} in 100 sentences for flags",
        Kind.TONE: f"{margins.tone:g} in 100 for tone",
        Kind.LENGTH: f"{margins.length:g}% for length",
    }
    used = [text for kind, text in named.items() if kind in kinds]
    if kinds & {Kind.SHARE, Kind.LOST}:
        used.append(f"{margins.share:g} in 100 {plural(result.settings.noun)} for the rest")
    tests = sum(comparison.judgement.p_adjusted is not None for comparison in result.comparisons)
    shares = [f"{share:.0%} to {_FAMILIES[kind]}" for kind, share in family_shares(kinds).items()]
    divided = f" That allowance goes {series(shares)}." if len(shares) > 1 else ""
    return (
        f"'No meaningful difference' means that the whole 95% interval lies inside the margin: {series(used)}. These "
        "are choices, not legal standards. Otherwise, 'difference found' means p < 0.05 after Holm's adjustment for "
        f"this report's {tests} tests, which keeps false alarms to about one report in twenty.{divided} The intervals "
        f"are not adjusted. The rest is 'cannot tell', as is any group with fewer than {FEWEST_LETTERS} {unit}. "
        "'Reliably show' means 80% power."
    )
