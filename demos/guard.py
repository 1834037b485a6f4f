"""What a visitor may ask of a demo. Gradio offers far more, including fetching any URL."""

import json
import re
from pathlib import Path
from typing import Any

from starlette.requests import Request

from models.data.images import MAX_MEGABYTES
from models.problem import Problem

MAX_BODY_BYTES = MAX_MEGABYTES * 2**20 * 3 // 2  # a picture in base64, and room to spare
TAKES_FILES = ("digits", "imagenet")

_ROUTES = {
    "GET": re.compile(
        r"|config|theme\.css|(assets|static)/[\w./@-]+"
        r"|gradio_api/(info|queue/data|heartbeat/[\w-]+)"
    ),
    "POST": re.compile(r"gradio_api/(run/predict|queue/join|cancel|reset|upload)"),
}


def allows(demo: str, method: str, route: str) -> bool:
    if route == "gradio_api/upload" and demo not in TAKES_FILES:
        return False
    return method in _ROUTES and ".." not in route and bool(_ROUTES[method].fullmatch(route))


async def checked_body(request: Request, route: str, uploads: Path) -> bytes:
    """The request's body, unless it is too large or names a file that was not uploaded."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            raise Problem(
                "This file is over {limit} MB. Choose a smaller picture.", limit=MAX_MEGABYTES
            )
    if route != "gradio_api/upload":
        try:
            json.loads(body, object_hook=lambda fields: _check_file(fields, uploads))
        except (ValueError, RecursionError) as error:
            raise Problem("The request could not be read. Reload the page.") from error
    return bytes(body)


def _check_file(fields: dict[str, Any], uploads: Path) -> None:
    if "path" not in fields and "url" not in fields:
        return
    # Compared as text: on Windows, even looking at //host/share would contact that host.
    path = Path(str(fields.get("path")))
    if fields.get("url") or ".." in path.parts or not path.is_relative_to(uploads):
        raise Problem("Upload the file itself. This demo does not open links or server paths.")
