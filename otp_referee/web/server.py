"""Starting the server."""

import asyncio
import socket
import sys
from collections.abc import Mapping
from pathlib import Path

import uvicorn
from fastapi import FastAPI

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell
from otp_referee.web import limits
from otp_referee.web.app import create_app
from otp_referee.web.rooms import Rooms
from otp_referee.web.site import Site


def listen(port: int, *, lan: bool, option: str = "--port") -> socket.socket:
    """Port 0 is any free one. `option` is the one that chooses another."""
    try:
        listening = socket.create_server(("" if lan else "127.0.0.1", port))
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise RefereeError(tell("web.server.port", port=port, cause=cause, option=option)) from None
    # Accepted sockets inherit it. Without it, a second small frame waits 40 ms for the first's ack.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


def run(doors: Mapping[socket.socket, Path | None], rooms: Rooms, site: Site) -> None:
    """Serve until Ctrl-C. A socket that is given a certificate speaks HTTPS."""
    # A tap needs the interpreter several times, and by default waits 5 ms each time for a ruling.
    sys.setswitchinterval(0.001)
    app = create_app(rooms, site)

    async def serve() -> None:
        servers = {door: uvicorn.Server(_config(app, doors[door])) for door in doors}
        await asyncio.gather(*(server.serve([door]) for door, server in servers.items()))

    asyncio.run(serve())


def _config(app: FastAPI, certificate: Path | None) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        ssl_certfile=certificate,
        lifespan="off",
        log_level="error",
        # Whether a request comes from this computer must not rest on what it says.
        proxy_headers=False,
        server_header=False,
        limit_concurrency=limits.MOST_CONNECTIONS,
        ws_max_size=limits.MESSAGE_BYTES,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=2,
    )
