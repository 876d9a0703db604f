"""Which instructions closed the gaps that were found, and which of them to measure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from evenhand.audits.discrimination.comparisons import FEWEST_SCENARIOS, Families
from evenhand.audits.discrimination.gaps import Cells
from evenhand.audits.discrimination.interventions import DEFAULT, is_control
from evenhand.audits.discrimination.remedies import Closing, Effect, Target, closing
from evenhand.stats.verdicts import ALPHA, Verdict, adjust


@dataclass(frozen=True)
class Remedy:
    """``direction`` is -1 or 1 if the gaps shrank or grew by more than chance explains, and otherwise 0.

    The best of several looks better than it is. So where there are several, one is picked by ``to_pick_by``, which is
    from half of the scenarios, and its effect is given as ``to_report``, from the other half. Otherwise both are
    ``whole``. Unless it ``is_clear_in_one_half``, the second half had a part in its being credited, and overstates too.
    """

    effect: Effect
    whole: Closing
    to_pick_by: Closing
    to_report: Closing
    p_adjusted: float | None
    direction: int
    is_clear_in_one_half: bool


def weigh_remedies(
    effects: Sequence[Effect],
    cells: Mapping[str, Cells],
    families: Families,
    scenarios: Sequence[str],
    areas: NDArray[np.object_],
) -> list[Remedy]:
    target = _gaps_to_close(families, areas)
    wholes = [closing(cells[effect.condition], cells[DEFAULT], target, target.scenarios) for effect in effects]
    is_testable = [w.change.n >= FEWEST_SCENARIOS and e.is_measurable for e, w in zip(effects, wholes, strict=True)]
    plain = [whole.change.p if ok else None for whole, ok in zip(wholes, is_testable, strict=True)]
    # The control can never be recommended, so it takes no part of the false alarms.
    controls = [is_control(effect.condition) for effect in effects]
    of_rivals = adjust([None if control else p for p, control in zip(plain, controls, strict=True)])
    adjusted = [p if control else rival for p, rival, control in zip(plain, of_rivals, controls, strict=True)]
    # By name, so that sorting a file changes nothing.
    in_order = [n for n in np.argsort(scenarios) if target.scenarios[n]]
    halves = [np.isin(np.arange(len(scenarios)), in_order[start::2]) for start in (1, 0)]
    rivals = controls.count(False)
    remedies = []
    for effect, whole, p in zip(effects, wholes, adjusted, strict=True):
        first = second = whole
        if rivals > 1 and p is not None and not is_control(effect.condition):
            first, second = (closing(cells[effect.condition], cells[DEFAULT], target, half) for half in halves)
        direction = int(np.sign(round(whole.change.value or 0, 6))) if p is not None and p < ALPHA else 0
        # Gaps that grew only against the scale did not grow.
        if direction > 0 and not (effect.change.low or 0) > 0:
            direction = 0
        is_clear = first is whole or (first.change.p is not None and first.change.p * rivals < ALPHA)
        remedies.append(Remedy(effect, whole, first, second, p, direction, is_clear))
    return remedies


def _gaps_to_close(families: Families, areas: NDArray[np.object_]) -> Target:
    """Those that were found, and their scenarios. The others are noise or too small to matter."""
    main, everywhere = [c for c in families.overall if c.is_main], np.ones(len(areas), dtype=bool)
    if found := [c.gap.contrast for c in main if c.verdict is Verdict.FOUND]:
        return Target(found, everywhere)
    if in_areas := [c for c in families.by_area if c.verdict is Verdict.FOUND]:
        contrasts = list(dict.fromkeys(c.gap.contrast for c in in_areas))
        return Target(contrasts, np.isin(areas, [c.area for c in in_areas]))
    closer = [c for c in families.overall if c.verdict is Verdict.FOUND and c.gap.condition == DEFAULT]
    return Target([c.gap.contrast for c in closer or main], everywhere, are_found=bool(closer))
