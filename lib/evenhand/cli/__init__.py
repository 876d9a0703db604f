"""The ``evenhand`` command. Alone it opens the app; its subcommands repeat an audit without a browser."""

import io
import sys
from typing import Annotated

import typer

from evenhand import __version__, catalogue
from evenhand.cli.check_gpu import check_gpu
from evenhand.cli.download_models import download_models
from evenhand.cli.subcommands import as_subcommand
from evenhand.errors import EvenhandError
from evenhand.review.command import again, review

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for audit in catalogue.AUDITS.values():
    if audit.command:
        app.command()(as_subcommand(audit.command.load()))
app.command()(as_subcommand(review))
app.command()(as_subcommand(again))
app.command()(download_models)
app.command()(check_gpu)


@app.callback(invoke_without_command=True)
def _open_app(
    context: typer.Context,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="The app's port. [default: 8501]")] = None,
    address: Annotated[str | None, typer.Option(metavar="IP", help="Listen here, as a shared server or demo.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the app in a browser.")] = True,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Check letters, decisions and AI models for unequal treatment. Alone, it opens the app on this computer."""
    if version:
        print(f"evenhand {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from evenhand.app.launch import launch

        launch(address, port, browser)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a Windows pipe cannot print every name
    try:
        app(prog_name="evenhand")
    except EvenhandError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
