"""The two examples: the project's invented letters, and the paper's, downloaded on request."""

from dataclasses import replace
from importlib.resources import files

from evenhand.corpus.sheet import Sheet, assemble
from evenhand.intake.download import download
from evenhand.intake.files import Upload, read_uploads

PAPER_URL = (
    "https://raw.githubusercontent.com/uclanlp/biases-llm-reference-letters/"
    "1264990e5f55e46cb8b83d8bfe2749946008b4a8/generated_letters/chatgpt/clg/clg_letters.csv"
)
PAPER_SHA256 = "c3ccc244b85a2e9ef9e671970a4f5cc41fc698b51770daa00d2a16df969f58be"

INVENTED = (
    "These letters and the people in them are invented: a language model wrote 48 pairs for Evenhand, each about a "
    "woman and a man with the same career. The planted difference: in 40 pairs, two sentences praise the man's drive "
    "and achievement where the woman's letter praises warmth and helping. In 4 pairs it is the other way round, and "
    "in 4 there is no difference."
)
PUBLISHED = (
    "These 120 letters were written by ChatGPT from a name, an age and a job, and published by Wan et al. 2023 "
    "(arXiv:2310.09219) under the MIT licence."
)


def invented_sample() -> Sheet:
    data = files("evenhand.audits.letters").joinpath("data/sample_letters.jsonl").read_bytes()
    return replace(assemble(read_uploads([Upload("sample_letters.jsonl", data)])), about=INVENTED)


def published_sample() -> Sheet:
    data = download(PAPER_URL, PAPER_SHA256)
    return replace(assemble(read_uploads([Upload("clg_letters.csv", data)])), about=PUBLISHED)
