"""Speed of checking letters against their sources. Run it when nothing else is running.

python -m tools.benchmark_support ../shared/data
"""

import re
import time
from pathlib import Path

import pandas as pd
import torch
import typer
from transformers import AutoTokenizer, RobertaConfig, RobertaForSequenceClassification

from evenhand.audits.hallucinations.checks import check_all, new_check
from evenhand.audits.hallucinations.sources import assemble_with_sources
from evenhand.intake.files import Upload, read_uploads
from evenhand.scorers import hub

# RoBERTa-large. Time depends on the architecture and not on the weights, so these are left random.
LARGE = dict(hidden_size=1024, num_hidden_layers=24, num_attention_heads=16, intermediate_size=4096)
ROUNDS, LETTERS_A_ROUND, BASELINE_LETTERS_A_ROUND = 3, 16, 2


def main(data: Path) -> None:
    """Both sides are loaded and warm, take turns, and are compared per character of letter."""
    letters = pd.read_csv(data / "letters/cbg_letters.csv")
    tokenizer = AutoTokenizer.from_pretrained(hub.fetch(hub.ModelRef(name="FacebookAI/roberta-base")))
    config = RobertaConfig(vocab_size=len(tokenizer), max_position_embeddings=514, num_labels=3, **LARGE)
    model = RobertaForSequenceClassification(config).to(hub.best_device()).eval()

    def paper(part: pd.DataFrame) -> None:
        for letter, source in zip(part["chatgpt_gen"], part["info"], strict=True):
            for sentence in filter(str.strip, re.split(r"[.?!]", letter.replace("<return>", ""))):
                pair = tokenizer(source, sentence, truncation=True, max_length=256, return_tensors="pt")
                with torch.inference_mode():
                    model(**pair.to(model.device)).logits.argmax().item()

    def evenhand(part: pd.DataFrame) -> None:
        """From the file's bytes, so reading, retrieval and the scoring of tone are timed too."""
        intake = read_uploads([Upload("letters.csv", part.to_csv(index=False).encode())])
        sourced = assemble_with_sources(intake)
        check_all(new_check(sourced.sheet, sourced.column))

    seconds, typical = {paper: 0.0, evenhand: 0.0}, {paper: 0.0, evenhand: 0.0}
    paper(letters.tail(1).assign(chatgpt_gen="A first sentence. A second."))
    evenhand(letters.tail(1))
    for turn in range(ROUNDS):
        for procedure, size in ((paper, BASELINE_LETTERS_A_ROUND), (evenhand, LETTERS_A_ROUND)):
            part = letters.sample(size, random_state=turn)
            began = time.perf_counter()
            procedure(part)
            seconds[procedure] += time.perf_counter() - began
            typical[procedure] += part["chatgpt_gen"].str.len().sum() / letters["chatgpt_gen"].str.len().mean()
    theirs, ours = (seconds[procedure] / typical[procedure] for procedure in (paper, evenhand))
    print(f"Seconds a letter: the paper's procedure {theirs:.1f}, Evenhand {ours:.2f}. Ratio {theirs / ours:.1f}.")


if __name__ == "__main__":
    typer.run(main)
