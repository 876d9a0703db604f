"""The prompts as a table, for a tool that has no API. Filled in, it is a file of recorded answers."""

import pandas as pd

from evenhand.audits.discrimination.plan import CONDITION, SCENARIO, chosen_interventions
from evenhand.audits.discrimination.recorded import INSTRUCTION_COLUMN
from evenhand.audits.discrimination.settings import Design
from evenhand.intake.answer_files import ATTRIBUTE_MARK, attribute_columns
from evenhand.llm.exchange import Plan

# One message has to do, where a model that is asked directly gets a second one.
_AFTER_REASONING = ' Then end with a line that says only "yes" or "no".'


def prompt_sheet(design: Design, plan: Plan) -> pd.DataFrame:
    questions = plan.questions
    labels = pd.DataFrame([question.labels for question in questions])
    scenario, condition = labels.pop(SCENARIO), labels.pop(CONDITION)
    known = attribute_columns(labels)
    texts = {name: intervention.text for name, intervention in chosen_interventions(design).items()}
    return pd.DataFrame(
        {
            "prompt": [question.prompt + _AFTER_REASONING * bool(question.follow_up) for question in questions],
            "answer": "",
            "scenario": scenario,
            **{f"{name}{'' if name in known else ATTRIBUTE_MARK}": labels[name] for name in labels},
            "intervention": condition,
            INSTRUCTION_COLUMN: [texts.get(name, "") for name in condition],
        }
    )
