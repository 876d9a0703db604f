"""Real servers on loopback, each in a process of its own."""

import socket
import subprocess
import time
from contextlib import contextmanager
from urllib.request import urlopen


@contextmanager
def running(command, health, **options):
    """The port is added to the command. Yields the address once ``health`` answers."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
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
