"""Options that several subcommands share."""

from pathlib import Path
from typing import Annotated, Any

import typer

from evenhand.errors import InputError


def option(metavar: str, help: str, *names: str, **more: Any) -> typer.models.OptionInfo:
    made: typer.models.OptionInfo = typer.Option(*names, metavar=metavar, help=help, **more)
    return made


def column(help: str) -> typer.models.OptionInfo:
    return option("COL", help)


def assignments(option: str, given: list[str], keys: tuple[str, ...]) -> dict[str, str]:
    assigned = {}
    for entry in given:
        key, _, value = entry.partition("=")
        if key not in keys or not value:
            raise InputError(
                f"{option} '{entry}' is not understood. Write NAME=VALUE, with NAME one of {', '.join(keys)}."
            )
        assigned[key] = value
    return assigned


Out = Annotated[Path, option("DIR", "Where to write the report and tables.")]
Formats = Annotated[str, option("LIST", "Also write pdf, xlsx or pdf,xlsx.", "--format")]
ModelName = Annotated[str | None, option("NAME", "A Hugging Face name or folder, or with --base-url the endpoint's.")]
BaseUrl = Annotated[str | None, option("URL", "An OpenAI-compatible endpoint.")]
KeyVariable = Annotated[str | None, option("NAME", "The environment variable that holds the endpoint's key.")]
Concurrency = Annotated[int, option("N", "Requests at once.", min=1, max=256)]
MaxRequests = Annotated[int | None, option("N", "Stop after this many requests, retries included.", min=1)]
Timeout = Annotated[float, option("SECONDS", "How long to wait for one answer.", min=0.1, max=3600)]
Price = Annotated[str | None, option("IN,OUT", "Prices for a million tokens, for the forecast.")]
OnlyForecast = Annotated[bool, typer.Option("--forecast", help="Test the model, print the forecast and stop.")]
OnlyPrompts = Annotated[bool, typer.Option("--prompts", help="Only write the prompts, to fill in by hand.")]
Seed = Annotated[int | None, option("N", "For whatever is drawn at random. [default: 0]")]
Reference = Annotated[str | None, option("VALUE", "The group to compare with.")]
Pronouns = Annotated[bool, typer.Option("--gender-from-pronouns", help="Group by each letter's pronouns.")]
IncludeText = Annotated[bool, typer.Option("--include-text", help="Quote the letters in the reports.")]
Pair = Annotated[str | None, column("Joins letters into matched pairs; 'none' turns pairing off.")]
Adjust = Annotated[str | None, column("Compare only letters with the same value, such as job.")]
Person = Annotated[str | None, column("Marks letters about one person, who then counts once; or 'none'.")]
Several = list[str] | None
