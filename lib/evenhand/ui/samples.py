"""Offering a page's samples."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

import streamlit as st

T = TypeVar("T")


@dataclass(frozen=True)
class Sample(Generic[T]):
    """``about`` is Markdown."""

    about: str
    open: Callable[[], T]
    label: str = "Open the sample"


def offer_samples(audit: str, *samples: Sample[T]) -> tuple[str, T] | None:
    """The one that was last opened in this visit, after a key for its widgets."""
    for number, (sample, place) in enumerate(zip(samples, st.columns(len(samples), border=True), strict=True)):
        place.write(sample.about)
        if place.button(sample.label, type="secondary" if number else "primary"):
            with st.spinner("Opening the sample"):
                st.session_state[f"{audit}.sample"] = (f"sample.{number}", sample.open())
    opened: tuple[str, T] | None = st.session_state.get(f"{audit}.sample")
    return opened
