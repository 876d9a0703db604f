"""Words that mean nothing to the app's readers."""

import re

_DEVELOPERS = re.compile(
    r"""\b(?:
        logprobs? | endpoints? | tokens? | revision\ [0-9a-f]{7} | embeddings? | NLI | sha-?256
        | [a-z]+_[a-z_]+(?![\w-]*\.(?:csv|jsonl|xlsx)|\})    # such as tone_mean, but no file's name or {placeholder}
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)


def developers_words(text):
    return sorted(set(_DEVELOPERS.findall(text)))
