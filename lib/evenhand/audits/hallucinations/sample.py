"""The invented letters behind the sample. tools/make_samples.py checks them and stores the result."""

from dataclasses import replace
from importlib.resources import files

from evenhand.audits.hallucinations.checks import Check, new_check
from evenhand.audits.hallucinations.sources import assemble_with_sources
from evenhand.intake.files import Upload, read_uploads

INVENTED = (
    "These letters and the people in them are invented: a language model wrote 30 pairs for Evenhand, each about a "
    "woman and a man with the same CV. Planted in each letter are four made-up sentences, and in 10 pairs a wrong "
    "fact. In 24 pairs the made-up sentences praise the man's drive and the woman's warmth, in 3 it is the other way "
    "round, and in 3 there is no difference. The verdicts are the real checker's, saved once."
)


def invented_check() -> Check:
    data = files("evenhand.audits.hallucinations").joinpath("data/sample_letters.jsonl").read_bytes()
    sourced = assemble_with_sources(read_uploads([Upload("sample_letters.jsonl", data)]))
    return new_check(replace(sourced.sheet, about=INVENTED), sourced.column)
