"""The only code that uses the network. It sends no token, and survives a poor connection."""

import hashlib
import os
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell
from otp_referee.base.text import Span

PAUSES = (1, 2, 4, 8, 16, 30)  # seconds before each new try; any progress starts the list again
_TIMEOUT = 30  # seconds without a byte
_LONGEST_PAUSE = 120
_BLOCK = 1 << 20


class DownloadError(RefereeError):
    """A file could not be had. What came of it is kept for the next try."""


class _Setback(DownloadError):
    """A failure that may pass. `pause` is what the server asked for."""

    def __init__(self, cause: str, *, pause: int = 0, offline: bool = False) -> None:
        super().__init__(cause)
        self.pause, self.offline = min(pause, _LONGEST_PAUSE), offline


def hub_url(repo: str, revision: str, name: str) -> str:
    """The address of a file in one commit of a Hugging Face repository, or of its mirror."""
    hub = os.environ.get("HF_ENDPOINT") or "https://huggingface.co"
    return f"{hub.rstrip('/')}/{repo}/resolve/{revision}/{quote(name)}"


def fetch_files(repo: str, revision: str, digests: Mapping[str, str | None], folder: Path) -> None:
    """Fetch files of a Hugging Face repository, each named with its SHA-256."""
    for name, sha256 in digests.items():
        fetch(hub_url(repo, revision, name), folder / name, sha256=sha256)


def fetch(
    url: str, destination: Path, *, sha256: str | None = None, span: Span | None = None
) -> Path:
    """Download a file, or its bytes `[start:stop]`, unless `destination` is already there.

    The address must always give the same bytes, since a download goes on where the last one
    stopped. `sha256` is that of the bytes fetched.
    """
    if destination.exists():
        return destination
    if os.environ.get("HF_HUB_OFFLINE", "").lower() in ("1", "on", "yes", "true"):
        raise DownloadError(tell("models.download.forbidden"))
    destination.parent.mkdir(parents=True, exist_ok=True)
    part = destination.with_name(f"{destination.name}.part")
    part.touch()
    resumed = part.stat().st_size > 0
    _persist(url, part, span)
    if sha256 and _digest(part) != sha256:
        part.unlink()
        if resumed:  # the fault may lie in what a power cut left
            return fetch(url, destination, sha256=sha256, span=span)
        raise DownloadError(tell("models.download.digest", name=destination.name))
    return part.replace(destination)


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _persist(url: str, part: Path, span: Span | None) -> None:
    first = furthest = part.stat().st_size
    pauses = iter(PAUSES)
    while True:
        try:
            return _extend(url, part, span)
        except _Setback as setback:
            if (size := part.stat().st_size) > furthest:
                furthest, pauses = size, iter(PAUSES)
            pause = next(pauses, None)
            # Someone who was never online is told at once.
            if pause is None or (setback.offline and furthest == first):
                raise
            time.sleep(max(pause, setback.pause))


def _extend(url: str, part: Path, span: Span | None) -> None:
    """One request, for what `part` still lacks."""
    start, stop = span or (0, None)
    start += part.stat().st_size
    if start == stop:
        return
    asked = f"{start}-{'' if stop is None else stop - 1}"
    with _request(url, {"Range": f"bytes={asked}"} if start or span else {}) as answer:
        going_on = answer.status == 206
        given = answer.headers.get("Content-Range", "").removeprefix("bytes ")
        if span and not (going_on and given.startswith(f"{asked}/")):
            raise DownloadError(tell("models.download.no_range", host=urlsplit(url).hostname))
        if answer.status == 416 or (going_on and not given.startswith(asked)):
            part.write_bytes(b"")
            raise _Setback(tell("models.download.cut"))
        with part.open("ab" if going_on else "wb") as file:
            file.writelines(_blocks(answer))
            if span and file.tell() < span[1] - span[0]:
                raise _Setback(tell("models.download.cut"))
            file.flush()
            os.fsync(file.fileno())


def _request(url: str, headers: dict[str, str]) -> Any:
    import ssl
    from http.client import HTTPException
    from urllib import error, request

    import truststore

    # Python's own store of certificates is empty on macOS, and lacks a school's or a firm's.
    secure = request.HTTPSHandler(context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
    timeout = float(os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT") or _TIMEOUT)
    asking = request.Request(url, headers={"User-Agent": "otp-referee", **headers})
    host = urlsplit(url).hostname
    try:
        return request.build_opener(secure).open(asking, timeout=timeout)
    except error.HTTPError as refusal:
        if refusal.code == 416:  # nothing lies past what we have
            return refusal
        refusal.close()
        cause = f"{host}: HTTP {refusal.code} {refusal.reason}"
        if refusal.code < 500 and refusal.code not in (408, 429):
            raise DownloadError(cause) from None
        wait = refusal.headers.get("Retry-After", "")
        raise _Setback(cause, pause=int(wait) if wait.isdecimal() else 0) from None
    except error.URLError as failure:
        passing = isinstance(failure.reason, TimeoutError | ConnectionResetError | ssl.SSLEOFError)
        raise _Setback(f"{host}: {failure.reason}", offline=not passing) from None
    except (OSError, HTTPException) as failure:
        raise _Setback(f"{host}: {failure}") from None


def _blocks(answer: Any) -> Iterator[bytes]:
    from http.client import HTTPException

    try:
        while block := answer.read1(_BLOCK):
            yield block
    except (OSError, HTTPException) as failure:
        raise _Setback(tell("models.download.cut")) from failure
    if answer.length:  # bytes that were promised and never came
        raise _Setback(tell("models.download.cut"))
