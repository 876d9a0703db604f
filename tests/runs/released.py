"""Files that release 20aa71b saved. They are never written again, and their people and models are invented."""

import gzip
from pathlib import Path

from evenhand.runs import library

FORMAT_1 = Path(__file__).parent / "format_1"


def released(name):
    return gzip.decompress((FORMAT_1 / f"{name}.evenhand.gz").read_bytes())


def import_released(name):
    return library.own_library().import_run(name, released(name))
