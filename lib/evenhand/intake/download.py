"""Fetching a published data set from its source."""

import hashlib
from http.client import HTTPException
from urllib.parse import urlsplit
from urllib.request import urlopen

from evenhand.errors import InputError
from evenhand.intake import limits


def download(url: str, sha256: str | None) -> bytes:
    host = urlsplit(url).hostname
    try:
        with urlopen(url, timeout=30) as response:
            data: bytes = response.read(limits.FILE_BYTES + 1)
    except (OSError, HTTPException) as error:
        raise InputError(
            f"The file could not be downloaded from {host}. Check the internet connection and try again, "
            "or use the invented sample, which is built in."
        ) from error
    limits.check_file_size(len(data))
    if sha256 and hashlib.sha256(data).hexdigest() != sha256:
        raise InputError(
            f"The file from {host} is not the published one, so it was not used. "
            "A proxy or sign-in page may be in the way; try another network."
        )
    return data
