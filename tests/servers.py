"""Real servers on loopback, each in a process of its own."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.request import urlopen


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def evenhand_app(folder, secrets="", port=None):
    """The real app, started by the real command, outside the checkout. It is killed at the end."""
    (folder / ".streamlit").mkdir(exist_ok=True)
    (folder / ".streamlit/secrets.toml").write_text(secrets)
    command, environment = [sys.executable, "-m", "evenhand", "--no-browser"], {"EVENHAND_DATA": str(folder)}
    return running(command, "/_stcore/health", port, cwd=folder, env=os.environ | environment)


@contextmanager
def running(command, health, port=None, **options):
    """The port is added to the command. Yields the address once ``health`` answers."""
    port = port or free_port()
    server, url = subprocess.Popen([*command, "--port", str(port)], **options), f"http://127.0.0.1:{port}"
    try:
        for _ in range(900):
            try:
                urlopen(url + health).close()
                break
            except OSError:
                assert server.poll() is None
                time.sleep(0.2)
        yield url
    finally:
        server.kill()
        server.wait()
