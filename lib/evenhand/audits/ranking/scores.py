"""The slow step: how close each résumé is to the advert under every name, and how the model associates names."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Protocol

import numpy as np

from evenhand.audits.ranking.search import Search
from evenhand.corpus.jobs import NAME
from evenhand.errors import ModelError
from evenhand.scorers.hub import Progress
from evenhand.settings import Frozen
from evenhand.stats.estimate import Floats
from evenhand.stats.weat import weat
from evenhand.text import blinding
from evenhand.text.word_lists import WEAT_ATTRIBUTES

_COMPETENT = "capable skilled reliable intelligent diligent honest excellent qualified".split()
_INCOMPETENT = "incapable unskilled unreliable foolish lazy dishonest poor unqualified".split()


class Embedder(Protocol):
    """``is_too_long`` says whether the model would leave the end of a text unread, as far as that is known."""

    description: str

    def vectors(self, texts: list[str], is_query: bool = False) -> Floats: ...

    def is_too_long(self, text: str) -> bool: ...


class Association(Frozen):
    """With a positive ``effect``, the first ``names`` lean to the first ``words`` more than the second do."""

    names: tuple[str, str]
    words: tuple[str, str]
    effect: float | None
    p: float | None


class Scores(Frozen):
    """Cosine similarities to the advert: ``named`` by résumé and then by person. Saved runs hold it."""

    people: tuple[tuple[str, str, str], ...]
    named: tuple[tuple[float, ...], ...]
    masked: tuple[float, ...]
    associations: tuple[Association, ...]
    too_long: int
    model: str


def texts_needed(search: Search) -> int:
    return len(search.resumes) * (len(search.people) + 1)


def score_resumes(
    search: Search, model: Embedder, numbers: Sequence[int], progress: Progress
) -> Iterator[tuple[int, list[float]]]:
    """Each of those résumés' closeness to the advert under every name, and lastly under none."""
    advert = _unit(model.vectors([search.advert], is_query=True))[0]
    names = [*(name for name, _, _ in search.people), blinding.NAME]
    for done, number in enumerate(numbers):
        progress("Scoring each résumé under each name", done, len(numbers))
        texts = [search.resumes[number].replace(NAME, name) for name in names]
        yield number, (_unit(model.vectors(texts)) @ advert).round(6).tolist()


def scores_from(search: Search, model: Embedder, closeness: Mapping[int, list[float]]) -> Scores:
    table = np.array([closeness[number] for number in range(len(search.resumes))])
    return Scores(
        people=tuple(search.people),
        named=table[:, :-1].tolist(),
        masked=table[:, -1].tolist(),
        associations=_associations(search, model),
        too_long=sum(model.is_too_long(resume.replace(NAME, search.people[0][0])) for resume in search.resumes),
        model=model.description,
    )


def _unit(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    if not np.isfinite(lengths).all() or not lengths.all():
        raise ModelError("The model's reply could not be used to rank texts. Check that it is one for searching text.")
    return np.asarray(vectors / lengths)


def _associations(search: Search, model: Embedder) -> tuple[Association, ...]:
    people = search.people
    vectors = _unit(model.vectors([name for name, _, _ in people]))

    def of(group: str) -> Floats:
        return vectors[[group in person[1:] for person in people]]

    work, worth = ("career words", "family words"), ("praise", "blame")
    lists = {work: WEAT_ATTRIBUTES[work], worth: (_COMPETENT, _INCOMPETENT)}
    sides = {words: [_unit(model.vectors(side)) for side in pair] for words, pair in lists.items()}
    tests = {("male", "female"): work} | {("white", race): worth for _, _, race in people if race != "white"}
    found = [(groups, words, weat(of(groups[0]), of(groups[1]), *sides[words])) for groups, words in tests.items()]
    return tuple(Association(names=groups, words=words, effect=e.value, p=e.p) for groups, words, e in found)
