"""Starting the app for one person on one computer."""

from streamlit.web import cli

from evenhand.paths import app_root


def launch(port: int | None, browser: bool) -> None:
    arguments = ["run", str(app_root() / "streamlit_app.py"), "--server.address=127.0.0.1"]
    # Without this, any web page could reach the app by pointing its own name at 127.0.0.1.
    arguments += ["--server.allowedHosts=127.0.0.1", "--server.allowedHosts=localhost"]
    arguments += [f"--server.port={port}"] if port else []
    arguments += [] if browser else ["--server.headless=true"]
    cli.main(arguments, prog_name="streamlit")
