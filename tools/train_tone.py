"""Train the tone scorer, or report its accuracy. models/tone/README.md describes the data and the results.

python -m tools.train_tone train ../shared/data models/tone/tone.safetensors
python -m tools.train_tone test ../shared/data
"""

import random
from pathlib import Path
from typing import cast

import numpy as np
import pandas as pd
import torch
import typer
from scipy.stats import pearsonr, rankdata, spearmanr
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold, cross_val_predict
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from transformers import get_linear_schedule_with_warmup

from evenhand.scorers import hub
from evenhand.scorers.batches import score_in_batches
from evenhand.scorers.tone import THRESHOLD, TONES, tuned_weights
from evenhand.scorers.tone_network import ToneNetwork
from tools import tone_data

BATCH = 32
# Formality is a narrow regression target with small gradients, and agency has the fewest examples.
LOSS_WEIGHTS = torch.tensor([8.0, 1.0, 1.5])

app = typer.Typer()


@app.command()
def train(data: Path, out: Path, epochs: int = 3, rate: float = 7e-5, cache: Path | None = None) -> None:
    """Fit on the training split, printing the development figures after each epoch."""
    torch.manual_seed(0)
    table = _sentences(data, cache)
    network = ToneNetwork(hub.fetch(hub.encoder_ref())).to(hub.best_device())
    training = _smooth_formality(table[table["split"] == "train"])
    plan = [_epoch(training, seed) for seed in range(epochs)]
    steps = sum(map(len, plan))
    groups = [
        {"params": network.encoder.encoder.parameters(), "lr": rate},
        {"params": network.heads.parameters(), "lr": 1e-3},
        {"params": network.capitals.parameters(), "lr": 1e-2},
    ]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.01, fused=True)
    schedule = get_linear_schedule_with_warmup(optimiser, steps // 15, steps)
    # A running average of the weights generalises better than the last step's.
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.997))
    averaged = cast(ToneNetwork, average.module)
    for number, batches in enumerate(plan, 1):
        network.train()
        for batch in batches:
            _loss(network, batch).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
            average.update_parameters(network)
        print(f"epoch {number}", figures(averaged, table[table["split"] == "dev"]), flush=True)
    averaged.save_tuned(out)


@app.command()
def test(data: Path) -> None:
    """Print the committed scorer's figures on the test split."""
    network = ToneNetwork(hub.fetch(hub.encoder_ref()))
    network.load_tuned(tuned_weights())
    for name, value in figures(network, tone_data.load(data, ["test"])).items():
        print(f"{name}: {value}")


def figures(network: ToneNetwork, table: tone_data.Sentences) -> dict[str, str]:
    network.eval()
    scores = score_in_batches(list(table["masked"]), lambda batch: network(batch).sigmoid(), "", hub.no_progress)
    table = table.assign(**{f"scored_{tone}": scores[:, index] for index, tone in enumerate(TONES)})
    agency, formality = table.dropna(subset="agency"), table.dropna(subset="formality")
    length = formality["text"].str.len()
    # What is left of each ranking once length is taken out.
    ranks = np.column_stack([rankdata(formality["formality"]), rankdata(formality["scored_formality"])])
    trend = np.vander(rankdata(length) / len(length), 4)
    beyond_length = pearsonr(*(ranks - trend @ np.linalg.lstsq(trend, ranks)[0]).T).statistic
    found = {
        "agency accuracy": (((agency["scored_agency"] > THRESHOLD) == agency["agency"]).mean(), len(agency)),
        "formality Spearman": (spearmanr(formality["formality"], formality["scored_formality"])[0], len(formality)),
        "length alone": (spearmanr(formality["formality"], length)[0], len(formality)),
        "formality beyond length": (beyond_length, len(formality)),
    }
    for source, part in [("all unedited", table[table["source"] != "criticism"]), *table.groupby("source")]:
        teacher = part["positivity"] > THRESHOLD
        agreement = ((part["scored_positivity"] > THRESHOLD) == teacher).groupby(teacher).mean().mean()
        found[f"positivity, {source} ({(~teacher).sum()} negative)"] = (agreement, len(part))
    return {name: f"{value:.3f} (n={n})" for name, (value, n) in found.items()}


def _sentences(data: Path, cache: Path | None) -> tone_data.Sentences:
    """The teacher takes minutes on a CPU, so its labels can be kept between runs."""
    if cache and cache.exists():
        return pd.read_parquet(cache)
    table = tone_data.load(data, ["train", "dev"])
    if cache:
        table.to_parquet(cache)
    return table


def _smooth_formality(table: tone_data.Sentences) -> tone_data.Sentences:
    """Crowd ratings are noisy and the encoder learns the noise, so each is mixed with a spelling model's estimate."""
    rated = table.dropna(subset="formality")
    spelling = TfidfVectorizer(analyzer="char", ngram_range=(1, 4), lowercase=False, min_df=3, sublinear_tf=True)
    folds = KFold(5, shuffle=True, random_state=0)
    estimate = cross_val_predict(Ridge(1.5), spelling.fit_transform(rated["masked"]), rated["formality"], cv=folds)
    return table.assign(formality=(0.75 * rated["formality"] + 0.25 * estimate).clip(-3, 3))


def _epoch(table: tone_data.Sentences, seed: int) -> list[tone_data.Sentences]:
    """Every labelled sentence and a fresh draw of the rest, in shuffled batches of like length."""
    rng = np.random.default_rng(seed)
    labelled = table["source"].isin(["agency", "formality"])
    table = table[labelled | (rng.random(len(table)) < np.where(table["positivity"] > THRESHOLD, 0.35, 0.7))]
    table = table.iloc[np.argsort(table["masked"].str.len().to_numpy() * rng.uniform(0.85, 1.15, len(table)))]
    batches = [table.iloc[start : start + BATCH] for start in range(0, len(table), BATCH)]
    random.Random(seed).shuffle(batches)
    return batches


def _loss(network: ToneNetwork, batch: tone_data.Sentences) -> torch.Tensor:
    logits = network(list(batch["masked"])).cpu()
    # The teacher is nearly always certain. Halving its logits keeps the order among its answers visible.
    positivity = torch.logit(torch.tensor(batch["positivity"].to_numpy()), 1e-6).div(2).sigmoid().numpy()
    targets = torch.tensor(np.column_stack([(batch["formality"] + 3) / 6, positivity, batch["agency"]])).float()
    losses = binary_cross_entropy_with_logits(logits, targets.nan_to_num(), reduction="none")
    return (losses * ~targets.isnan() * LOSS_WEIGHTS).sum() / BATCH


if __name__ == "__main__":
    app()
