"""The door: every request is checked for Host, Origin and pace, and every answer is locked down."""

from functools import lru_cache

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from otp_referee.base.languages import tell
from otp_referee.web import limits
from otp_referee.web.site import Site

# Older Safaris do not count the page's own socket as 'self'.
_POLICY = (
    "default-src 'self'; connect-src 'self' ws://{host}; object-src 'none'; base-uri 'none'; "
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

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)

        async def send_locked(message: Message) -> None:
            if message["type"] == "http.response.start":
                policy = {"Content-Security-Policy": _POLICY.format(host=headers["host"])}
                for name, value in (_HEADERS | policy).items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        if not (refusal := self._refusal(scope, headers)):
            await self._app(scope, receive, send_locked)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            status, key = refusal
            await JSONResponse({"message": tell(f"web.error.{key}")}, status)(scope, receive, send)

    def _refusal(self, scope: Scope, headers: Headers) -> tuple[int, str] | None:
        host = headers.get("host", "")
        if not self._site.answers_to(host):
            return 403, "host"
        # Only browsers send an Origin, and only they can be tricked by another site's page.
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}".lower():
            return 403, "origin"
        if scope["path"].startswith("/api/") and not self._pace_of(scope["client"][0]).allows():
            return 429, "too_fast"
        return None
