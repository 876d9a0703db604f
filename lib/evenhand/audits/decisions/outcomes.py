"""Which decisions are favourable."""

from collections.abc import Sequence
from dataclasses import dataclass

from evenhand.audits.decisions import words
from evenhand.audits.decisions.choices import Meaning
from evenhand.audits.decisions.coding import UNKNOWN, Coded
from evenhand.audits.decisions.columns import PAY, SCORE
from evenhand.audits.decisions.scores import is_score, read_scores
from evenhand.audits.decisions.settings import Reading
from evenhand.errors import InputError
from evenhand.intake.groups import value_key
from evenhand.intake.roles import mentions
from evenhand.intake.tables import heading_key
from evenhand.wording import count, quoted, series, shorten

MOST_VALUES = 60
_OWN_CHOICE = mentions("attrition|turnover|quit|leavers?|exited|termd")
_CODES = {Meaning.FAVOURABLE: 1, Meaning.UNFAVOURABLE: 0, Meaning.LEFT_OUT: UNKNOWN}


@dataclass(frozen=True)
class Outcomes:
    """``codes`` are by value. ``rule`` says in a sentence what is favourable.

    ``deeds`` are what happened to the favoured and to the others, such as 'were hired', or blank if unclear.
    """

    codes: dict[str, int]
    rule: str
    is_score: bool = False
    doubt: str = ""
    deeds: tuple[str, str] = ("", "")
    good_values: str = ""


def with_people(outcome: Coded, values: Sequence[str]) -> str:
    """As in "'Withdrew' (14 people) and blank (1 person)"."""
    return series((f"{_shown(value)} ({count(outcome.people[value], 'person')})" for value in values), most=8)


def _shown(value: str) -> str:
    return f"'{value}'" if value else "blank"


def guess_meanings(outcome: Coded, favourable: Sequence[str] = (), is_stage: bool = False) -> dict[str, Meaning | None]:
    """``None`` where the user has to say. Naming what is ``favourable`` makes other decisions unfavourable.

    With ``is_stage``, the values are the stages of a funnel, and an offer is not yet a hire.
    """
    values = list(outcome.people)
    if len(set(map(value_key, values[:5000]))) > MOST_VALUES:
        raise InputError(
            f"Column '{outcome.name}' has over {MOST_VALUES} different values, so it does not look like decisions or "
            "scores. Choose another column as the outcome."
        )
    named = matching_values(outcome, favourable)
    if not named and (counted := _counted_meanings(outcome)):
        return counted
    sides = {words.is_favourable(outcome.name, value) for value in named}
    has_final = any(map(words.is_final, values))
    has_codes = any(value.isdigit() and words.is_yes(value) is None for value in values)

    def meaning(value: str) -> Meaning | None:
        guess = words.is_favourable(outcome.name, value)
        if value in named:
            return Meaning.FAVOURABLE
        if words.is_undecided(value):
            return Meaning.LEFT_OUT
        if words.is_declined(value):
            return Meaning.LEFT_OUT if named else None
        if named and words.is_yes(value) is not None and sides == {guess}:
            # "Yes" under "Hired" is the same answer as "Hired".
            return Meaning.FAVOURABLE
        if named and guess and sides == {None} and not is_stage and words.is_in_post(value):
            # Naming 'On leave' as favourable says nothing against 'Active'.
            return None
        if named:
            return None if words.is_final(value) and not is_stage else Meaning.UNFAVOURABLE
        if words.may_mean_a_layoff(outcome.name, value, outcome.context):
            return None
        if guess is None or (has_final and words.is_on_the_way(value)) or (has_codes and value.isdigit()):
            return None
        return Meaning.FAVOURABLE if guess else Meaning.UNFAVOURABLE

    meanings = {value: meaning(value) for value in values}
    if Meaning.UNFAVOURABLE not in meanings.values():
        # With no other way to say no, it is the organisation that declined.
        declined = [value for value in values if value_key(value) == "declined" and value not in named]
        meanings |= dict.fromkeys(declined, Meaning.UNFAVOURABLE)
    # A column that only ticks some people says nothing of what its blanks mean.
    if "" in meanings and len(set(meanings.values()) - {Meaning.LEFT_OUT}) == 1:
        meanings[""] = None
    return meanings


