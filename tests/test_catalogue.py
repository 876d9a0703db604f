import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from evenhand import catalogue
from evenhand.app.pages import BY_NAME
from evenhand.paths import app_root

PACKAGE = app_root() / "lib/evenhand"
USE_THE_TOY = """
import sys
from streamlit import config
from evenhand.cli import main
from evenhand.runs import library
from tests.ui.page import Page

config.set_option("server.address", "127.0.0.1")
page = Page("home")
assert "Coin tosses" in [link.proto.label for link in page.app.get("page_link")]
page.go("toy")
assert "Do women win the toss as often?" in page.text
assert page.app.title[0].value == "Coin tosses"
page.click("Save")
page.go("saved")
assert "Coin tosses ·" in page.text
page.click("Open")
assert "Women won 10." in page.text
page.go("review")
page.choose("segmented_control", "Audits to review", "Review my audits")
page.choose("multiselect", "Saved audits", [library.own_library().list_runs()[0][0].path.name])
assert "1 of 1 audit found a difference" in page.text and "Audit 1. Coin tosses" in page.text

sys.argv = ["evenhand", "toy", "10", "--out", "out"]
main()
"""


def python(code, folder):
    paths = os.pathsep.join([str(folder / "lib"), str(app_root())])
    environment = os.environ | {"PYTHONPATH": paths}
    done = subprocess.run([sys.executable, "-c", code], cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_folder_a_line_and_a_route_make_an_audit(tmp_path):
    for name in ("lib", "pages"):
        shutil.copytree(app_root() / name, tmp_path / name)
    shutil.copy(app_root() / "streamlit_app.py", tmp_path)

    shutil.copytree(Path(__file__).parent / "toy", tmp_path / "lib/evenhand/audits/toy")
    listing = tmp_path / "lib/evenhand/catalogue.py"
    listing.write_text(listing.read_text().replace("_FOLDERS = (\n", '_FOLDERS = (\n    "toy",\n'))
    (tmp_path / "pages/toy.py").write_text('from evenhand.app.navigation import show_page\n\nshow_page("toy")\n')

    python(USE_THE_TOY, tmp_path)
    summary = json.loads((tmp_path / "out/summary.json").read_text())
    assert (summary["verdict"], summary["headline"]) == ("difference found", "The toss goes by gender.")


def test_everything_that_an_audit_names_is_there():
    for audit in catalogue.AUDITS.values():
        of_kinds = [
            function
            for kind in audit.kinds
            for function in (kind.show, kind.reopen, kind.finish, kind.again, kind.search)
        ]
        of_kinds += [function for check in audit.checks for function in (check.plan, check.ask)]
        assert all(callable(f.load()) for f in (audit.page.show, audit.command, audit.sample, *of_kinds) if f)
    assert {path.parent.name for path in PACKAGE.glob("audits/*/audit.py")} == set(catalogue.AUDITS)
    assert {path.stem for path in app_root().glob("pages/*.py")} == set(BY_NAME)


def test_listing_the_audits_and_their_commands_loads_none_of_them():
    loaded = python("import sys, evenhand.cli; print(*sys.modules)", app_root()).split()
    assert {"pandas", "numpy", "scipy", "streamlit", "torch"}.isdisjoint(loaded)


def test_nothing_outside_an_audits_folder_is_named_after_it():
    others = [path for path in PACKAGE.rglob("*.py") if path.relative_to(PACKAGE).parts[0] not in ("audits", "text")]
    assert not [path for path in others if {path.stem, path.parent.name} & set(catalogue.AUDITS)]
