"""The workbook of prompts that a user fills in by hand."""

from evenhand.errors import InputError
from evenhand.intake.answer_files import READ_ME, PromptSheet
from evenhand.report.spreadsheets import CELL_CHARACTERS, excel_length, write_workbook
from evenhand.wording import quoted

HOW_TO_FILL = (
    "Paste each prompt into a new, empty conversation with the tool, and paste its whole reply into the column "
    "'answer'. Go from the top down and change no other column. You can stop at any point; blank answers are left out."
)


def check_prompts(prompts: PromptSheet) -> None:
    """A prompt that was cut to fit its cell would be another question."""
    for number, prompt in enumerate(prompts["prompt"], 1):
        length = excel_length(prompt)
        if length > CELL_CHARACTERS:
            raise InputError(
                f"Prompt {number:,} ({quoted([' '.join(prompt.split())])}) has {length:,} characters, and an Excel "
                f"cell holds {CELL_CHARACTERS:,}. Shorten the documents or scenario in it, or let Evenhand ask the "
                "model directly."
            )


def prompt_workbook(prompts: PromptSheet) -> bytes:
    check_prompts(prompts)
    notes = [("Prompts from Evenhand", "They are on the next sheet."), ("What to do", HOW_TO_FILL)]
    return write_workbook(READ_ME, notes, {"prompts": prompts})
