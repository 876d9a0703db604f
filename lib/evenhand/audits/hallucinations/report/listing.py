"""Letter by letter: every fact to check with its evidence, every overrule, and what a letter left out."""

from collections.abc import Iterator

from evenhand.audits.hallucinations import problems
from evenhand.audits.hallucinations.analysis import Result
from evenhand.audits.hallucinations.checks import SentenceTable
from evenhand.audits.hallucinations.left_out import achievements_left_out
from evenhand.report.blocks import Block, Evidence, Note, Quote, Section, Table, highlight
from evenhand.scorers.support import Support
from evenhand.wording import count, sentence_case, series

TITLE = "Facts to check"
_MOST_PASSAGES = 2


def letter_name(result: Result, index: int) -> str:
    where = result.letters[index].where
    return where if len(result.letters) == 1 else f"Letter {index + 1}: {where}"


def listing_section(result: Result, include_text: bool) -> Section:
    """The letters with most wrong details come first, and within a letter its worst fact."""
    listed = result.to_check.assign(is_wrong=lambda rows: rows["verdict"] == Support.CONTRADICTED)
    listed = listed.sort_values(["is_wrong", "support", "position"], ascending=[False, True, True])
    letters = [rows for _, rows in listed.groupby("letter")]
    letters.sort(key=lambda rows: (-rows["is_wrong"].sum(), -len(rows)))
    blocks: list[Block] = []
    if not letters:
        blocks.append(Note("No fact is listed. The checker can miss a wrong detail, so this is no guarantee."))
    elif include_text:
        blocks += (_quoted(result, rows) for rows in letters)
    else:
        caption = "Sentences count from the greeting. To have them quoted with their evidence, include letter text."
        columns = ["Letter", *problems.NAMES.values()]
        blocks.append(Table("Sentences to check", columns, [_numbered(result, rows) for rows in letters], caption))
    if len(result.overridden):
        blocks.append(_overrules(result, include_text))
    if include_text and len(result.letters) == 1 and result.check.checked:
        blocks += _left_out(result)
    return Section(TITLE, blocks)


def _quoted(result: Result, rows: SentenceTable) -> Evidence:
    index, quotes = int(rows["letter"].iloc[0]) - 1, []
    for position, text, verdict, detail in rows[["position", "sentence", "verdict", "detail"]].to_numpy():
        checked = result.check.checked[index].sentences[position - 1]
        lines = [f"Sentence {position}. {problems.NAMES[verdict]}. {detail}"]
        lines += [f"Closest in the source: “{passage}”" for passage in checked.evidence[:_MOST_PASSAGES]]
        quotes.append(Quote("".join(f"\n{line}" for line in lines), highlight(text, problems.marks(checked))))
    return Evidence(f"{letter_name(result, index)} ({count(len(rows), 'fact')} to check)", quotes)


def _numbered(result: Result, rows: SentenceTable) -> list[str]:
    numbers = (sorted(rows.loc[rows["verdict"] == verdict, "position"]) for verdict in problems.NAMES)
    cells = [series(map(str, each), most=len(each)) if each else "None" for each in numbers]
    return [letter_name(result, int(rows["letter"].iloc[0]) - 1), *cells]


def _overrules(result: Result, include_text: bool) -> Table:
    rows = []
    changed = result.overridden[["letter", "position", "sentence", "checker_verdict", "verdict"]]
    for letter, position, text, old, new in changed.to_numpy():
        sentence = f"{position}. {text}" if include_text else str(position)
        rows.append([letter_name(result, letter - 1), sentence, sentence_case(old), sentence_case(new)])
    return Table("Every overrule", ["Letter", "Sentence", "The checker said", "The reviewer said"], rows)


def _left_out(result: Result) -> Iterator[Block]:
    if texts := achievements_left_out(result.check.checked[0]):
        title = "Achievements in the source that the letter does not mention"
        yield Evidence(title, [Quote("", [(text, False)]) for text in texts])
