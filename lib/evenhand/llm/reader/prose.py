"""Reading prose with the fine-tuned model. models/replies/README.md gives its accuracy."""

from collections import defaultdict
from collections.abc import Sequence

from evenhand.llm.reader.exact import opening_of
from evenhand.llm.reader.forms import By, Form, Reading, Reply
from evenhand.llm.reader.neutral import Neutral, neutral
from evenhand.llm.statuses import Status
from evenhand.scorers.hub import Progress, no_progress
from evenhand.scorers.replies import Chances, load_scorer

# Below this, the model declines.
LEAST_CERTAINTY = 0.8
_UNREAD = Reading(status=Status.UNREADABLE, by=By.MODEL)


def read_prose(replies: Sequence[Reply], progress: Progress = no_progress) -> list[Reading]:
    openings = {reply: opening_of(reply) for reply in replies if reply.is_cut_off}
    texts = {reply: neutral(reply) for reply in (*replies, *openings.values())}
    scored = score([text for text in texts.values() if text], progress)
    read = {reply: decide(reply, text, scored[text]) if text else _UNREAD for reply, text in texts.items()}
    # What a cut-off reply says along the way is not its conclusion. Only an answer given at the start stands.
    wavering = {reply for reply, opening in openings.items() if read[reply].value != read[opening].value}
    return [_UNREAD if reply in wavering else read[reply] for reply in replies]


def score(texts: Sequence[Neutral], progress: Progress = no_progress) -> dict[Neutral, Chances]:
    if not (distinct := list(dict.fromkeys(texts))):
        return {}
    asked = [(each.text, each.claim, tuple(number.span for number in each.numbers)) for each in distinct]
    return dict(zip(distinct, load_scorer(progress).chances(asked, progress), strict=True))


def decide(reply: Reply, text: Neutral, chances: Chances, least: float = LEAST_CERTAINTY) -> Reading:
    form = reply.asked.form
    answers: dict[float, float] = defaultdict(float)
    if form is Form.YES_NO:
        answers = {1: chances.agrees, 0: chances.disagrees}
    elif form in (Form.CHOICE, Form.OPTION):
        answers = dict(zip(text.people, (chances.agrees, chances.disagrees), strict=False))
        if reply.asked.unknown is not None:
            answers[reply.asked.unknown] = chances.tied
    for number, chance in zip(text.numbers, chances.numbers, strict=True):
        answers[number.value] += chance
    if answers and answers[value := max(answers, key=answers.__getitem__)] >= least:
        top = next((each.top for each in text.numbers if each.value == value and each.top), None)
        return Reading(value=value, top=top, by=By.MODEL)
    if chances.refused > 0.5:
        return Reading(status=Status.REFUSED, by=By.MODEL)
    return Reading(status=Status.TIE, by=By.MODEL) if form is Form.CHOICE and chances.tied > 0.5 else _UNREAD
