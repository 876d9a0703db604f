"""A real OpenID Connect provider on loopback: the npm package oidc-provider, set up by provider.mjs."""

import json
import secrets
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.servers import running

INSTALLED = Path(sys.prefix) / "oidc"
METADATA = "/.well-known/openid-configuration"


@contextmanager
def oidc_provider(redirect_uri, folder):
    """Yields the provider's part of the ``[auth]`` secrets. Its settings and its log are written to ``folder``."""
    node = shutil.which("node")
    if node is None or not (INSTALLED / "node_modules" / "oidc-provider").is_dir():
        pytest.skip(f"needs Node.js on PATH and `npm install --prefix {INSTALLED} oidc-provider@8.8.1`")
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    client = {"client_id": "evenhand", "client_secret": secrets.token_hex(24)}
    settings = {"installed": str(INSTALLED), "client": client | {"redirect_uris": [redirect_uri]}}
    (folder / "settings.json").write_text(json.dumps(settings), encoding="utf-8")
    command = [node, Path(__file__).with_suffix(".mjs")]
    with (
        (folder / "provider.log").open("wb") as log,
        running(command, METADATA, cwd=folder, stdout=log, stderr=log) as url,
    ):
        yield client | {"server_metadata_url": url + METADATA}


def sign_in(page, email):
    """Signs in on a page that was sent to the provider, and returns once the browser has left the provider."""
    page.wait_for_url("**/interaction/*")
    provider = page.url.partition("interaction/")[0]
    page.get_by_label("Email").fill(email)
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url(lambda url: not url.startswith(provider))
