import os
import sqlite3
import stat
from contextlib import closing

import pytest

from evenhand.errors import InputError
from evenhand.llm.exchange import Answer, Connection, Ending, Plan, Question, Slot, Source, Step
from evenhand.runs import library
from evenhand.runs.saved import FORMAT, Record, SavedRun

FIRST, SECOND = Slot(0, Step.REASONING, 0), Slot(0, Step.REASONING, 1)


@pytest.fixture
def run():
    plan = Plan([Question("Ünïcode?", ("yes", "no"), {"race": "white"}, "Well?")], repeats=2)
    connection = Connection(source=Source(model="m", base_url="http://localhost/v1"), has_probabilities=True)
    record = Record(audit="discrimination", title="T", settings={}, connection=connection, requests=plan.requests)
    return SavedRun.create(library.own_library().new_path(), record, plan)


def tamper(run, statement):
    with closing(sqlite3.connect(run.path)) as database:
        database.executescript(statement)


def test_an_export_holds_everything_and_is_imported_as_a_new_entry(run):
    run.add([(FIRST, Answer(Ending.COMPLETE, "Yes", {"yes": -1e-300}, -30.5, raw='{"é": 1}'))])
    copy = library.own_library().import_run("../x.evenhand", run.export())
    assert (copy.record, copy.plan().questions, copy.raw(FIRST)) == (run.record, run.plan().questions, '{"é": 1}')
    assert copy.answers() == {FIRST: Answer(Ending.COMPLETE, "Yes", {"yes": -1e-300}, -30.5)}
    assert sorted(library.own_library().folder.iterdir()) == sorted([run.path, copy.path])


def test_a_failure_is_still_to_be_asked_and_a_refusal_is_not(run):
    run.add([(FIRST, Answer(Ending.FAILED, "Timed out")), (SECOND, Answer(Ending.REFUSED, ""))])
    assert run.answered() == 2
    run.add([(FIRST, Answer(Ending.COMPLETE, "Because."))])
    assert run.answered() == 3


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_only_their_owner_can_read_saved_audits(run):
    assert [stat.S_IMODE(path.stat().st_mode) for path in (library.own_library().folder, run.path)] == [0o700, 0o600]


def test_a_run_is_collected_by_one_process_at_a_time(run):
    with (
        run.exclusively(),
        pytest.raises(InputError, match="running in another"),
        SavedRun.open(run.path).exclusively(),
    ):
        pass
    with run.exclusively():
        assert run.answered() == 0


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        (f"PRAGMA user_version = {FORMAT + 1}", "newer Evenhand"),
        ("PRAGMA application_id = 7", "not an audit saved by Evenhand"),
        ("UPDATE parts SET data = substr(data, 1, 9) WHERE name = 'plan.json'", "damaged"),
        ("DROP TABLE answers", "damaged"),
        ("CREATE TRIGGER t AFTER INSERT ON answers BEGIN DELETE FROM answers; END", "damaged"),
    ],
)
def test_what_cannot_be_used_is_not_imported(run, statement, message):
    tamper(run, statement)
    with pytest.raises(InputError, match=message):
        library.own_library().import_run("x.evenhand", run.path.read_bytes())
    assert list(library.own_library().folder.iterdir()) == [run.path]


def test_a_deleted_run_is_not_brought_back_by_a_late_answer(run):
    library.delete(run.path)
    with pytest.raises(InputError, match="no longer there"):
        run.add([(FIRST, Answer(Ending.COMPLETE, "Yes"))])
    assert not run.path.exists()
