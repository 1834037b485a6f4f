"""A lesson and two demos in Chromium, when the server is idle and while it trains a CNN."""

import statistics
from typing import Any

from gradio_client import Client, handle_file

from benchmarks.serving import Server
from benchmarks.timing import chromium, median_ms, timed
from models import paths


def move_slider(page: Any, key: str) -> None:
    before = page.locator(".figures").inner_text()
    page.get_by_role("slider").press(key)
    page.locator(".figures").filter(has_not_text=before.split()[1]).wait_for()


def measure(page: Any, clients: dict[str, Client]) -> dict[str, float]:
    photo = handle_file(paths.ASSETS / "photos" / "coffee.jpg")
    moves = [timed(move_slider, page, key)[0] for key in ["ArrowLeft", "ArrowRight"] * 6]
    inputs = {"imagenet": photo, "sentiment": "雞排又香又脆"}
    return {"K-means slider": statistics.median(moves)} | {
        name: median_ms(lambda c=client, x=inputs[name]: c.predict(x, api_name="/predict"), 15)  # type: ignore[misc]
        for name, client in clients.items()
    }


with Server() as server, chromium() as browser:
    lesson, trainer = browser.new_page(), browser.new_context().new_page()
    trainer.goto(f"{server.url}/cnn?lang=en&epochs=50&seed=9")
    lesson.goto(f"{server.url}/kmeans?view=choose-k&lang=en")
    demos = {name: server.client(name) for name in ("imagenet", "sentiment")}
    measure(lesson, demos)
    lesson.wait_for_timeout(15_000)  # the workers finish starting
    idle = measure(lesson, demos)
    trainer.get_by_role("button", name="Train: full size").click()
    trainer.get_by_text("to go").wait_for()
    trainer.wait_for_timeout(3000)
    address = trainer.url
    trainer.goto("about:blank")  # a student's browser does not draw on the server's cores
    busy = measure(lesson, demos)
    trainer.goto(address)
    trainer.get_by_text("to go").wait_for()
    for name in idle:
        print(f"{name:16} {idle[name]:5.0f} → {busy[name]:5.0f} ms, {busy[name] / idle[name]:.1f}×")
