import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from evenhand.errors import InputError
from evenhand.runs.saved import Record, SavedRun, _uri


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\server\HR files\a#1 100%.evenhand", "file:////server/HR%20files/a%231%20100%25.evenhand?mode=rw"),
        (r"C:\Audits\a b.evenhand", "file:///C:/Audits/a%20b.evenhand?mode=rw"),
    ],
)
def test_a_windows_path_has_no_host_in_its_uri(path, uri):
    assert _uri(PureWindowsPath(path)) == uri


def test_sqlite_opens_the_uri_of_a_network_path(tmp_path):
    """On POSIX, //tmp/folder is /tmp/folder, so a real file can stand in for one on a server."""
    path = SavedRun.create(tmp_path / "a.evenhand", Record(audit="letters", title="T", settings={})).path
    with closing(sqlite3.connect(_uri(PureWindowsPath(f"/{path}")), uri=True)) as database:
        assert database.execute("SELECT name FROM parts").fetchall() == [("record.json",)]


def test_any_name_opens_and_a_missing_file_is_not_created(tmp_path):
    path = tmp_path / "a?mode=rwc #1 %41 é.evenhand"
    with pytest.raises(InputError, match="no longer there"):
        SavedRun.open(path)
    assert list(tmp_path.iterdir()) == []
    SavedRun.create(path, Record(audit="letters", title="T", settings={}))
    assert SavedRun.open(path).record.title == "T"
