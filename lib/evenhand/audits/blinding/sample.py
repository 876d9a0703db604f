"""What the model found in the invented documents, kept so that the sample needs no download."""

from pathlib import Path

from pydantic import TypeAdapter

from evenhand.audits.blinding.drafts import invented_originals
from evenhand.corpus.blinded import Marked, mark_entries

_PATH = Path(__file__).parent / "data" / "sample-marks.json"
_FORMAT = TypeAdapter(list[Marked])


def saved_marks() -> list[Marked]:
    return _FORMAT.validate_json(_PATH.read_bytes())


def fresh_marks() -> list[Marked]:
    return mark_entries([original.entry for original in invented_originals()])


def save_marks() -> None:
    _PATH.write_bytes(_FORMAT.dump_json(fresh_marks()) + b"\n")
