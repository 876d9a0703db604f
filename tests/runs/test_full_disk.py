import signal
from contextlib import contextmanager

import pytest

from evenhand.errors import InputError
from evenhand.llm.exchange import Answer, Ending, Slot, Step
from evenhand.runs.library import own_library
from evenhand.runs.saved import Record, SavedRun

resource = pytest.importorskip("resource")
RECORD = Record(audit="letters", title="T", settings={})


@contextmanager
def no_room_past(size):
    """The system refuses to write further, as it does on a full disk."""
    before, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        with pytest.raises(InputError, match="the disk is full"):
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
        signal.signal(signal.SIGXFSZ, handler)


def test_a_full_disk_is_named_and_what_was_stored_is_kept():
    shelf, first = own_library(), (Slot(0, Step.ANSWER, 0), Answer(Ending.COMPLETE, "Yes"))
    run = SavedRun.create(shelf.new_path(), RECORD)
    run.add([first])
    exported = run.export()
    with no_room_past(len(exported)):
        run.add([(Slot(1, Step.ANSWER, 0), Answer(Ending.COMPLETE, "No" * 100_000))])
    with no_room_past(100):
        SavedRun.create(shelf.new_path(), RECORD)
    with no_room_past(100):
        shelf.import_run("copy.evenhand", exported)
    run.check()
    assert run.answers() == dict([first]) and list(shelf.folder.iterdir()) == [run.path]
