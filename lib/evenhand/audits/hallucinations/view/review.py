"""What a reviewer chooses after a check."""

import uuid
from dataclasses import dataclass, field

from evenhand.audits.hallucinations.settings import Settings
from evenhand.audits.hallucinations.storage import open_review, save_review
from evenhand.runs.saved import SavedRun
from evenhand.scorers.support import Support


@dataclass
class Review:
    """Each change is written to the ``run``, once there is one. ``key`` prefixes the widgets."""

    settings: Settings
    overrides: dict[tuple[int, int], Support] = field(default_factory=dict)
    run: SavedRun | None = None
    key: str = field(default_factory=lambda: f"hallucinations.{uuid.uuid4().hex}")

    def refresh(self) -> None:
        """The same run may be open on another page or in another tab."""
        if self.run and self.run.path.exists():
            self.overrides = open_review(self.run)[1]

    def compare_by(self, settings: Settings) -> None:
        if settings != self.settings:
            self.settings = settings
            self.store()

    def overrule(self, place: tuple[int, int], verdict: Support) -> None:
        self.refresh()
        self.overrides[place] = verdict
        self.store()

    def store(self) -> None:
        if self.run and self.run.path.exists():
            save_review(self.run, self.settings, self.overrides)
