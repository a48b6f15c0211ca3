"""`referee serve`"""

from pathlib import Path
from socket import socket
from typing import Annotated

import typer

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell
from otp_referee.cli.options import Lang, warn

_ABOVE = 443  # 8443, for the usual 8000


def serve(
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")
    ] = 8000,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let the phones of your network join.")
    ] = False,
    address: Annotated[
        str | None,
        typer.Option(metavar="HOST", help="With --lan: the address to show, if ours is wrong."),
    ] = None,
    secure_port: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=65535,
            metavar="N",
            help="With --lan: for HTTPS. 443 above --port if left out.",
        ),
    ] = None,
    lang: Lang = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Repeat a shuffle.")] = None,
) -> None:
    """Play in the browser: one shared screen, and each hand on its owner's phone."""
    try:
        from otp_referee.web import server
        from otp_referee.web.certificate import certificate
        from otp_referee.web.rooms import Rooms
        from otp_referee.web.site import Site, lan_addresses
    except ModuleNotFoundError as error:
        raise RefereeError(tell("web.server.no_extra", module=error.name)) from None

    for option, value in (("--address", address), ("--secure-port", secure_port)):
        if value is not None and not lan:
            raise RefereeError(tell("web.server.lan_only", option=option))
    addresses = lan_addresses(address) if lan else ()
    listening = server.listen(port, lan=lan)
    doors: dict[socket, Path | None] = {listening: None}
    if lan:
        if secure_port is None:
            secure_port = port + _ABOVE if 0 < port <= 65535 - _ABOVE else 0
        secure = server.listen(secure_port, lan=True, option="--secure-port")
        doors[secure], secure_port = certificate(addresses), secure.getsockname()[1]
    site, rooms = Site(listening.getsockname()[1], addresses, secure_port), Rooms(seed)
    for mishap in rooms.resume():
        warn(mishap)
    lines = [tell("web.server.open", url=site.home)]
    if lan:
        lines.append(tell("web.server.phones", url=site.for_players))
        lines.append(tell("web.server.other_screens", url=f"{site.for_players}/#key={site.key}"))
        lines.append(tell("web.server.host", url=f"{site.for_players}/#key={site.host_key}"))
        lines.append(tell("web.server.secure", port=secure_port))
    else:
        lines.append(tell("web.server.loopback"))
    if rooms.open_rooms:
        lines.append(
            tell("web.server.resumed", codes=", ".join(r.setup.code for r in rooms.open_rooms))
        )
    print(*lines, tell("web.server.stop"), sep="\n", flush=True)
    server.run(doors, rooms, site)
