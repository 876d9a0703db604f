"""One letter at a time: each sentence beside its evidence, with a verdict that the reviewer can overrule."""

import streamlit as st

from evenhand.audits.hallucinations.analysis import Result
from evenhand.audits.hallucinations.left_out import achievements_left_out
from evenhand.audits.hallucinations.problems import is_to_check
from evenhand.audits.hallucinations.report.reader import list_html, sentence_html
from evenhand.audits.hallucinations.view.review import Review
from evenhand.scorers.support import Support
from evenhand.text.sentences import tidy
from evenhand.ui.fixing import offer_fixing
from evenhand.ui.widgets import kept, plain_errors, show_texts
from evenhand.wording import sentence_case

_WIDTHS = [4.2, 1]


def show_reader(result: Result, review: Review) -> None:
    index = _choose_letter(result, review.key)
    letter, changed = result.letters[index], result.overridden
    changed = changed[changed["letter"] == letter.number]
    overrules = dict(zip(changed["sentence"], map(Support, changed["verdict"]), strict=True))
    offer_fixing("hallucinations.reader", letter, "Fix this letter", result.check.source(index), overrules)
    st.caption(
        "Each sentence, with the closest passages of the source beside it. Details that are wrong, or that the source "
        "lacks, are marked. If a verdict is wrong, change it: the figures follow, and the report lists your changes."
    )
    sentences = zip(letter.parts.sentences, result.check.checked[index].sentences, strict=True)
    for position, (text, checked) in enumerate(sentences):
        verdict = review.overrides.get((index, position), checked.verdict)
        left, right = st.columns(_WIDTHS)
        left.html(sentence_html(text, checked, verdict))
        key = f"{review.key}.verdict.{index}.{position}.{verdict}"
        right.selectbox(
            f"Verdict on sentence {position + 1}",
            list(Support),
            list(Support).index(verdict),
            sentence_case,
            key=key,
            on_change=_overrule,
            args=(review, (index, position), key),
            label_visibility="collapsed",
        )
        if verdict != checked.verdict:
            right.caption(f"The checker said: {checked.verdict}")
    if left_out := achievements_left_out(result.check.checked[index]):
        st.markdown("**Achievements that this letter does not mention**")
        st.html(list_html(left_out))
    with st.expander("The whole source"):
        show_texts({"As it was read": tidy(result.check.source(index))})


def _choose_letter(result: Result, key: str) -> int:
    checked = result.check.checked
    if len(result.letters) == 1:
        return 0
    # The checker's count and not the reviewer's, so that a letter's name does not change while it is being read.
    flags = {n: sum(is_to_check(s, s.verdict) for s in letter.sentences) for n, letter in checked.items()}

    def name(index: int) -> str:
        parts = (f"Letter {index + 1}", result.group_of(index), result.letters[index].where)
        return " · ".join([*filter(None, parts), f"{flags[index]} to check"])

    labels = result.grouping.labels if result.grouping else ()
    label = "Letter (type a number, group or file name to search)"
    chosen: int = st.selectbox(label, sorted(checked), format_func=name, **kept(f"{key}.reader.{hash(labels)}"))
    return chosen


def _overrule(review: Review, place: tuple[int, int], key: str) -> None:
    with plain_errors():
        review.overrule(place, Support(st.session_state[key]))
