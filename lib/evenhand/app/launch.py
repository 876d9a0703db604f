"""Starting the app."""

from streamlit.web import cli

from evenhand.paths import app_root


def launch(address: str | None, port: int | None, browser: bool) -> None:
    """Without an ``address``, it is for one person on this computer."""
    arguments = ["run", str(app_root() / "streamlit_app.py"), f"--server.address={address or '127.0.0.1'}"]
    if address is None:
        # Without this, any web page could reach the app by pointing its own name at 127.0.0.1.
        arguments += ["--server.allowedHosts=127.0.0.1", "--server.allowedHosts=localhost"]
        # Seconds for which a closed lid does not cost the uploads. A server forgets them after two minutes.
        arguments += ["--server.disconnectedSessionTTL=3600"]
    arguments += [f"--server.port={port}"] if port else []
    arguments += [] if browser and address is None else ["--server.headless=true"]
    cli.main(arguments, prog_name="streamlit")
