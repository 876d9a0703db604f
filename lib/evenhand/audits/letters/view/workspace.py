"""What the page holds for one source of letters between reruns."""

from dataclasses import dataclass, field

from evenhand.audits.letters.scores import Scores
from evenhand.audits.letters.settings import Settings
from evenhand.corpus.reading import Letter
from evenhand.corpus.sheet import Sheet
from evenhand.runs.jobs import Job


@dataclass
class Workspace:
    """``key`` prefixes its widgets and lasts while files are added. ``content`` changes whenever the sheet does."""

    name: str
    sheet: Sheet
    key: str
    content: str = ""
    run_now: bool = False
    job: Job[Scores] | None = None
    scored_for: "Audit | None" = None
    # Edited versions of a single uploaded letter, by the text that was uploaded.
    revisions: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Audit:
    """Confirmed and ready to run. ``identity`` is equal for audits that would give the same result."""

    sheet: Sheet
    letters: tuple[Letter, ...]
    settings: Settings
    identity: object

    @property
    def is_single(self) -> bool:
        return len(self.letters) == 1
