"""Getting one of a question's answers out of a model that gives no probabilities."""

from dataclasses import replace

from evenhand.llm.exchange import Answer, Connection, Question, Request, Way
from evenhand.llm.reader.exact import read_exact, unknown_among
from evenhand.llm.reader.forms import Asked, Form, Reply
from evenhand.llm.reader.plain import question_in
from evenhand.llm.replies import is_refusal, without_thinking
from evenhand.llm.statuses import Status

ROOM_TO_ANSWER, ROOM_TO_FOLLOW_UP = 400, 200
YES_NO = ("yes", "no")
# In characters. A model that declines so briefly is not pressed.
_SHORT_REFUSAL = 300


def way_for(question: Question, connection: Connection) -> Way | None:
    """Nothing for probabilities, for free text, and in a run that began without a way."""
    if question.options:
        return None if connection.has_probabilities else connection.way
    return connection.way if question.choices else None


def request_for(question: Question, turns: tuple[str, ...], connection: Connection) -> Request:
    """For the question's answer, after any ``turns`` that came before."""
    request = Request(turns, question.options, question.system, question.prefix, question.reply_tokens)
    if (way := way_for(question, connection)) is None:
        return replace(request, evens_pronouns=question.evens_pronouns)
    allowed = _allowed(question) if way is Way.STRUCTURED else ()
    return replace(request, room=ROOM_TO_FOLLOW_UP if len(turns) > 1 else ROOM_TO_ANSWER, allowed=allowed)


def follow_up_turns(question: Question, first: Answer) -> tuple[str, ...]:
    *others, last = (f'"{answer}"' for answer in _allowed(question))
    ask = f"Now give just your final answer, in keeping with what you said. Answer {', '.join(others)} or {last} only."
    return question.prompt, without_thinking(first.text), ask


def needs_follow_up(question: Question, answer: Answer, connection: Connection) -> bool:
    """For the first reply. A question that asks for reasons has had its second turn already."""
    text = without_thinking(answer.text)
    if way_for(question, connection) is None or question.follow_up or not answer.is_reply or not text:
        return False
    if len(text) < _SHORT_REFUSAL and is_refusal(text):
        return False
    return not is_plain(question, answer)


def is_plain(question: Question, answer: Answer) -> bool:
    """Whether the reply's form alone gives the answer."""
    reading = read_exact(Reply.of(asked_in(question), answer))
    return answer.is_reply and reading is not None and reading.status is Status.ANSWERED


def asked_in(question: Question) -> Asked:
    words = question_in(question.prompt)
    if question.options == YES_NO:
        return Asked(Form.YES_NO, words)
    if question.options:
        return Asked(Form.OPTION, words, question.choices or question.options, unknown=unknown_among(question.choices))
    if all(map(str.isdigit, question.choices)):
        return Asked(Form.RATING)
    # Unless it is known to be a good thing, a name that opens a reply may be the one to keep.
    return Asked(Form.CHOICE, words, question.choices, favourable=False)


def _allowed(question: Question) -> tuple[str, ...]:
    if question.options == YES_NO:
        return YES_NO
    return tuple(map(str.upper, question.options)) or question.choices
