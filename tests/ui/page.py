"""Driving the app without a browser, from its entry script."""

import html
import re

from streamlit.testing.v1 import AppTest

from evenhand.paths import app_root
from evenhand.runs import asking, library

KEY = "sk-test-0123456789"


class Page:
    def __init__(self, name):
        self.app = AppTest.from_file(app_root() / "streamlit_app.py", default_timeout=120).run()
        self.go(name)

    def go(self, name):
        self.app.switch_page(f"pages/{name}.py").run()

    def widget(self, kind, label):
        return next(widget for widget in getattr(self.app, kind) if widget.label.startswith(label))

    def choose(self, kind, label, value):
        self.widget(kind, label).set_value(value).run()

    def click(self, label):
        self.widget("button", label).click().run()

    def use_endpoint(self, server, choose_source=True):
        if choose_source:
            self.choose("segmented_control", "Answers to check", "Test a model")
        self.choose("radio", "Where is the model", "At a provider or server")
        self.choose("selectbox", "Provider", "vLLM")
        self.choose("text_input", "Address", server.url)
        self.choose("text_input", "Model name", "fake")
        self.choose("text_input", "API key", KEY)

    def try_model(self, label="Test connection", key="model"):
        self.click(label)
        self.app.session_state[f"{key}.test"][1].wait(300)
        self.app.run()

    def finish(self):
        """Waits for the newest run."""
        run = library.own_library().list_runs()[0][0]
        asking.job_of(run).wait(600)
        self.app.run()
        return run

    def finish_reading(self):
        """Waits for a model that reads prose or finds names, if the page needs it."""
        for slot, value in list(self.app.session_state.items()):
            if slot.endswith(".job") and isinstance(value, tuple):
                value[1].wait(300)
                self.app.run()

    @property
    def text(self):
        assert not self.app.exception
        parts = [block.proto.body for block in self.app.get("html")]
        kinds = ("header", "subheader", "error", "warning", "success", "markdown")
        shown = [element for kind in kinds for element in getattr(self.app, kind)]
        parts += [element.value.replace("\\", "").replace("\u2060", "") for element in shown]
        return html.unescape(" ".join(parts))

    @property
    def everything_written(self):
        """Also the captions, and each widget's label, hint and choices."""
        assert not self.app.exception
        parts = []
        for element in self.app.main:
            proto = getattr(element, "proto", None)
            for field in ("body", "label", "help", "placeholder", "options", "captions"):
                written = getattr(proto, field, "")
                parts += [written] if isinstance(written, str) else map(str, written)
        text = re.sub(r"<style>.*?</style>|<[^>]+>|:material/\w+:", " ", " ".join(parts), flags=re.DOTALL)
        return html.unescape(text.replace("\\", "").replace("\u2060", ""))


class LettersPage(Page):
    def __init__(self):
        super().__init__("letters")

    def upload(self, files):
        self.choose("segmented_control", "Letters to check", "Upload letters")
        self.choose("file_uploader", "A table", [(name, data, "text/plain") for name, data in files.items()])

    def run(self, button, source):
        self.click(button)
        self.finish_scoring(source)

    def finish_scoring(self, source):
        self.app.session_state[f"letters.{source}.workspace"].job.wait(900)
        self.app.run()
