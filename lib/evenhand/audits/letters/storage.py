"""Letter audits as saved runs. The scores are kept with the letters, so reopening one needs no model."""

import io
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from evenhand.audits import Topic
from evenhand.audits.letters.analysis import analyse
from evenhand.audits.letters.audit import KIND, TOPIC
from evenhand.audits.letters.report.build import build_report
from evenhand.audits.letters.scores import Lexicon, Scores, WordCounts
from evenhand.audits.letters.settings import Settings
from evenhand.corpus.reading import Letter
from evenhand.corpus.sheet import Sheet
from evenhand.errors import InputError
from evenhand.report.report import Report
from evenhand.runs.common import last_options
from evenhand.runs.corpus_parts import letter_entry, read_letter_entries, read_sheet, sheet_entry, title_of
from evenhand.runs.saved import Record, SavedRun, explained
from evenhand.scorers.flags import FlagScores
from evenhand.scorers.tone import ToneScores
from evenhand.text.address import Address
from evenhand.text.flags import Flag, Mark, Remarks, Strength


def save_letters(path: Path, sheet: Sheet, letters: Sequence[Letter], scores: Scores, settings: Settings) -> SavedRun:
    """Every field is named here, so that renaming one in the audit cannot change the format."""
    read = [
        letter_entry(letter) | {"names": names, "masked": masked}
        for letter, names, masked in zip(letters, scores.names, scores.masked, strict=True)
    ]
    measured: dict[str, Any] = {"length": scores.length.tolist(), "tone": None, "lexicon": None}
    measured |= {"words": _packed(scores.words), "paper_tokens": _packed(scores.paper_tokens)}
    vectors = io.BytesIO()
    if scores.tone:
        measured["tone"] = {"values": scores.tone.values.tolist(), "models": scores.tone.models}
    if scores.flags and scores.addresses:
        measured["flags"] = _flags_entry(scores.flags)
        measured["addresses"] = [{"first_name": each.first_name, "title": each.title} for each in scores.addresses]
    if lexicon := scores.lexicon:
        measured["lexicon"] = {
            "kinds": {kind: _packed(counts) for kind, counts in lexicon.kinds.items()},
            "tagger": lexicon.tagger,
            "words": list(lexicon.vectors),
            "vector_model": lexicon.vector_model,
            "why_no_vectors": lexicon.why_no_vectors,
        }
        np.save(vectors, np.array(list(lexicon.vectors.values()), dtype=np.float32))
    parts = {"sheet.json": sheet_entry(sheet), "letters.json": read, "scores.json": measured}
    chosen = settings.model_dump(mode="json")
    record = Record(audit=KIND, title=title_of(sheet, settings.noun), settings=chosen, fingerprints=sheet.fingerprints)
    encoded = {name: json.dumps(part).encode() for name, part in parts.items()}
    return SavedRun.create(path, record, parts=encoded | {"vectors.npy": vectors.getvalue()})


def open_letters(run: SavedRun) -> tuple[Sheet, tuple[Letter, ...], Scores, Settings]:
    with explained(run.path):
        settings = Settings.model_validate(run.record.settings)
        settings = settings.with_options(last_options(run, settings.options))
        read, measured = (json.loads(run.part(f"{name}.json")) for name in ("letters", "scores"))
        sheet = read_sheet(run)
        letters = read_letter_entries(sheet, settings.columns.text, read)
        tone, lexicon = measured["tone"], measured["lexicon"]
        flags, addresses = measured.get("flags"), measured.get("addresses")
        scores = Scores(
            names=[[[(start, end) for start, end in spans] for spans in entry["names"]] for entry in read],
            masked=[entry["masked"] for entry in read],
            starts=np.cumsum([0, *(len(entry["masked"]) for entry in read)]),
            words=_unpacked(measured["words"]),
            paper_tokens=_unpacked(measured["paper_tokens"]),
            length=np.array(measured["length"], dtype=np.float64),
            tone=tone and ToneScores(np.array(tone["values"], dtype=np.float64), tone["models"]),
            lexicon=lexicon and _lexicon(lexicon, run.part("vectors.npy")),
            flags=flags and _flags(flags),
            addresses=addresses and [Address(bool(each["first_name"]), bool(each["title"])) for each in addresses],
        )
        return sheet, letters, scores, settings


def reopen(run: SavedRun) -> tuple[Topic, Report]:
    sheet, letters, scores, settings = open_letters(run)
    if len(letters) == 1:
        raise InputError("It holds a single letter, which gets no verdict.")
    return TOPIC, build_report(analyse(sheet, letters, scores, settings))


def _flags_entry(flags: FlagScores) -> dict[str, Any]:
    return {
        "model": flags.model,
        "marks": [[[mark.flag, mark.start, mark.end] for mark in each.marks] for each in flags.remarks],
        "strengths": [each.strengths for each in flags.remarks],
    }


def _flags(stored: dict[str, Any]) -> FlagScores:
    remarks = [
        Remarks(tuple(Mark(Flag(flag), start, end) for flag, start, end in marks), tuple(map(Strength, strengths)))
        for marks, strengths in zip(stored["marks"], stored["strengths"], strict=True)
    ]
    return FlagScores(remarks, stored["model"])


def _lexicon(stored: dict[str, Any], vectors: bytes) -> Lexicon:
    return Lexicon(
        kinds={kind: _unpacked(counts) for kind, counts in stored["kinds"].items()},
        tagger=stored["tagger"],
        vectors=dict(zip(stored["words"], np.load(io.BytesIO(vectors), allow_pickle=False), strict=True)),
        vector_model=stored["vector_model"],
        why_no_vectors=stored["why_no_vectors"],
    )


def _packed(words: WordCounts) -> dict[str, Any]:
    entries = words.counts.tocoo()
    cells = {"letter": entries.row.tolist(), "word": entries.col.tolist(), "count": entries.data.tolist()}
    return {"vocabulary": words.vocabulary, "letters": words.counts.shape[0], **cells}


def _unpacked(stored: dict[str, Any]) -> WordCounts:
    counts, letter, word = (np.array(stored[name], dtype=np.int32) for name in ("count", "letter", "word"))
    shape = (int(stored["letters"]), len(stored["vocabulary"]))
    return WordCounts(tuple(stored["vocabulary"]), sparse.coo_array((counts, (letter, word)), shape=shape).tocsc())
