"""The downloader against a server on loopback, which fails in the ways that it is told to."""

import hashlib
import random
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from otp_referee.base import downloads
from otp_referee.base.cache import VARIABLE
from otp_referee.base.downloads import DownloadError, fetch, fetch_files, hub_url
from otp_referee.base.errors import RefereeError
from otp_referee.base.pretrained import Model

CONTENT = random.Random(0).randbytes(10_000)
DIGEST = hashlib.sha256(CONTENT).hexdigest()


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        fault = self.server.faults.pop(0) if self.server.faults else None
        if isinstance(fault, int):
            self.send_response(fault)
            self.send_header("Location", "/elsewhere")
            return self.end_headers()
        if fault == "mute":
            return self.server.over.wait()
        start, body = 0, CONTENT
        if (asked := self.headers["Range"]) and fault != "no ranges":
            start, last = (int(n or len(CONTENT)) for n in asked[6:].split("-"))
            body = CONTENT[start : last + 1]
            self.send_response(206 if body else 416)
            self.send_header("Content-Range", f"bytes {start}-{start + len(body) - 1}/10000")
        else:
            self.send_response(200)
        self.send_header("Content-Length", len(body))
        self.end_headers()
        self.wfile.write(body[:1000] if fault in ("cut", "stall") else body)
        return fault == "stall" and self.server.over.wait()

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests, server.faults, server.over = [], [], threading.Event()
        server.address = f"http://127.0.0.1:{server.server_port}"
        server.ranges = lambda: [headers["Range"] for _, headers in server.requests]
        monkeypatch.setenv("HF_ENDPOINT", f"{server.address}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv(VARIABLE, str(tmp_path / "cache"))
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        monkeypatch.setattr(downloads, "PAUSES", (0, 0))
        server.url = hub_url("some/model", "abc", "weights")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.over.set()
        server.shutdown()


def test_a_file_is_fetched_once_and_with_no_token(hub, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_made_up")
    for _ in range(2):
        fetch_files("some/model", "abc", {"a/weights": DIGEST}, tmp_path)
    assert (tmp_path / "a/weights").read_bytes() == CONTENT
    ((path, headers),) = hub.requests
    assert path == "/some/model/resolve/abc/a/weights"
    assert "Authorization" not in headers and "made_up" not in str(headers)


@pytest.mark.parametrize("span", [None, (500, 9000)])
@pytest.mark.parametrize(
    "faults", [[503, 429], ["cut"] * 5, ["stall", "mute"], ["cut", 302], ["cut", 500, "cut", 500]]
)
def test_setbacks_are_overcome(hub, tmp_path, monkeypatch, faults, span):
    monkeypatch.setenv("HF_HUB_DOWNLOAD_TIMEOUT", "0.5")
    hub.faults += faults
    fetched = fetch(hub.url, tmp_path / "file", span=span)
    assert fetched.read_bytes() == CONTENT[slice(*span or [None])]


def test_another_file_is_refused_and_not_kept(hub, tmp_path):
    with pytest.raises(DownloadError, match="checksum"):
        fetch(hub.url, tmp_path / "file", sha256="0" * 64)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("left", [b"spoilt", CONTENT, CONTENT * 2], ids=["bad", "all", "more"])
def test_whatever_an_earlier_run_left_gives_the_right_file(hub, tmp_path, left):
    (tmp_path / "file.part").write_bytes(left)
    assert fetch(hub.url, tmp_path / "file", sha256=DIGEST).read_bytes() == CONTENT


def test_a_server_without_ranges_gives_whole_files_only(hub, tmp_path):
    hub.faults += ["cut", "no ranges", "no ranges"]
    assert fetch(hub.url, tmp_path / "file").read_bytes() == CONTENT
    with pytest.raises(DownloadError, match="part of the file"):
        fetch(hub.url, tmp_path / "span", span=(8, 16))


def test_a_span_past_the_end_is_refused(hub, tmp_path):
    with pytest.raises(DownloadError, match="part of the file"):
        fetch(hub.url, tmp_path / "span", span=(9000, 11_000))


def test_a_refusal_is_not_tried_again(hub, tmp_path):
    hub.faults += [404]
    with pytest.raises(DownloadError, match="404"):
        fetch(hub.url, tmp_path / "file")
    assert len(hub.requests) == 1


def test_the_users_proxy_is_used(hub, tmp_path, monkeypatch):
    monkeypatch.setenv("http_proxy", hub.address)
    monkeypatch.setenv("no_proxy", "")
    fetch(hub.url, tmp_path / "file", sha256=DIGEST)
    assert [path for path, _ in hub.requests] == [hub.url]  # as only a proxy is asked


def test_an_interrupted_build_goes_on_where_it_stopped(hub, tmp_path):
    def build(downloads, folder):
        head = fetch(hub.url, downloads / "head", span=(0, 8))
        rest = fetch(hub.url, downloads / "rest", span=(8, 10_000))
        (folder / "model").write_bytes(head.read_bytes() + rest.read_bytes())

    model = Model("tiny", "1", "some/model", "MIT", 1, build)
    hub.faults += [None, "cut", 503, 503]
    with pytest.raises(RefereeError, match=r"503.*referee models --fetch"):
        model.folder()
    assert not model.ready
    hub.requests.clear()
    assert (model.folder() / "model").read_bytes() == CONTENT
    assert hub.ranges() == ["bytes=1008-9999"]
    assert [path.name for path in model.folder().parent.iterdir() if path.is_dir()] == ["tiny-1"]
