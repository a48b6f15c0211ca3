"""A refusal is JSON for the page's own scripts, and a page for anyone who opened the address."""

from functools import cache
from pathlib import Path

from jinja2 import Template
from starlette.datastructures import Headers
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import Scope

from otp_referee.base.languages import tell, user_language


def refusal(scope: Scope, status: int, message: str, **more: object) -> Response:
    if scope["path"].startswith("/api/") and "text/html" not in Headers(scope=scope).get(
        "accept", ""
    ):
        return JSONResponse({"message": message, **more}, status)
    return HTMLResponse(_page().render(lang=user_language(), message=message, tell=tell), status)


@cache
def _page() -> Template:
    source = Path(__file__).with_name("refusal.html.jinja").read_text("utf-8")
    page: Template = Template(source, autoescape=True)
    return page
