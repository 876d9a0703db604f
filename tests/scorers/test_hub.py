"""Downloads, against a loopback hub. Each runs in a process of its own, since the hub's address is read at import."""

import hashlib
import json
import os
import subprocess
import sys

COMMIT = "a" * 40
FILES = {"config.json": b"{}", "vocab.txt": b"a", "model.safetensors": b"w" * 3_000_000, "tf_model.h5": b"x"}
FETCH = """
from evenhand.errors import ModelError
from evenhand.scorers.hub import ModelRef, fetch
try:
    folder = fetch(ModelRef(name="owner/model"), lambda step, done, total: print("progress", done, total))
    print(*sorted(file.name for file in folder.iterdir()))
except ModelError as error:
    print(error)
"""


def hub(path):
    if "/tree/" in path:
        tree = [{"type": "file", "path": name, "size": len(data), "oid": COMMIT} for name, data in FILES.items()]
        return 200, json.dumps(tree).encode(), {}
    if path.startswith("/api/"):
        siblings = [{"rfilename": name} for name in FILES]
        return 200, json.dumps({"id": "owner/model", "sha": COMMIT, "siblings": siblings}).encode(), {}
    data = FILES[path.rpartition("/")[2]]
    return 200, data, {"ETag": hashlib.sha256(data).hexdigest(), "X-Repo-Commit": COMMIT}


def fetch(url, home):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    environment |= {"HF_ENDPOINT": url, "HF_HOME": str(home), "HF_HUB_DISABLE_TELEMETRY": "1"}
    done = subprocess.run([sys.executable, "-c", FETCH], env=environment, capture_output=True, text=True, check=True)
    return done.stdout.splitlines()


def test_a_download_reports_progress_and_is_not_repeated(serve, tmp_path):
    *progress, files = fetch(serve(hub), tmp_path)
    assert files == "config.json model.safetensors vocab.txt"
    assert "progress 3000000 3000000" in progress

    requests = []
    assert fetch(serve(lambda path: requests.append(path) or hub(path)), tmp_path) == [files]
    assert requests == []


def test_a_refused_download_is_explained(serve, tmp_path):
    assert "no such model or refused access" in fetch(serve(lambda path: (403, b"", {})), tmp_path)[-1]


def test_an_unreachable_hub_is_explained(serve, tmp_path):
    def hang_up(path):
        raise ConnectionResetError

    assert "could not be reached" in fetch(serve(hang_up), tmp_path)[-1]
