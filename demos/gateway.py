"""Serve /demos/NAME/ from Streamlit's own port.

Each demo is built once per language, on first use, because importing Gradio takes longer than
showing the home page. Its page is at /demos/NAME/ and calls back to /demos/NAME/LANGUAGE/.
"""

import asyncio
import os
import re
import signal
import tempfile
import threading
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

import anyio
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from classroom import language
from demos import guard
from models.problem import Problem

DEMOS = ("digits", "imagenet", "sentiment", "pipelines", "image-text")
_ADDRESS = re.compile(rf"/({'|'.join(DEMOS)})(?:/({'|'.join(language.LANGUAGES)}))?(?:/(.*))?")


class Gateway:
    def __init__(self) -> None:
        self._apps: dict[tuple[str, str], ASGIApp] = {}
        self._building = asyncio.Lock()
        self._running = AsyncExitStack()
        self._open_requests: set[anyio.CancelScope] = set()

    @asynccontextmanager
    async def lifespan(self, _app: object) -> AsyncIterator[None]:
        with tempfile.TemporaryDirectory(prefix="ai-lab-", ignore_cleanup_errors=True) as folder:
            self.uploads = Path(folder).resolve()
            os.environ["GRADIO_TEMP_DIR"] = str(self.uploads)
            self._end_requests_on_signal()
            async with self._running:
                yield

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await send({"type": "websocket.close"})
        request = Request(scope, receive)
        address = _ADDRESS.fullmatch(scope["path"].removeprefix(scope["root_path"]))
        if not address or not guard.allows(address[1], request.method, address[3] or ""):
            return await JSONResponse({"detail": "Not Found"}, 404)(scope, receive, send)
        demo, fixed_language, route = address.groups()
        if route is None:
            target = f"{scope['path']}/?{request.url.query}".rstrip("?")
            return await RedirectResponse(target)(scope, receive, send)

        asked = fixed_language or request.query_params.get("lang")
        code = language.choose(asked, request.headers.get("accept-language"))
        language.current.set(code)
        if request.method == "POST":
            try:
                receive = _replay(await guard.checked_body(request, route, self.uploads), receive)
            except Problem as problem:
                refusal = JSONResponse({"error": language.explain(problem)}, 400)
                return await refusal(scope, receive, send)
            except ClientDisconnect:
                return None

        root = f"{scope['root_path']}/{demo}/{code}"
        inner = {**scope, "root_path": root, "path": f"{root}/{route}"}
        if route in ("", "config"):
            inner["query_string"] = b""  # Gradio's ?deep_link= would read a file
        with anyio.CancelScope() as cancel:
            self._open_requests.add(cancel)
            try:
                await (await self._app(demo, code))(inner, receive, _adjusted(send, route, code))
            finally:
                self._open_requests.discard(cancel)

    async def _app(self, demo: str, code: str) -> ASGIApp:
        if (demo, code) not in self._apps:
            async with self._building:
                if (demo, code) not in self._apps:
                    app = await asyncio.to_thread(_build, demo)
                    await self._running.enter_async_context(app.router.lifespan_context(app))
                    self._apps[demo, code] = app
        return self._apps[demo, code]

    def _end_requests_on_signal(self) -> None:
        """The server waits for open requests before it stops, and a stream may never end."""
        if threading.current_thread() is not threading.main_thread():
            return
        loop = asyncio.get_running_loop()
        stop_server: dict[int, Any] = {}

        def stop(number: int, frame: object) -> None:
            for request in list(self._open_requests):
                loop.call_soon_threadsafe(request.cancel)
            stop_server[number](number, frame)

        for number in (signal.SIGINT, signal.SIGTERM):
            stop_server[number] = signal.signal(number, stop)


def _build(demo: str) -> Any:
    from demos.mounting import build_app

    return build_app(demo)


def _replay(body: bytes, receive: Receive) -> Receive:
    unread = [body]

    async def replayed() -> Message:
        return {"type": "http.request", "body": unread.pop()} if unread else await receive()

    return replayed


def _adjusted(send: Send, route: str, code: str) -> Send:
    async def adjusted(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            if not route:
                del headers["content-length"]
            elif route.startswith("assets/") and message["status"] == 200:
                headers["cache-control"] = "max-age=31536000, immutable"  # hashed file names
        elif not route:
            message = {**message, "body": _localised_page(message.get("body", b""), code)}
        await send(message)

    return adjusted


def _localised_page(page: bytes, code: str) -> bytes:
    # Gradio's own words follow navigator.language, which it reads before any `head=` script.
    script = f"<script>Object.defineProperty(navigator, 'language', {{value: '{code}'}})</script>"
    return (
        page.replace(b'lang="en"', f'lang="{code}"'.encode(), 1)
        .replace(b"<head>", b"<head>" + script.encode(), 1)
        .replace(b'<link rel="manifest" href="/manifest.json" />', b"")
        # One address for Gradio's scripts, so that a phone downloads them once for all demos.
        .replace(b'"./assets/', b'"/demos/digits/assets/')
    )
