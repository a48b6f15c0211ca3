"""The door: every request is checked for Host, Origin and pace, and every answer is locked down."""

import re
from functools import lru_cache

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from otp_referee.base.languages import LANGUAGES, tell, told_in, user_language
from otp_referee.web import limits
from otp_referee.web.refusals import refusal
from otp_referee.web.site import Site

# Older Safaris do not count the page's own socket as 'self'.
_POLICY = (
    "default-src 'self'; connect-src 'self' {socket} {secure}; object-src 'none'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app = app
        self._site = site
        self._pace_of = lru_cache(1024)(lambda peer: limits.Pace(*limits.KNOCKS))
        self._sockets = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)

        async def send_locked(message: Message) -> None:
            if message["type"] == "http.response.start":
                host = "localhost" if refused else headers["host"]
                socket = f"{'wss' if _is_secure(scope) else 'ws'}://{host}"
                policy = _POLICY.format(socket=socket, secure=self._site.secure_origin(host))
                for name, value in (_HEADERS | {"Content-Security-Policy": policy}).items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        refused = self._refusal(scope, headers)
        with told_in(_language(headers)):
            if scope["type"] != "websocket":
                app = (
                    refusal(scope, refused[0], tell(f"web.error.{refused[1]}"))
                    if refused
                    else self._app
                )
                await app(scope, receive, send_locked)
            # Uvicorn's own limit counts sockets, but turns none away.
            elif refused or self._sockets >= limits.MOST_CONNECTIONS:
                await send({"type": "websocket.close"})
            else:
                self._sockets += 1
                try:
                    await self._app(scope, receive, send)
                finally:
                    self._sockets -= 1

    def _refusal(self, scope: Scope, headers: Headers) -> tuple[int, str] | None:
        host = headers.get("host", "")
        if not self._site.answers_to(host):
            return 403, "host"
        # Only browsers send an Origin, and only they can be tricked by another site's page.
        own = f"{'https' if _is_secure(scope) else 'http'}://{host}"
        if headers.get("origin", own).lower() != own.lower():
            return 403, "origin"
        if scope["path"].startswith("/api/") and not self._pace_of(scope["client"][0]).allows():
            return 429, "too_fast"
        return None


def _is_secure(scope: Scope) -> bool:
    return scope["scheme"] in ("https", "wss")


def _language(headers: Headers) -> str:
    """The first that the browser asks for, of those that the referee speaks."""
    asked = re.findall(r"(?:^|,) *([a-z]{2})\b", headers.get("accept-language", "").lower())
    return next((lang for lang in asked if lang in LANGUAGES), user_language())
