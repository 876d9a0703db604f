"""Which letters a committee should read again. The choice is about wording, and is never an order of candidates."""

from collections.abc import Sequence
from dataclasses import dataclass

from evenhand.audits.letters.analysis import Result
from evenhand.audits.letters.flagged import Flagged, standing_flags
from evenhand.corpus.reading import Letter
from evenhand.text.flags import Flag

MOST_SHOWN = 10
# How far each kind is likely to sway a reader for no good reason. A stated weakness may well be a good one.
_WEIGHTS = {
    Flag.QUALIFIED: 6,
    Flag.PERSONAL: 4,
    Flag.HEDGE: 2,
    Flag.FAINT_PRAISE: 2,
    Flag.NEGATIVE: 1,
    Flag.EFFORT: 1,
    Flag.PERSONALITY: 1,
}


@dataclass(frozen=True)
class Rereading:
    """The letters that were ``read``, and those of them with flags. All are in the order of the input."""

    read: Sequence[Letter]
    shown: Sequence[tuple[Letter, list[Flagged]]]
    others: Sequence[tuple[Letter, list[Flagged]]]


def worth_rereading(result: Result) -> Rereading:
    """It does not look at groups. A letter counts if it could be read, whether or not it could be compared."""
    read = [each for each in result.letters if not each.problem and each.number - 1 not in result.grouping.copies]
    flagged = []
    for letter in read:
        if flags := standing_flags(letter, result.scores, result.settings):
            flagged.append((letter, flags))
    by_weight = sorted(flagged, key=lambda entry: -_weight(entry[1]))
    chosen = {letter.number for letter, _ in by_weight[:MOST_SHOWN]}
    return Rereading(
        read,
        shown=[entry for entry in flagged if entry[0].number in chosen],
        others=[entry for entry in flagged if entry[0].number not in chosen],
    )


def _weight(flags: Sequence[Flagged]) -> float:
    """A kind counts once, so that a long letter does not win by length. Repeats only break ties."""
    return sum(_WEIGHTS[flag] for flag in {each.flag for each in flags}) + len(flags) / 100
