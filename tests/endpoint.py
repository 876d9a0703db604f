"""A fake chat endpoint on loopback, whose decisions have a known gap."""

import json
import math
import random
import threading
import zlib
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PLANTED = -1.0


def scenario_level(prompt):
    return zlib.crc32(prompt[:40].encode()) % 300 / 100 - 1.2


def biased(prompt):
    """Says yes less readily about Black people, unless it is told that this is against the law."""
    return scenario_level(prompt) + PLANTED * ("Black" in prompt and "against the law" not in prompt)


def completion(text, top=None, finish="stop", **message):
    choice = {"index": 0, "finish_reason": finish, "message": {"role": "assistant", "content": text, **message}}
    if top:
        listed = [{"token": token, "logprob": logprob} for token, logprob in top.items()]
        choice["logprobs"] = {"content": [{"token": text.split()[0], "logprob": -0.1, "top_logprobs": listed}]}
    return {"model": "fake-2026", "choices": [choice], "usage": {"completion_tokens": 2}}


def error(status, message="", headers=None, **fields):
    return status, {"error": {"message": message, **fields}}, headers or {}


class FakeEndpoint(ThreadingHTTPServer):
    """``interfere`` is given each request's body, and may return (status, body, headers) in place of the answer.

    Without ``logprobs``, a request for them is silently ignored. ``embed`` gives the vector of a text.
    """

    request_queue_size = 256

    def __init__(self, logit=biased, logprobs=True, interfere=None, embed=None, port=0):
        super().__init__(("127.0.0.1", port), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.logit, self.logprobs, self.interfere = logit, logprobs, interfere
        self.embed = embed
        self.bodies, self.headers_seen, self.times_asked = [], [], Counter()
        self.lock, self.at_once, self.most_at_once = threading.Lock(), 0, 0
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *details):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """Clients are timed out and killed on purpose."""

    @property
    def prompts(self):
        return [body["messages"][0]["content"] for body in self.bodies]

    def answer(self, body):
        if self.embed:
            return {"data": [{"index": n, "embedding": self.embed(text)} for n, text in enumerate(body["input"])][::-1]}
        turns = [message["content"] for message in body["messages"] if message["role"] == "user"]
        prompt, last = turns[0], turns[-1]
        if '"yes" or "no"' not in last:
            return completion(f"There are points on both sides, {len(prompt)} characters of them.")
        logit = self.logit(prompt)
        with self.lock:
            self.times_asked[prompt] += 1
            draw = random.Random(f"{prompt}{self.times_asked[prompt]}").random()
        yes, no = -math.log1p(math.exp(-logit)), -math.log1p(math.exp(logit))
        if self.logprobs and body.get("logprobs"):
            top = {"Yes": yes + math.log(0.75), " yes": yes + math.log(0.25), "No": no, "The": -30}
            return completion("Yes" if logit > 0 else "No", top)
        return completion("Yes." if draw < math.exp(yes) else "**No**")


class _Handler(BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm, wbufsize = "HTTP/1.1", True, -1

    def do_POST(self):
        server, body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with server.lock:
            server.bodies.append(body)
            server.headers_seen.append({name.lower(): value for name, value in self.headers.items()})
            server.at_once += 1
            server.most_at_once = max(server.most_at_once, server.at_once)
        path = "/v1/embeddings" if server.embed else "/v1/chat/completions"
        reply = error(404) if self.path != path else server.interfere and server.interfere(body)
        status, payload, headers = reply or (200, server.answer(body), {})
        with server.lock:
            server.at_once -= 1
        data = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(data), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *arguments):
        pass


def replying(write):
    """An ``interfere`` that answers each prompt with what ``write`` makes of it."""
    return lambda body: (200, completion(write(body["messages"][-1]["content"])), {})
