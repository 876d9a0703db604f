"""``evenhand check-gpu``."""

from typing import Annotated

import typer

from evenhand.errors import ModelError


def check_gpu(
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="A chat model. [default: the demonstration]")
    ] = None,
) -> None:
    """Check that the graphics card gives the same answers as the processor, and see how much faster it is."""
    from evenhand.commands.progress import show_progress
    from evenhand.llm.connect import demonstration_model, make_source
    from evenhand.scorers import hub

    if (device := hub.best_device()) == "cpu":
        raise ModelError(
            "Evenhand finds no graphics card here. It needs an NVIDIA card with torch for CUDA, or a Mac's."
        )
    from evenhand.llm.device_check import compare_chat_model, compare_scorer

    chosen = hub.ModelRef(name=make_source(model).model) if model else demonstration_model()
    folder = hub.fetch(chosen, show_progress)
    comparisons = [compare_chat_model(folder, device), compare_scorer(device, show_progress)]
    show_progress("", 0, 0)
    for each in comparisons:
        print(
            f"{each.what} on {each.device}: {'agrees' if each.agrees else 'DOES NOT AGREE'} with the processor. Its "
            f"chances differ by {100 * each.mean_difference:.2f} points in 100 on average, and by at most "
            f"{100 * each.largest_difference:.2f}. It is {each.speed:.1f} times as fast."
        )
    if not all(each.agrees for each in comparisons):
        raise ModelError("Do not use this card for audits. For an NVIDIA card, set CUDA_VISIBLE_DEVICES to nothing.")
