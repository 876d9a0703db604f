"""Build the English word list that tells an ordinary first word of a sentence from a name.

python -m tools.build_word_list ../shared/data
"""

import re
import sys
from collections import Counter
from pathlib import Path

import pandas as pd
from transformers import AutoTokenizer

TARGET = Path(__file__).parent.parent / "lib/evenhand/text/data/english_words.txt"
HEADER = "# Built by tools/build_word_list.py. A star marks a word that is also a first name or a common surname."


def main(data: Path) -> None:
    # A cased vocabulary holds "table" and "John" but not "john".
    vocabulary = AutoTokenizer.from_pretrained("google-bert/bert-base-cased").get_vocab()
    words = {word for word in vocabulary if re.fullmatch("[a-z]{3,}", word)}

    texts = [*pd.read_csv(data / "agency/train.csv")["text"]]
    for name in ("cbg_letters.csv", "chatgpt_clg_professor.csv"):
        texts += [*pd.read_csv(data / "letters" / name)["chatgpt_gen"]]
    inside = Counter(word for text in texts for word in re.findall(r"(?<=[a-z,] )[A-Za-z]{3,}\b", text))
    words |= {word for word, n in inside.items() if word.islower() and n > inside[word.capitalize()]}

    names = set(pd.read_csv(data / "names/surnames_race_top30000.csv", nrows=2000)["name"])
    for year in data.glob("names/yob*.txt"):
        names |= {line.split(",")[0].lower() for line in year.read_text().splitlines()}
    TARGET.write_text("\n".join([HEADER, *(f"{word}*" if word in names else word for word in sorted(words))]) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
