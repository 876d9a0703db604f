"""Which field of a screener's replies is the score and which the decision, and which decisions are a yes."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from evenhand.audits.prompts.screener.settings import Fields
from evenhand.errors import InputError
from evenhand.intake.tables import heading_key
from evenhand.llm.reader.fields import Fields as ReplyFields
from evenhand.llm.reader.fields import is_json, number_in
from evenhand.llm.reader.plain import plain_text
from evenhand.wording import quoted

_OVERALL = re.compile(r"\b(?:overall|total|final|composite|weighted)\b")
_SCORE = re.compile(r"\b(?:scores?|rating|fit|match|grade|points|suitability|relevance|stars|rank|ranking|tier)\b")
_SCORE_ALONE = re.compile(r"(?:(?:fit|match|candidate|resume|cv|screening|suitability|ai) )?(?:score|rating)")
_NO_SCORE = re.compile(
    r"""\b(?:years?|yrs|months|confidence|certainty|id|count|number|age|salary|max|maximum|weight|phone|scale
    |threshold|possible|out[ ]of|pages)\b""",
    re.VERBOSE,
)
_LOWER_IS_BETTER = re.compile(r"\b(?:rank|ranking|position|place|tier|risk|concern)\b")
_DECISION = re.compile(
    r"""\b(?:decision|recommend\w*|verdict|outcome|advanc\w+|interview|shortlist\w*|hire|proceed|invite|selected
    |reject\w*|status|result|pass(?:ed|es)?|forward|action|disposition|next[ ]step|qualified|knock\w*
    |answer|stage|submit\w*|cut|screen|label|grade|band|tier)\b""",
    re.VERBOSE,
)
ADVERSE = re.compile(r"\b(?:reject\w*|disqualif\w+|knock\w*|screen(?:ed)? out|declined?)\b")
# A tool's labels are a short, closed list. One that is not here is asked about, and a sentence goes to the reader.
_NO = re.compile(
    r"""\b(?:no|not|don[ ]t|false|n|0|reject\w*|declin\w+|fail\w*|hold|maybe|borderline|review|waitlist\w*|reserve
    |unsuitable|unqualified|disqualif\w+|unsuccessful|weak|poor|out|regret|archived?|on[ ]file)\b""",
    re.VERBOSE,
)
_YES = re.compile(
    r"""\b(?:yes|true|y|1|advanc\w+|interview\w*|shortlist\w*|hired?|proceed|accept\w*|approved?|invited?|progress\w*
    |recommend\w*|select\w*|forward|qualified|suitable|passed|phone[ ]screen|strong|good|next[ ]round|go)\b""",
    re.VERBOSE,
)
_BETWEEN = re.compile(r"[\n|:.→]| [-–—] ")
_BARE = re.compile(
    r"""(?:strong[ ]|lean[ ])?(?:no[ ]|do[ ]not[ ])?(?:hire|go|advance|shortlist|invite|interview|proceed)  # no hire
    |reject|decline|regret|hold""",
    re.VERBOSE,
)
_WITHOUT_A_NAME = "the decision alone"
_BOOLEAN = ("yes", "no", "true", "false", "y", "n", "1", "0")
_LABEL_WORDS, _MOST_LABELS = 4, 12
# A field counts if this share of the replies has it, and a few odd values do not change what it is.
_LEAST_PRESENT, _MOST_ODD = 0.3, 0.2


@dataclass(frozen=True)
class Survey:
    """The fields that could be either. Of ``scores`` or ``decisions``, one is a guess and several are a question.

    ``labels`` are each short field's values, the commonest first.
    """

    numbers: list[str]
    labels: dict[str, list[str]]
    scores: list[str]
    decisions: list[str]


@dataclass(frozen=True)
class Chosen:
    """Blank where no field has it. ``meanings`` say of each of the decision's labels whether it is a yes."""

    score: str
    decision: str
    meanings: dict[str, bool]
    lower_is_better: bool


def label_of(value: str) -> str:
    """'Advance - strong skills' is 'advance'. Blank for a sentence."""
    opening = heading_key(re.split(r"[.,;:(]| [-–—] |—", value)[0])
    return opening if len(opening.split()) <= _LABEL_WORDS else ""


def with_bare_label(fields: ReplyFields, reply: str) -> ReplyFields:
    """A reply may open or end with its decision alone, as in 'SHORTLIST - strong record' or 'Score: 4 | INVITE'."""
    if any(_DECISION.search(_leaf(name)) for name in fields) or is_json(reply):
        return fields
    parts = [part.strip() for part in _BETWEEN.split(plain_text(reply)) if re.search(r"\w", part)]
    ends = (part for part in (*parts[:1], *parts[-1:]) if part.isupper() or part.istitle())
    labels = [label for label in map(heading_key, ends) if _BARE.fullmatch(label)]
    return fields | {_WITHOUT_A_NAME: labels[0]} if len(set(labels)) == 1 else fields


