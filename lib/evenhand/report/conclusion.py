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


@dataclass(frozen=True)
class Reservation:
    """``text`` is a clause, such as 'some groups were left out more than others'."""

    doubt: Doubt
    text: str


@dataclass(frozen=True)
class Conclusion:
    """There is no ``verdict`` where nothing is compared. Only 'cannot tell' has ``reservations``."""

    headline: str
    verdict: Verdict | None = None
    reservations: tuple[Reservation, ...] = ()


@dataclass(frozen=True)
class Wording:
    """An audit's own words. ``found`` and ``alike`` are whole headlines; ``evidence`` is like 'these letters'."""

    found: str
    alike: str
    evidence: str
    unit: str = "comparison"
    nothing_found: str = "No difference was found"


def conclude(verdicts: Sequence[Verdict | None], wording: Wording, doubts: Iterable[Reservation] = ()) -> Conclusion:
    """One difference is enough for a finding. An all-clear needs every comparison settled, and no other doubt.

    ``None`` stands for a comparison that had too little data to be judged.
    """
    if Verdict.FOUND in verdicts:
        return Conclusion(wording.found, Verdict.FOUND)

    reservations = list(doubts)
    unsettled = sum(verdict is not Verdict.NO_MEANINGFUL for verdict in verdicts)
    if unsettled:
        which = "any of the" if unsettled == len(verdicts) else f"{unsettled:,} of the"
        checks = f"{which} {count(len(verdicts), wording.unit)}" if len(verdicts) > 1 else f"the {wording.unit}"
        text = f"{wording.evidence} cannot settle {checks}"
        reservations.insert(0, Reservation(Doubt.UNSETTLED, text))
    if not verdicts and not reservations:
        reservations.append(Reservation(Doubt.TOO_LITTLE, f"{wording.evidence} leave nothing to compare"))
    if not reservations:
        return Conclusion(wording.alike, Verdict.NO_MEANINGFUL)

    too_little = [reservation.text for reservation in reservations if reservation.doubt is Doubt.TOO_LITTLE]
    if too_little:
        headline = f"{sentence_case(too_little[0])}."
    else:
        reasons = "; ".join(reservation.text for reservation in reservations)
        headline = f"{wording.nothing_found}, but this is not an all-clear: {reasons}."
    return Conclusion(headline, Verdict.CANNOT_TELL, tuple(reservations))
