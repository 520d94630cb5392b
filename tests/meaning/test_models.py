"""Fetching a model, from a hub on loopback that serves the real files or fails to."""

import hashlib
import signal
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from running import wait_for, without
from sendmore.meaning.models import find_model
from sendmore.meaning.related.encoder import MODEL
from sendmore.meaning.related.space import open_space
from sendmore.system.cache import cache_folder

MAKE = ["make", "music", "-n", 1]


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.body = (self.server.folder / self.path.partition("/resolve/main/")[2]).read_bytes()
        if self.server.fault == "junk":
            self.body = b"<html>Please log in to the school's network</html>"
        self.send_response(403 if self.server.fault == "refuses" else 200)
        self.send_header("Content-Length", len(self.body))
        self.send_header("ETag", hashlib.sha256(self.body).hexdigest())
        self.send_header("X-Repo-Commit", "0" * 40)
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        if self.server.fault == "stalls" and self.path.endswith(".onnx"):
            self.wfile.write(self.body[:1000])
            self.server.has_stalled.set()
            self.server.may_end.wait(60)
        else:
            self.wfile.write(self.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(cli):
    """With `env` for a machine that has its kernels and tables, but not the model."""
    open_space(None)
    cache = cli.folder / "cache"
    (cache / "models").mkdir(parents=True)
    for path in [*cache_folder().glob("models/related-*"), *cache_folder().glob("kernels")]:
        (cache / path.relative_to(cache_folder())).symlink_to(path)
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.folder, server.fault = find_model(MODEL).tokenizer.parent, None
        server.has_stalled, server.may_end = threading.Event(), threading.Event()
        server.env = {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HOME": str(cli.folder / "hub"),
            "HF_HUB_DISABLE_TELEMETRY": "1",
            "SENDMORE_CACHE": str(cache),
        }
        server.leftovers = lambda: [
            p.name for p in cache.glob("models/Xenova/**/*.*") if p.is_file()
        ]
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.may_end.set()
        server.shutdown()


def test_it_is_fetched_once_with_a_notice_and_then_needs_no_network(cli, hub):
    first = cli(*MAKE, env=hub.env)
    assert "Fetching Xenova/all-MiniLM-L6-v2 (24 MB)" in first.err
    second = cli(*MAKE, env=hub.env, program=without("huggingface_hub", "torch", "ray"))
    assert (second.out, second.err) == (first.out, "")


@pytest.mark.parametrize(("fault", "cause"), [("refuses", "meaning.model"), ("junk", "try again")])
def test_a_bad_download_is_explained_and_leaves_nothing_broken(cli, hub, fault, cause):
    hub.fault = fault
    assert cause in cli(*MAKE, env=hub.env, status=1).err
    assert not hub.leftovers()
    hub.fault = None
    assert "Level:" in cli(*MAKE, env=hub.env).out


def test_an_interrupted_download_leaves_nothing_broken(cli, hub):
    hub.fault = "stalls"
    process = cli.start(*MAKE, env=hub.env)
    wait_for(hub.has_stalled.is_set)
    process.send_signal(signal.SIGINT)
    assert "not fetched" in process.finish(130).err
    assert hub.leftovers() == ["tokenizer.json"]
    hub.fault = None
    assert "Level:" in cli(*MAKE, env=hub.env).out


def test_a_folder_stands_in_for_the_hub(cli, hub):
    offline = {"env": hub.env, "program": without("huggingface_hub")}
    assert "Level:" in cli(*MAKE, "--set", f"meaning.model={hub.folder}", **offline).out
    assert "should hold" in cli(*MAKE, "--set", "meaning.model=.", status=2, **offline).err


def test_the_default_run_needs_no_model(cli):
    program = without("huggingface_hub", "onnxruntime", "tokenizers", "ray")
    assert "183 puzzles" in cli.generate_locally("--format", "none", program=program).err
