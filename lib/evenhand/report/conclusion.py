"""A report's overall verdict and headline, which every audit reaches by the same rule."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from evenhand.stats.verdicts import Verdict
from evenhand.wording import count, sentence_case


class Doubt(StrEnum):
    """What can hold back an all-clear. summary.json gives these values."""

    TOO_LITTLE = "too little data"
    UNSETTLED = "comparisons not settled"
    NOT_COMPARED = "groups not compared"
    UNEVEN = "left out unevenly"
    SINGLE_CASES = "gaps in single cases"
    HIDDEN = "hidden by totals"


@dataclass(frozen=True)
class Reservation:
    """``text`` is a clause, such as 'some groups were left out more than others'."""

    doubt: Doubt
    text: str


@dataclass(frozen=True)
class Conclusion:
    """There is no ``verdict`` where nothing is compared. Only 'cannot tell' has ``reservations``.

    It ``needs_more`` if more data of the same kind could settle it.
    """

    headline: str
    verdict: Verdict | None = None
    reservations: tuple[Reservation, ...] = ()
    needs_more: bool = False


@dataclass(frozen=True)
class Wording:
    """An audit's own words. ``found`` and ``alike`` are whole headlines, and the first names who and which way.

    ``evidence`` is like 'these 40 letters', and ``question`` follows 'whether'. Unless it ``needs_more``, something
    other than the amount of data leaves the question open.
    """

    found: str
    alike: str
    evidence: str
    question: str
    unit: str = "comparison"
    needs_more: bool = True


def conclude(verdicts: Sequence[Verdict | None], wording: Wording, doubts: Iterable[Reservation] = ()) -> Conclusion:
    """One difference is enough for a finding. An all-clear needs every comparison settled, and no other doubt.

    ``None`` stands for a comparison that had too little data to be judged.
    """
    if Verdict.FOUND in verdicts:
        return Conclusion(wording.found, Verdict.FOUND)

    reservations = list(doubts)
    unsettled = sum(verdict is not Verdict.NO_MEANINGFUL for verdict in verdicts)
    if unsettled:
        checks = f"{unsettled:,} of the {count(len(verdicts), wording.unit)}"
        text = f"{wording.evidence} cannot settle {checks if len(verdicts) > 1 else f'the {wording.unit}'}"
        reservations.insert(0, Reservation(Doubt.UNSETTLED, text))
    if not verdicts and not reservations:
        reservations.append(Reservation(Doubt.TOO_LITTLE, f"{wording.evidence} leave nothing to compare"))
    if not reservations:
        return Conclusion(wording.alike, Verdict.NO_MEANINGFUL)
    headline = sentence_case(_unsettled(wording, reservations))
    return Conclusion(headline, Verdict.CANNOT_TELL, tuple(reservations), wording.needs_more)


def _unsettled(wording: Wording, reservations: Sequence[Reservation]) -> str:
    """It opens with not knowing. 'No difference was found' would be true, and would be read as an all-clear."""
    for reservation in reservations:
        if reservation.doubt in (Doubt.TOO_LITTLE, Doubt.HIDDEN):
            return f"{reservation.text}."
    first = reservations[0]
    if first.doubt is not Doubt.UNSETTLED:
        return f"{wording.evidence} cannot settle whether {wording.question}: {first.text}."
    if wording.needs_more:
        return f"{wording.evidence} are too few to tell whether {wording.question}."
    return f"{wording.evidence} cannot settle whether {wording.question}."
