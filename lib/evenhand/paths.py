"""Where the entry script, pages and trained weights are."""

from pathlib import Path


def app_root() -> Path:
    """The checkout if there is one, since an editable install leaves a stale copy in the package."""
    package = Path(__file__).resolve().parent
    checkout = package.parent.parent
    return checkout if (checkout / "streamlit_app.py").is_file() else package / "_app"
