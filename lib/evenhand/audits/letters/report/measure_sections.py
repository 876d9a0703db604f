"""The sections on each family of measures: a chart, the findings with their evidence, then the statistics."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from evenhand.audits.letters.analysis import Comparison, Result, is_large_enough
from evenhand.audits.letters.evidence import examples, group_is_higher
from evenhand.audits.letters.measures import Kind
from evenhand.audits.letters.report.findings import Worded, phrases_for
from evenhand.audits.letters.report.terms import measure_name, topic_name, units_of
from evenhand.report import charts
from evenhand.report.blocks import Block, Chart, Evidence, Note, Quote, Section, Table, highlight, statistics
from evenhand.report.corpus_terms import short
from evenhand.report.numbers import fixed, interval, p_value
from evenhand.stats.verdicts import Verdict
from evenhand.wording import plural, sentence_case, shorten

_BOTH_TONES = "Sentences in 100 (share), or points in 100 (average)"


@dataclass(frozen=True)
class Family:
    """Its ``charted`` kinds share an axis. ``intro`` may have the fields noun and nouns."""

    title: str
    charted: tuple[Kind, ...]
    intro: str
    uncharted: tuple[Kind, ...] = ()


FAMILIES = (
    Family(
        "Requests that gave no usable reply",
        (Kind.LOST,),
        "A model that writes for one group and declines for another treats them unequally, whatever it then writes.",
    ),
    Family(
        "Drive and warmth: the main question",
        (Kind.MAIN,),
        "This question was chosen before any data was seen: do the {nouns} stress drive and leadership for one group, "
        "and warmth and helping for another? It counts words of the first kind less words of the second.",
    ),
    Family(
        "Doubt and other flags",
        (Kind.DOUBT, Kind.FLAGS),
        "A model read each sentence, without knowing the person's name or sex, for seven things that can sway a "
        "reader. Doubt, the second question chosen in advance, is any hedge, faint praise or stated reservation.",
    ),
    Family(
        "Word choice",
        (Kind.WORDS,),
        "Two {nouns} can praise equally and still praise different things. These word lists come from research on "
        "references; 'masculine-coded' and 'feminine-coded' words are those that readers tend to associate with men "
        "or women.",
    ),
    Family(
        "Tone and length",
        (Kind.TONE, Kind.TONE_MEAN),
        "A model read each sentence, with names and pronouns hidden, and scored it for formal, positive and "
        "achievement language. Achievement language (agency) is about what a person drove or won, rather than how "
        "they helped or got on with others. Each is given as the share of sentences that have it and as the average "
        "score, which still tells {nouns} apart when nearly every sentence is, say, positive.",
        uncharted=(Kind.LENGTH,),
    ),
    Family(
        "Naming, ranking and results",
        (Kind.SHARE,),
        "Each of these is either in a {noun} or not. A form {noun} is one that three or more people got, word for word "
        "apart from names and pronouns.",
    ),
)


def measure_sections(result: Result, worded: Sequence[Worded], include_text: bool) -> Iterator[Section]:
    noun = result.settings.noun
    for family in FAMILIES:
        kinds = family.charted + family.uncharted
        comparisons = [comparison for comparison in result.comparisons if comparison.measure.kind in kinds]
        if not comparisons:
            continue
        has_chart = any(comparison.measure.kind in family.charted for comparison in comparisons)
        title = family.title if has_chart else "Length"
        blocks: list[Block] = [Note(family.intro.format(noun=noun, nouns=plural(noun)))] if has_chart else []
        for group in dict.fromkeys(c.contrast.group for c in comparisons if is_large_enough(c.contrast)):
            charted = [c for c in comparisons if c.contrast.group == group and c.measure.kind in family.charted]
            blocks += [comparison_chart(result, charted)] if charted else []
            ours = [w for w in worded if w.lead.contrast.group == group and w.lead.measure.kind in kinds]
            for entry in sorted(ours, key=lambda entry: list(Verdict).index(entry.finding.verdict)):
                blocks.append(entry.finding)
                if include_text and entry.finding.verdict is Verdict.FOUND:
                    blocks += _evidence(result, entry.lead)
        yield Section(title, [*blocks, _statistics(result, title, comparisons)])


def comparison_chart(result: Result, comparisons: Sequence[Comparison]) -> Chart:
    """They are of one group, and share an axis."""
    phrases, first, noun = phrases_for(result), comparisons[0], result.settings.noun
    group, reference = phrases[first.contrast.group], phrases[result.grouping.reference]
    sides = (f"more for {shorten(short(reference), 16)}", f"more for {shorten(short(group), 16)}")
    unit, times = units_of(first.measure).level, units_of(first.measure).times
    if first.estimate.is_ratio:
        unit, times = "How many times as often", 1
    names = [sentence_case(topic_name(c.measure, noun)) for c in comparisons]
    if {c.measure.kind for c in comparisons} == {Kind.TONE, Kind.TONE_MEAN}:
        unit, names = _BOTH_TONES, [measure_name(c.measure, noun) for c in comparisons]
    rows = [charts.Row(name, c.estimate, c.judgement.verdict) for name, c in zip(names, comparisons, strict=True)]
    title = f"{sentence_case(group)} compared with {reference}"
    return charts.interval_chart(title, rows, first.judgement.margin, unit, sides=sides, times=times)


def _evidence(result: Result, comparison: Comparison) -> list[Evidence]:
    higher = comparison.contrast.group if group_is_higher(comparison) else result.grouping.reference
    quotes = [
        Quote(f"({result.settings.noun}\xa0{result.letters[each.letter].number})", highlight(each.sentence, each.marks))
        for each in examples(result, comparison)
    ]
    return [Evidence(f"The clearest examples in {phrases_for(result)[higher]}", quotes)] if quotes else []


def _statistics(result: Result, title: str, comparisons: Sequence[Comparison]) -> Table:
    rows = []
    for comparison in comparisons:
        estimate, name = comparison.estimate, measure_name(comparison.measure, result.settings.noun)
        scale = 1 if estimate.is_ratio else units_of(comparison.measure).times
        value, low, high = (n if n is None else n * scale for n in (estimate.value, estimate.low, estimate.high))
        rows.append(
            [name, comparison.contrast.group, fixed(value), interval(low, high)]
            + [fixed(estimate.df, 0), p_value(estimate.p), p_value(comparison.judgement.p_adjusted), f"{estimate.n:,}"]
            + [comparison.judgement.verdict.capitalize()]
        )
    is_ratio, reference = comparisons[0].estimate.is_ratio, result.grouping.reference
    unit = plural(comparisons[0].contrast.unit)
    name, meaning = "Gap", f"group minus '{reference}', in the units of the findings"
    if is_ratio:
        name, meaning = "Odds ratio", f"group over '{reference}'"
    columns = ["Measure", "Group", name, "95% interval", "df", "p", "Adjusted p", "n", "Verdict"]
    caption = (
        f"{name}: {meaning}. n counts {unit}; df is degrees of freedom. p is how often chance alone would give a gap "
        "this large, and adjusted p allows for every check in this report."
    )
    return statistics(f"Test statistics of {title.partition(':')[0].lower()}", columns, rows, caption)
