"""``evenhand download-models``."""

from typing import Annotated

import typer


def download_models(
    more: Annotated[list[str] | None, typer.Argument(metavar="[MODEL]...", help="Other Hugging Face models.")] = None,
) -> None:
    """Download the models that the audits use (1.2 GB), for a computer that will be offline."""
    from evenhand.commands.progress import show_progress
    from evenhand.scorers import hub

    built_in = [hub.ModelRef(**hub.manifest()[role]) for role in ("encoder", "entailment", "names", "demonstration")]
    for model in (*built_in, *(hub.ModelRef(name=name) for name in more or ())):
        folder = hub.fetch(model, show_progress)
        show_progress("", 0, 0)
        print(f"{hub.describe(model, folder)}: {folder}")
    print("The audits now need no network. To prepare another computer, copy the Hugging Face cache folder to it.")