def read_outcomes(outcome: Coded, reading: Reading) -> Outcomes:
    favourable = reading.favourable or reading.columns.final_stage
    if reading.cutoff is None and not favourable:
        _refuse_counts(outcome)
    if reading.cutoff is not None or (not favourable and is_score(outcome)):
        return _from_scores(outcome, reading)
    guessed = guess_meanings(outcome, favourable, bool(reading.columns.final_stage))
    for wanted, meaning in reading.meanings.items():
        guessed |= dict.fromkeys(matching_values(outcome, [wanted]) if wanted not in guessed else [wanted], meaning)
    meanings = {value: meaning for value, meaning in guessed.items() if meaning}
    if unclear := [value for value in guessed if value not in meanings]:
        also = "also " if set(meanings.values()) - {Meaning.LEFT_OUT} else ""
        raise InputError(
            f"Column '{outcome.name}' {also}contains {with_people(outcome, unclear)}. Choose whether that counts as "
            "favourable, unfavourable or left out (--favourable, --unfavourable or --leave-out)."
        )
    good, bad = (
        series(dict.fromkeys(_shown(value) for value in meanings if meanings[value] is meaning), most=8) or "nothing"
        for meaning in (Meaning.FAVOURABLE, Meaning.UNFAVOURABLE)
    )
    yeses = [value for value in meanings if words.is_yes(value) and meanings[value] is Meaning.FAVOURABLE]
    doubt = ""
    if yeses and not favourable and not reading.meanings and words.is_good(outcome.name) is None:
        doubt = (
            f"The heading '{outcome.name}' does not say whether {quoted(yeses, 'or')} is good for the person. It was "
            "taken to be; if it is not, the result is the wrong way round."
        )
    if _OWN_CHOICE.search(heading_key(outcome.name)):
        doubt = (
            f"'{outcome.name}' may include people who chose to leave. The result then describes who left, and not the "
            "employer's decisions."
        )
    rule = f"In column '{outcome.name}', {good} counted as favourable and {bad} as unfavourable."
    favoured, others = (
        words.deed(outcome.name, (value for value in meanings if meanings[value] is meaning))
        for meaning in (Meaning.FAVOURABLE, Meaning.UNFAVOURABLE)
    )
    codes = {value: _CODES[meaning] for value, meaning in meanings.items()}
    return Outcomes(codes, rule, doubt=doubt, deeds=(favoured, others), good_values=good)


def _counted_meanings(outcome: Coded) -> dict[str, Meaning | None]:
    """In a table of counts the heading is itself one of two values, and the other is its opposite."""
    has_two_decisions = len(outcome.people) == 2 and not any(map(words.is_undecided, outcome.people))
    if not has_two_decisions or outcome.name not in outcome.people or (side := words.is_good(outcome.name)) is None:
        return {}
    return {v: Meaning.FAVOURABLE if (v == outcome.name) is side else Meaning.UNFAVOURABLE for v in outcome.people}


def _refuse_counts(outcome: Coded) -> None:
    """Split at their median, numbers of people would pass for scores."""
    key = heading_key(outcome.name)
    has_numbers = any(value.isdigit() and int(value) > 2 for value in outcome.people)
    names_decision = words.is_good(key) is not None and not words.is_on_the_way(key) and not SCORE.search(key)
    if has_numbers and names_decision and sum(outcome.people.values()) <= 200:
        raise InputError(
            f"Column '{outcome.name}' seems to hold numbers of people. Choose the column that says out of how many, "
            "or give a pass mark if they are scores."
        )


def matching_values(column: Coded, wanted: Sequence[str]) -> list[str]:
    """Every spelling of the wanted values. 'yes' also finds 'Y', '1' and 'TRUE'."""
    found = []
    for name in wanted:
        key, said = "" if name.lower() == "blank" else value_key(name), words.is_yes(name)
        alike = [v for v in column.people if value_key(v) == key or (said is not None and words.is_yes(v) is said)]
        # It may be that nobody was selected, and then the value is rightly absent.
        others = {words.is_favourable(column.name, value) for value in column.people if not words.is_undecided(value)}
        side = words.is_favourable(column.name, name)
        if not alike and key and (side is None or others != {not side}):
            raise InputError(f"Column '{column.name}' has no value '{name}'. It contains {quoted(column.people)}.")
        found += alike
    return found


def _from_scores(outcome: Coded, reading: Reading) -> Outcomes:
    codes, line = read_scores(outcome, reading)
    rule, doubt = f"In column '{outcome.name}', a score {line} counted as favourable.", ""
    if PAY.search(heading_key(outcome.name)):
        doubt = (
            f"'{outcome.name}' was only cut in two, which hides how large a gap in pay is. To measure that, choose it "
            "as the amount (--amount)."
        )
    if reading.cutoff is not None:
        return Outcomes(codes, rule, doubt=doubt, deeds=("reached the pass mark", "missed the pass mark"))
    deed = f"were {'below' if reading.lower_is_better else 'above'} the median in '{shorten(outcome.name)}'"
    return Outcomes(codes, rule, is_score=True, doubt=doubt, deeds=(deed, ""))
