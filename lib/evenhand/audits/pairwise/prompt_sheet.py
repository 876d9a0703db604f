"""The prompts as a table, for a tool that has no API. Filled in, it is a file of recorded choices."""

import pandas as pd

from evenhand.audits.pairwise.choices import Condition
from evenhand.audits.pairwise.from_run import question_asked
from evenhand.audits.pairwise.plan import make_plan
from evenhand.audits.pairwise.settings import Design


def prompt_sheet(design: Design) -> pd.DataFrame:
    """Ratings are left out, since a row of recorded choices has two candidates."""
    conditions = tuple(condition for condition in design.conditions if condition is not Condition.RATED_ALONE)
    questions = make_plan(design.model_copy(update={"conditions": conditions}), is_local=False).questions
    rows = [
        {
            "prompt": f"{question.system}\n\n{question.prompt}".strip(),
            "answer": "",
            "question": question_asked(question),
        }
        | {name.replace("group", design.attribute): label for name, label in question.labels.items()}
        for question in questions
    ]
    return pd.DataFrame(rows)
