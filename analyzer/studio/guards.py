"""What every request must pass: it is for this address, from this page, and has the token."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_BYTES = 200_000  # of a request's body
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",  # the address holds the token
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "SAMEORIGIN",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class Guards:
    """The token travels in the query. A cookie would also be sent to other ports' servers."""

    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self._app = app
        self._token = token.encode()
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._refusal(HTTPConnection(scope)) or self._app
        await app(scope, receive, with_headers)

    def _refusal(self, request: HTTPConnection) -> PlainTextResponse | None:
        """The response that refuses a request, or None if the request may pass."""
        headers = request.headers
        host = headers.get("host")
        if host not in self._hosts:  # as when a site's name is pointed at this machine
            return PlainTextResponse("This is not the studio's address.", 403)
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("Only the studio's own page may ask.", 403)
        if not secrets.compare_digest(request.query_params.get("token", "").encode(), self._token):
            return PlainTextResponse("Open the whole address that the studio printed.", 403)
        if "transfer-encoding" in headers:
            return PlainTextResponse("A request must state its length.", 411)
        if int(headers.get("content-length", 0)) > MOST_BYTES:
            return PlainTextResponse(f"Past the limit of {MOST_BYTES:,} bytes a request.", 413)
        return None
