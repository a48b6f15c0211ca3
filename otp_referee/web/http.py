"""Reading a plain request, within limits."""

from typing import TypeVar

from fastapi import HTTPException, Request
from pydantic import BaseModel, ValidationError

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell
from otp_referee.base.text import excerpt
from otp_referee.web import limits

Form = TypeVar("Form", bound=BaseModel)


def bearer(request: Request) -> str:
    return request.headers.get("authorization", "").removeprefix("Bearer ")


def caller(request: Request) -> tuple[str, str]:
    """The address that it comes from, and the key that it bears."""
    assert request.client
    return request.client.host, bearer(request)


async def body(request: Request, most: int) -> bytes:
    content = bytearray()
    async for chunk in request.stream():
        content += chunk
        if len(content) > most:
            raise HTTPException(413, tell("web.error.too_big", kilobytes=most // 1000))
    return bytes(content)


async def form(request: Request, shape: type[Form]) -> Form:
    try:
        return shape.model_validate_json(await body(request, limits.MESSAGE_BYTES))
    except ValidationError as error:
        raise misunderstood(error) from None


def misunderstood(error: ValidationError) -> RefereeError:
    field = ".".join(map(str, error.errors()[0]["loc"])) or "JSON"
    return RefereeError(tell("web.error.bad_request", cause=excerpt(field)))
