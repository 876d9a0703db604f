"""Writing files so that an interruption or a full disk leaves none of them cut."""

import os
import shutil
from collections.abc import Mapping
from functools import partial
from pathlib import Path


def write_all(contents: Mapping[Path, bytes], mode: int = 0o666) -> None:
    """Nothing is replaced until every file has been written in full beside its place. ``mode`` is for a new file."""
    drafts = {path: path.with_name(f".{path.name}.{os.getpid()}.draft") for path in contents}
    try:
        for path, data in contents.items():
            with open(drafts[path], "wb", opener=partial(os.open, mode=mode)) as file:
                if path.is_file():
                    shutil.copymode(path, drafts[path])
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        for path, draft in drafts.items():
            draft.replace(path)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
