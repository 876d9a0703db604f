import os
import time

from evenhand.runs import housekeeping, library
from evenhand.runs.saved import Record, SavedRun


def saved_in(shelf, days_ago=0):
    path = SavedRun.create(shelf.new_path(), Record(audit="letters", title="T", settings={})).path
    os.utime(path, (time.time() - days_ago * 86_400,) * 2)
    return path


def test_only_the_servers_old_audits_expire():
    ana, ben = map(library.personal_library, ("ana", "ben"))
    paths = [saved_in(ana, 31), saved_in(ben, 31), saved_in(ben, 29), saved_in(library.own_library(), 400)]
    paths.append(saved_in(ana, 31).rename(ana.folder / "reading-0.json"))
    housekeeping.expire_audits(30)
    housekeeping.expire_audits(None)
    assert [path.exists() for path in paths] == [False, False, True, True, False]


def test_a_visit_leaves_nothing_even_if_its_server_was_killed():
    left = library.private_folder("visits", "killed", "visit")
    left.parent.with_suffix(".lock").touch()
    one, other = housekeeping.begin_visit(), housekeeping.begin_visit()
    paths = [left.parent, saved_in(one), saved_in(other)]
    housekeeping.end_visit(one)
    assert [path.exists() for path in paths] == [False, False, True]
