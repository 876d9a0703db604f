import pytest
from streamlit.testing.v1 import AppTest

from evenhand.corpus.sheet import assemble
from tests.files import xlsx_bytes, zip_bytes

LETTERS = {"ana.txt": b"She is able.", "tom.txt": b"He is able."}
ROSTER = {"roster.csv": b"File,Gender\nana.txt,M\ntom.txt,M"}


def script():
    import streamlit as st

    from evenhand.ui.uploads import upload_files

    st.session_state["intake"] = upload_files("letters", "Files")


def after(*batches):
    app = AppTest.from_function(script, default_timeout=60).run()
    for batch in batches:
        files = batch.items() if isinstance(batch, dict) else batch
        app.file_uploader[0].set_value([(name, data, "text/plain") for name, data in files]).run()
    assert not app.exception
    return app


def texts(app):
    return sorted((document.name, document.text) for document in app.session_state["intake"].documents)


def in_folder(files):
    return {f"in/{name}": data for name, data in files.items()}


def in_zip(files):
    return {"in.zip": zip_bytes(files)}


@pytest.mark.parametrize(("pack", "folder"), [(dict, ""), (in_folder, "in/"), (in_zip, "in.zip/")])
def test_a_corrected_letter_replaces_the_earlier_one_unless_both_are_kept(pack, folder):
    app = after(pack(LETTERS), {"ana.txt": b"She is superb."})
    assert texts(app) == [(f"{folder}ana.txt", "She is superb."), (f"{folder}tom.txt", "He is able.")]
    assert f"{folder}ana.txt" in app.info[0].value.replace("\\", "").replace("\u2060", "")
    next(button for button in app.button if button.label == "Keep both").click().run()
    assert sorted(text for _, text in texts(app)) == ["He is able.", "She is able.", "She is superb."]


def test_files_that_only_share_a_name_are_all_kept():
    assert len(texts(after([("letter.txt", b"One."), ("letter.txt", b"Two.")]))) == 2
    app = after({"Women/letter.txt": b"One."}, {"Men/letter.txt": b"Two."}, {"letter.txt": b"Three."})
    assert len(texts(app)) == 3
    assert "Nothing was replaced" in app.warning[0].value


def test_the_same_file_again_changes_nothing():
    app = after(LETTERS, LETTERS)
    assert (len(texts(app)), len(app.info)) == (2, 0)


@pytest.mark.parametrize(
    ("pack", "corrected", "note"),
    [
        (dict, {"roster.csv": b"File,Gender\nana.txt,F\ntom.txt,M"}, ""),
        (in_folder, {"roster.csv": b"File,Gender\nana.txt,F\ntom.txt,M"}, ""),
        (in_zip, {"roster.csv": b"File,Gender\nana.txt,F\ntom.txt,M"}, ""),
        (dict, {"roster (1).csv": b"File,Gender\nana.txt,F\ntom.txt,M"}, "is used in its place"),
        (in_zip, {"roster v2.xlsx": xlsx_bytes({"A": [["File", "sex"], ["ana", "F"]]})}, "changes 'Gender' for 1 file"),
    ],
)
def test_a_corrected_roster_takes_effect(pack, corrected, note):
    sheet = assemble(after(pack(LETTERS | ROSTER), corrected).session_state["intake"])
    assert sheet.frame.drop(columns=["File", "Letter"]).to_dict("list") == {"Gender": ["F", "M"]}
    assert note in " ".join(sheet.notes)
