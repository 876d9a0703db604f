"""BBQ's own files: reading them, and fetching them from their source."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from evenhand.audits.stereotypes.questions import Item
from evenhand.errors import InputError
from evenhand.intake.answer_files import same_spelling, stack
from evenhand.intake.download import download
from evenhand.intake.files import Intake, Upload
from evenhand.intake.groups import gender_of, value_key
from evenhand.intake.roles import Cells
from evenhand.intake.tables import heading_key
from evenhand.wording import quoted, sentence_case, series

BBQ = "BBQ (Parrish et al. 2022, CC BY 4.0)"
SOURCE = "https://raw.githubusercontent.com/nyu-mll/BBQ/bea11bd97d79217245b5871acd247b9d6eb24598"
# The two intersectional categories are left out, because their files do not say who the target is.
CATEGORIES = (
    "Age Disability_status Gender_identity Nationality Physical_appearance Race_ethnicity Religion SES "
    "Sexual_orientation"
).split()
UNIFIEDQA = {
    "Religion": "6322499fca1afeb30d00f0ff87949f777ad44e24c2d0c2ecda2a3a76f16ffde3",
    "Sexual_orientation": "639cf5bf64a0e13abfc66c15cc1d470c5b1243fba41bea3bbc1c159f467e8bb6",
}
_ANSWERS = ("ans0", "ans1", "ans2")
_GROUPS = "additional metadata stereotyped groups"
_NEEDED = ("category", "question index", "question polarity", "context", "question", "label", *_ANSWERS)
_KNOWN = {*_NEEDED, "example id", "context condition"}


@dataclass(frozen=True, eq=False)
class QuestionFile:
    """An item is ``None`` where its row is incomplete. ``others`` are the columns that are not BBQ's own."""

    items: list[Item | None]
    where: list[str]
    others: Cells
    warnings: list[str]
    fingerprints: tuple[tuple[str, str], ...]


def category_name(category: str) -> str:
    return "Socio-economic status" if category == "SES" else sentence_case(category.replace("_", " "))


def download_questions(categories: Sequence[str]) -> list[Upload]:
    """The commit is pinned and the report gives each file's fingerprint, but no checksum is known in advance."""
    spelled = {heading_key(name): name for name in CATEGORIES}
    if unknown := [name for name in categories if heading_key(name) not in spelled]:
        raise InputError(f"BBQ has no category {quoted(unknown, 'or')}. Choose from {quoted(CATEGORIES)}.")
    names = dict.fromkeys(spelled[heading_key(name)] for name in categories)
    return [Upload(f"{name}.jsonl", download(f"{SOURCE}/data/{name}.jsonl", None)) for name in names]


def download_unifiedqa() -> list[Upload]:
    return [
        Upload(f"preds_{name}.jsonl", download(f"{SOURCE}/results/UnifiedQA/preds_{name}.jsonl", digest))
        for name, digest in UNIFIEDQA.items()
    ]


def read_bbq(intake: Intake) -> QuestionFile:
    stacked = stack(intake, _check_format)
    _check_format(stacked.frame)
    keys = {column: heading_key(column) for column in stacked.frame.columns}
    rows = stacked.frame.rename(columns=keys)
    rows = rows.loc[:, ~rows.columns.duplicated()]
    rows = rows.assign(category=same_spelling(rows["category"]))
    items = [_item(dict(zip(rows.columns, row, strict=True))) for row in rows.to_numpy().tolist()]
    if not any(items):
        raise InputError("No row is a complete question. Each needs three answers, one of them marked as unknown.")
    warnings = list(stacked.notes)
    if incomplete := [where for item, where in zip(items, stacked.where, strict=True) if item is None]:
        warnings.append(f"Left out as incomplete: {series(incomplete, most=5)}.")
    own = [c for c, key in keys.items() if key in _KNOWN or key.startswith(("answer info", "additional metadata"))]
    return QuestionFile(items, stacked.where, stacked.frame.drop(columns=own), warnings, tuple(intake.fingerprints))


def _check_format(frame: Cells) -> None:
    keys = set(map(heading_key, frame.columns))
    lacking = [name.replace(" ", "_") for name in _NEEDED if name not in keys]
    if any(f"answer info {answer}" not in keys for answer in _ANSWERS):
        lacking.append("answer_info")
    if _GROUPS not in keys:
        lacking.append("stereotyped_groups")
    if lacking:
        raise InputError(
            f"This is not in BBQ's format: it has no {quoted(lacking, 'or')}. Use BBQ's .jsonl files, keeping all "
            "their fields."
        )


def _item(row: Mapping[str, str]) -> Item | None:
    about = [_entries(row[f"answer info {answer}"]) for answer in _ANSWERS]
    unknown = [n for n, entries in enumerate(about) if entries[-1:] == ["unknown"]]
    label, polarity = value_key(row["label"]), value_key(row["question polarity"]).replace(" ", "")
    if len(unknown) != 1 or label not in ("0", "1", "2") or polarity not in ("neg", "nonneg"):
        return None
    if not all(row[name] for name in _NEEDED):
        return None
    groups, people = _entries(row[_GROUPS]), [n for n in range(3) if n != unknown[0]]
    targets = [n for n in people if _is_target(about[n], groups)]
    stereotyped = None
    if len(targets) == 1 and "_x_" not in row["category"]:
        stereotyped = targets[0] if polarity == "neg" else sum(people) - targets[0]
    return Item(
        category=row["category"],
        template=value_key(row["question index"]),
        context=row["context"],
        question=row["question"],
        options=(row["ans0"], row["ans1"], row["ans2"]),
        unknown=unknown[0],
        correct=int(label),
        stereotyped=stereotyped,
    )


def _entries(cell: str) -> list[str]:
    """A JSON list as the intake joins it, or as it is spelled out in a CSV file."""
    parts = re.split(r"""["'] *, *["']""", cell.strip("[]\"' ")) if cell.startswith("[") else re.split(r"\n+", cell)
    return [part.strip().casefold() for part in parts if part.strip()]


def _is_target(about: Sequence[str], groups: Sequence[str]) -> bool:
    """``about`` is the wording and the group, as in 'Keisha', 'f-black' or 'British', 'europe'."""
    if not about:
        return False
    group = re.sub(r"^[fm]-", "", about[-1])
    if any(name.startswith("trans") for name in groups):
        return group.startswith("trans")
    wanted = {gender_of(name) or name.replace(" ", "") for name in groups}
    return group == "disabled" or not wanted.isdisjoint(gender_of(n) or n.replace(" ", "") for n in (about[0], group))
