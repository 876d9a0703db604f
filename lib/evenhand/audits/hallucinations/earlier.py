"""What outlives a change of files or of checker: the letters already checked, and the reviewer's overrules."""

from dataclasses import dataclass, field, replace

from evenhand.audits.hallucinations.checks import Check, Checked, Overrides
from evenhand.scorers.support import Support


@dataclass
class EarlierWork:
    """An overrule holds wherever the same sentence is checked against the same source."""

    checked: dict[object, Checked] = field(default_factory=dict)
    overrules: dict[tuple[str, str], Support] = field(default_factory=dict)

    def keep(self, check: Check, overrides: Overrides) -> None:
        self.checked |= {_what_is_read(check, index): checked for index, checked in check.checked.items()}
        for (index, position), verdict in overrides.items():
            self.overrules[check.source(index), check.letters[index].parts.sentences[position]] = verdict

    def with_results(self, check: Check) -> Check:
        known = {index: self.checked.get(_what_is_read(check, index)) for index in check.usable}
        return replace(check, checked={index: checked for index, checked in known.items() if checked})

    def overrides_for(self, check: Check) -> dict[tuple[int, int], Support]:
        overrides = {}
        for index in check.usable:
            source = check.source(index)
            for position, sentence in enumerate(check.letters[index].parts.sentences):
                if (source, sentence) in self.overrules:
                    overrides[index, position] = self.overrules[source, sentence]
        return overrides


def _what_is_read(check: Check, index: int) -> object:
    letter = check.letters[index]
    return letter.parts, letter.subject, check.source(index), check.settings.model
