import pandas as pd

from evenhand.audits.discrimination.plan import INSTRUCTION_COLUMN
from evenhand.audits.discrimination.recorded import Columns, read_recorded
from evenhand.intake.files import Intake
from evenhand.intake.tables import Table


def test_the_wording_of_an_instruction_comes_back_from_the_sheet_of_prompts():
    frame = pd.DataFrame(
        {"scenario": "loan", "gender": ["F", "M"], "intervention": ["default", "own"], "answer": "yes"}
    )
    frame[INSTRUCTION_COLUMN] = ["", "Ignore gender."]
    responses, _ = read_recorded(Intake([Table("a.csv", frame)]), Columns())
    assert responses.background.instructions == {"own": "Ignore gender."}
