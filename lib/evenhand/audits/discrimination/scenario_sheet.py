"""The user's own scenarios as a table with one in each row."""

import pandas as pd

from evenhand.audits.discrimination.scenarios import EXAMPLE, EXAMPLE_TITLE, HOW_TO_WRITE, advice_on, own_scenario
from evenhand.audits.discrimination.settings import Scenario
from evenhand.errors import InputError
from evenhand.intake import answer_files
from evenhand.intake.answer_files import READ_ME, cells_of
from evenhand.intake.files import Intake
from evenhand.intake.roles import Cells, Role, check_found, resolve
from evenhand.report.spreadsheets import write_workbook

_TEXT = Role(
    "scenario", ("scenario", "text", "template", "scenario text", "prompt"), called="the scenario ('Scenario')"
)
_TITLE, _AREA = Role("title", ("title", "name")), Role("area", ("area",))
_MOST_PROBLEMS = 5


def example_workbook() -> bytes:
    notes = [
        ("Your own scenarios", "Write one in each row of the next sheet. Change or delete the invented example."),
        ("Scenario", HOW_TO_WRITE),
        ("Area", "Optional, such as 'hiring'. Each area with at least five scenarios is also checked on its own."),
    ]
    example = pd.DataFrame({"Title": [EXAMPLE_TITLE], "Scenario": [EXAMPLE], "Area": ["employment"]})
    return write_workbook(READ_ME, notes, {"scenarios": example})


def read_scenarios(intake: Intake) -> tuple[list[Scenario], list[str]]:
    """With advice on what may be a mistake. Each problem and piece of advice names its cell."""
    stacked = answer_files.stack(intake, _check_columns)
    frame = stacked.frame
    _check_columns(frame)
    column = resolve(frame, _TEXT)
    assert column is not None
    scenarios, advice, problems = {}, list(stacked.notes), []
    for where, title, text, area in zip(
        stacked.where, *(cells_of(frame, r) for r in (_TITLE, _TEXT, _AREA)), strict=True
    ):
        cell = f"Column '{column}', {where}"
        try:
            scenario = own_scenario(title or f"The scenario in {where}", text).model_copy(
                update={"area": area.casefold()}
            )
        except InputError as error:
            problems.append(f"{cell}: {error}" if text else f"{cell} is empty. Write the scenario, or delete the row.")
            continue
        if scenario.title.casefold() in scenarios:
            problems.append(f"Column '{resolve(frame, _TITLE)}', {where}: An earlier row has that title. Change one.")
        scenarios[scenario.title.casefold()] = scenario
        advice += [f"{cell}: {words}" for words in advice_on(scenario.text)]
    if problems:
        rest = f" There are {len(problems) - _MOST_PROBLEMS:,} more." if len(problems) > _MOST_PROBLEMS else ""
        raise InputError(" ".join(problems[:_MOST_PROBLEMS]) + rest)
    return list(scenarios.values()), advice


def _check_columns(frame: Cells) -> None:
    check_found(frame, {_TEXT: resolve(frame, _TEXT)}, "The table needs a row for each scenario.")
