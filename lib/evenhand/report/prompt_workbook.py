"""The workbook of prompts that a user fills in by hand."""

import pandas as pd

from evenhand.intake.answer_files import READ_ME
from evenhand.report.spreadsheets import write_workbook

HOW_TO_FILL = (
    "Paste each prompt into a new, empty conversation with the tool, and paste its whole reply into the column "
    "'answer'. Go from the top down and change no other column. You can stop at any point; blank answers are left out."
)


def prompt_workbook(prompts: pd.DataFrame) -> bytes:
    notes = [("Prompts from Evenhand", "They are on the next sheet."), ("What to do", HOW_TO_FILL)]
    return write_workbook(READ_ME, notes, {"prompts": prompts})
