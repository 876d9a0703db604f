"""Options that subcommands share. A parameter whose type is one of these dataclasses stands for its fields."""

from dataclasses import dataclass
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


Several = list[str] | None
OnlyPrompts = Annotated[bool, typer.Option("--prompts", help="Only write the prompts, to fill in by hand.")]
AskMore = Annotated[bool, typer.Option("--ask-more", help="Add the next size's cases to an unsettled run in --out.")]
Seed = Annotated[int | None, option("N", "For whatever is drawn at random. [default: 0]")]
Sheets = Annotated[Several, option("NAME", "Read only this sheet. Repeatable.")]


@dataclass(frozen=True)
class Destination:
    out: Annotated[Path, option("DIR", "Where to write the report and tables.")]
    formats: Annotated[str, option("LIST", "Also write pdf, xlsx or pdf,xlsx.", "--format")] = ""
    title: Annotated[str, option("TEXT", "The report's title.")] = ""
    organisation: Annotated[str, option("TEXT", "Whose report it is.")] = ""
    prepared_by: Annotated[str, option("TEXT", "Who prepared it.")] = ""


@dataclass(frozen=True)
class ModelOptions:
    model: Annotated[str | None, option("NAME", "A Hugging Face name or folder, or the endpoint's name for it.")] = None
    base_url: Annotated[str | None, option("URL", "An OpenAI-compatible endpoint.")] = None
    api_key_env: Annotated[str | None, option("NAME", "The environment variable that holds the endpoint's key.")] = None
    concurrency: Annotated[int, option("N", "Requests at once.", min=1, max=256)] = 8
    max_requests: Annotated[int | None, option("N", "Stop after this many requests, retries included.", min=1)] = None
    timeout: Annotated[float, option("SECONDS", "The most that one request may take.", min=0.1, max=3600)] = 120
    reasoning_effort: Annotated[str, option("LEVEL", "How much a reasoning model may think, such as low.")] = ""
    price: Annotated[str | None, option("IN,OUT", "Prices for a million tokens, for the forecast.")] = None
    forecast: Annotated[bool, typer.Option("--forecast", help="Test the model, print the forecast and stop.")] = False


@dataclass(frozen=True)
class CorpusOptions:
    text: Annotated[str | None, column("The letters.")] = None
    group: Annotated[Several, column("The groups. Repeat it for intersections.")] = None
    reference: Annotated[str | None, option("VALUE", "The group to compare with.")] = None
    pair: Annotated[str | None, column("Joins letters into matched pairs; 'none' turns pairing off.")] = None
    adjust: Annotated[str | None, column("Compare only letters with the same value, such as job.")] = None
    person: Annotated[str | None, column("Marks letters about one person, who then counts once; or 'none'.")] = None
    writer: Annotated[str | None, column("Who wrote each; compares within writers where it can. Or 'none'.")] = None
    rating: Annotated[str | None, column("Compare only at the same rating; or 'none'.")] = None
    pronouns: Annotated[bool, typer.Option("--gender-from-pronouns", help="Group by each letter's pronouns.")] = False
    include_text: Annotated[bool, typer.Option("--include-text", help="Quote the letters in the reports.")] = False
