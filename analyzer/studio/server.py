"""The web server: one page, its parts, its actions, and a stream of news."""

import asyncio
import contextlib
import json
import secrets
import socket
import webbrowser
from collections.abc import AsyncIterator
from pathlib import Path

import pydantic
import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from analyzer.api.entry import check_effort
from analyzer.errors import InputError
from analyzer.language import speaking
from analyzer.parameters import whole_number
from analyzer.report.site.pages import templates
from analyzer.ruleset.folders import holds_a_ruleset
from analyzer.ruleset.sources import locate, shipped
from analyzer.run.seeds import DEFAULT_SEED
from analyzer.studio import actions, views
from analyzer.studio.exports import bytes_written
from analyzer.studio.guards import Guards
from analyzer.studio.workbench import Options, Workbench

_SECONDS_BETWEEN_NEWS = 0.01
_SECONDS_BETWEEN_LOOKS = 1.0  # at the disk, for changes made elsewhere

# Content security policies.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; "
_PAGE_POLICY = _POLICY + "connect-src 'self'; frame-src 'self'; form-action 'none'; script-src "
_REPLAY_POLICY = _POLICY + "script-src 'unsafe-inline'; sandbox allow-scripts"


def open_studio(
    ruleset: str | Path | None = None,
    *,
    port: int = 0,
    browser: bool = True,
    lang: str = "en",
    effort: str = "quick",
    battles: int | None = None,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    encoding: str | None = None,
) -> None:
    """Print the studio's address, and serve it until Ctrl-C.

    Args:
        ruleset: The one to open. The studio works in its folder, or else in the current one.
        port: The port to listen on, at 127.0.0.1. 0 is any free one.
        browser: Open the address in a browser too.
        effort, battles: How hard the price list tries, as for `Study.prices`.
        lang, seed, threads, encoding: As for `load`.

    >>> import analyzer
    >>> analyzer.open_studio("two-actions", browser=False)  # doctest: +ELLIPSIS
    http://127.0.0.1:...
    """
    check_effort(effort)
    path = None if ruleset is None else locate(ruleset)
    folder = Path.cwd()
    if path and path not in shipped().values():
        folder = path if path.is_dir() else path.parent
    bench = Workbench(folder, lang, Options(effort, battles, seed, threads, encoding))
    with speaking(lang), _listening(port) as listener, contextlib.closing(bench):
        if path and (path.is_file() or holds_a_ruleset(path)):
            bench.open(path)
        port = listener.getsockname()[1]
        token = secrets.token_urlsafe(24)
        address = f"http://127.0.0.1:{port}/?token={token}"
        print(address, flush=True)
        if browser:
            webbrowser.open(address)
        app = Guards(application(bench), port, token)
        config = uvicorn.Config(
            app, log_level="error", lifespan="off", ws="none", timeout_graceful_shutdown=1
        )
        with contextlib.suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listening(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", whole_number(port, "the port", 0, 65535)))
    except OSError as error:
        raise InputError(f"port {port} cannot be used: {error.strerror}; choose another") from None


def application(bench: Workbench) -> Starlette:
    def page(request: Request) -> Response:
        nonce = secrets.token_urlsafe(16)
        with speaking(bench.lang):
            text = templates(__package__).get_template("studio.html").render(nonce=nonce)
        return HTMLResponse(
            text, headers={"Content-Security-Policy": f"{_PAGE_POLICY}'nonce-{nonce}'"}
        )

    def part(request: Request) -> Response:
        name = request.path_params["name"]
        revision = bench.revision  # read first, so that the part is at least this new
        if name not in views.PARTS:
            return Response(status_code=404)
        with speaking(bench.lang):
            text = views.part(bench, name, request.query_params)
        return JSONResponse({"html": text, "revision": revision, "lang": bench.lang})

    def perform(body: bytes) -> Response:
        try:
            with speaking(bench.lang):
                place = actions.perform(bench, actions.Request.model_validate_json(body))
        except pydantic.ValidationError:
            return JSONResponse({"error": "The request makes no sense."}, 400)
        except InputError as error:  # a mistake of the designer's, which the page shows
            return JSONResponse(
                {"error": str(error), "outdated": isinstance(error, actions.Outdated)}
            )
        return JSONResponse({"revision": bench.revision, "go": place})

    async def act(request: Request) -> Response:
        return await run_in_threadpool(perform, await request.body())

    def replay(request: Request) -> Response:
        a, b, pick = (request.query_params.get(key, "") for key in ("a", "b", "pick"))
        try:
            study = bench.sound_study()
            text = bytes_written(
                "replay.html", lambda path: study.replay(a, b, path, pick=pick)
            ).decode()
        except InputError as error:
            with speaking(bench.lang):
                text = templates(__package__).get_template("no-replay.html").render(cause=error)
        return HTMLResponse(text, headers={"Content-Security-Policy": _REPLAY_POLICY})

    def download(request: Request) -> Response:
        job = bench.jobs.get(f"export {request.path_params['kind']}")
        if not (job and job.result):
            return Response(status_code=404)
        headers = {"Content-Disposition": f'attachment; filename="{job.result.name}"'}
        return Response(job.result.content, media_type="application/octet-stream", headers=headers)

    async def events(request: Request) -> Response:
        return StreamingResponse(_news(bench), media_type="text/event-stream")

    return Starlette(
        routes=[
            Route("/", page),
            Route("/part/{name}", part),
            Route("/act", act, methods=["POST"]),
            Route("/replay", replay),
            Route("/download/{kind}", download),
            Route("/events", events),
        ]
    )


async def _news(bench: Workbench) -> AsyncIterator[str]:
    """Server-sent events: the workbench's news, whenever it changes."""
    loop = asyncio.get_running_loop()
    there_is_news = asyncio.Event()
    last_sent = None

    def wake() -> None:
        with contextlib.suppress(RuntimeError):  # the server has stopped
            loop.call_soon_threadsafe(there_is_news.set)

    bench.watchers.add(wake)
    looked_at = loop.time()
    try:
        while True:
            there_is_news.clear()
            news = bench.news()
            if news != last_sent:
                last_sent = news
                yield f"data: {json.dumps(news)}\n\n"
                await asyncio.sleep(_SECONDS_BETWEEN_NEWS)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(there_is_news.wait(), _SECONDS_BETWEEN_LOOKS)
            if loop.time() > looked_at + _SECONDS_BETWEEN_LOOKS:
                await run_in_threadpool(bench.look_at_disk)
                looked_at = loop.time()
    finally:
        bench.watchers.discard(wake)