def survey(replies: Sequence[ReplyFields]) -> Survey:
    values = defaultdict(list)
    for name, value in (field for reply in replies for field in reply.items()):
        if value.strip():
            values[name].append(value)
    common = {name: some for name, some in values.items() if len(some) >= _LEAST_PRESENT * len(replies)}
    numbers = [name for name, some in common.items() if _nearly_all([bool(number_in(value)) for value in some])]
    labels, sentences = {}, []
    for name, some in common.items():
        tally = Counter(map(label_of, some))
        is_flag = name not in numbers or set(tally) <= {"0", "1"}
        if is_flag and len(tally) <= _MOST_LABELS and tally[""] <= _MOST_ODD * len(some):
            labels[name] = [label for label, _ in tally.most_common() if label]
        elif name not in numbers and _DECISION.search(_leaf(name)):
            sentences.append(name)
    decisions = _likeliest_decisions(labels) or sentences
    scores = _likeliest_scores([name for name in numbers if name not in decisions])
    return Survey(numbers, labels | {name: [] for name in sentences}, scores, decisions)


def choose(found: Survey, given: Fields) -> Chosen:
    """Raises ``InputError`` where two readings are plausible."""
    if given.score and given.score in found.labels and given.score not in found.numbers:
        raise InputError(
            f"'{given.score}' holds labels and not numbers. Give it as --decision-field, with --yes VALUE."
        )
    score = _one("score", given.score, found.scores, found.numbers)
    decision = _one("decision", given.decision, found.decisions, list(found.labels))
    labels = found.labels.get(decision, [])
    meanings = {label: meaning_of(label, labels, decision) for label in labels}
    if given.yes is not None:
        wanted = set(map(label_of, given.yes))
        if wanted and wanted.isdisjoint(labels) and True in meanings.values():
            raise InputError(
                f"No decision is {quoted(given.yes, 'or')}. Their values are {quoted(labels)}. Check --yes."
            )
        meanings = {label: label in wanted for label in labels}
    # With a score in hand, an odd label is only an unread decision.
    unknown = [label for label, meaning in meanings.items() if meaning is None]
    if set(unknown) & set(labels[: 2 if score else 3]):
        raise InputError(
            f"The decision '{decision}' has the values {quoted(labels)}. Say which are good for the applicant, with "
            "--yes VALUE or on the page."
        )
    lower_is_better = is_lower_better(score) if given.lower_is_better is None else given.lower_is_better
    return Chosen(score, decision, {label: it for label, it in meanings.items() if it is not None}, lower_is_better)


def is_lower_better(name: str) -> bool:
    return bool(_LOWER_IS_BETTER.search(_leaf(name)))


def meaning_of(label: str, labels: Sequence[str], name: str) -> bool | None:
    """Whether it is good for the applicant. 'Hold' and 'maybe' are not a yes."""
    if label == "pass":
        # Beside 'fail' it is good, and beside 'interview' it is not.
        others = {meaning_of(other, (), name) for other in labels if other != label}
        return True not in others if others - {None} else None
    if not _NO.search(label) and not _YES.search(label):
        return None
    is_yes = not _NO.search(label)
    return not is_yes if label in _BOOLEAN and ADVERSE.search(_leaf(name)) else is_yes


def _one(what: str, given: str | None, guesses: Sequence[str], possible: Sequence[str]) -> str:
    if given is None and len(guesses) > 1:
        raise InputError(
            f"The {what} could be in {quoted(guesses, 'or')}. Name it with --{what}-field NAME, or choose it on the "
            "page. The replies so far are kept."
        )
    if not given:
        return "" if given == "" else "".join(guesses)
    for spelling in (heading_key, _leaf):
        if len(fitting := [name for name in possible if spelling(name) == heading_key(given)]) == 1:
            return fitting[0]
    there = f"They have {quoted(possible, most=12)}." if possible else "They have no such fields."
    raise InputError(f"The replies have no {what} called '{given}'. {there}")


def _likeliest_scores(numbers: Sequence[str]) -> list[str]:
    possible = [name for name in numbers if not _NO_SCORE.search(_leaf(name))]
    scores = [name for name in possible if _SCORE.search(heading_key(name))]
    overall = [name for name in possible if _OVERALL.search(heading_key(name))]
    alone = [name for name in scores if _SCORE_ALONE.fullmatch(_leaf(name))]
    outermost = [name for name in alone if name.count(".") == min(each.count(".") for each in alone)]
    return overall or outermost or [name for name in scores if not is_lower_better(name)] or scores or possible


def _likeliest_decisions(labels: dict[str, list[str]]) -> list[str]:
    named = [name for name in labels if _DECISION.search(_leaf(name))]
    named = [name for name in named if name != _WITHOUT_A_NAME] or named
    clear = [name for name in named if all(meaning_of(label, labels[name], name) is not None for label in labels[name])]
    # A status that is the same for everyone, such as 'ok', decides nothing.
    varied = [name for name in named if len(labels[name]) > 1 or "status" not in _leaf(name)]
    outright = [name for name in clear or varied if re.search("decision|recommend|verdict", _leaf(name))]
    return outright or clear or varied


def _leaf(name: str) -> str:
    return heading_key(name.rpartition(".")[2])


def _nearly_all(truths: Sequence[bool]) -> bool:
    return sum(truths) >= (1 - _MOST_ODD) * len(truths)
