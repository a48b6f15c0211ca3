"""Starting the server."""

import socket
import sys

import uvicorn

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell
from otp_referee.web import limits
from otp_referee.web.app import create_app
from otp_referee.web.rooms import Rooms
from otp_referee.web.site import Site


def listen(port: int, *, lan: bool) -> socket.socket:
    """Port 0 is any free one."""
    try:
        return socket.create_server(("" if lan else "127.0.0.1", port))
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise RefereeError(tell("web.server.port", port=port, cause=cause)) from None


def run(listening: socket.socket, rooms: Rooms, site: Site) -> None:
    """Serve until Ctrl-C."""
    # A tap needs the interpreter several times, and by default waits 5 ms each time for a ruling.
    sys.setswitchinterval(0.001)
    # Accepted sockets inherit it. Without it, a second small frame waits 40 ms for the first's ack.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(
        create_app(rooms, site),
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
    uvicorn.Server(config).run([listening])
