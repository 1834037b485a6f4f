"""The demos through gradio_client, on small and large input, and 35 students drawing at once."""

import base64
import io
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import httpx
import numpy as np
from gradio_client import handle_file
from PIL import Image

from benchmarks.serving import Server
from benchmarks.timing import median_ms, timed
from demos.pipeline_forms import YUSHAN
from models import paths
from models.neural.digits.augment import draw_strokes

STUDENTS = 35
SEVEN = draw_strokes([np.array([[0, 0], [6, 0], [2, 9]])], 200, 11, 280, (0.5, 0.5))


def draw_for_a_while(url: str, seat: int) -> list[float]:
    """A guess every 0.15 s for a second, then a second's rest, five times over."""
    picture = io.BytesIO()
    SEVEN.save(picture, "PNG")
    event = {"picture": "data:," + base64.b64encode(picture.getvalue()).decode()}
    body = {"data": [], "fn_index": 0, "event_data": event, "session_hash": f"seat{seat}"}
    delays = []
    with httpx.Client(verify=False) as client:  # plain HTTP: skip loading certificates
        time.sleep(2 * seat / STUDENTS)
        for guess in range(35):
            ms, response = timed(partial(client.post, f"{url}/gradio_api/run/predict", json=body))
            assert "<strong>7</strong>" in response.text
            delays.append(ms)
            time.sleep(max(0, 0.15 - ms / 1000) + (guess % 7 == 6))
    return delays


with Server() as server, tempfile.TemporaryDirectory() as folder:
    photo = Image.open(paths.ASSETS / "photos" / "coffee.jpg")
    pictures = {"small digit": SEVEN, "12 MP digit": SEVEN.resize((3500, 3500))}
    pictures |= {"small photo": photo, "12 MP photo": photo.resize((4200, 2800))}
    files = {name: Path(folder, f"{name}.jpg") for name in pictures}
    for name, image in pictures.items():
        image.save(files[name], quality=92)
    cases = [
        *(("digits", name, [handle_file(files[name])]) for name in files if "digit" in name),
        *(("imagenet", name, [handle_file(files[name])]) for name in files if "photo" in name),
        ("sentiment", "10 characters", ["雖然很貴但真的很好吃"]),
        ("sentiment", "10,000 characters", ["雖然很貴但真的很好吃" * 1000]),
        ("pipelines", "entities, 80 words", ["ner", YUSHAN, "", 0, "de"]),
        ("pipelines", "entities, 1,600 words", ["ner", f"{YUSHAN} " * 20, "", 0, "de"]),
    ]
    for demo, name, inputs in cases:
        client = server.client(demo)
        route = "/run" if demo == "pipelines" else "/predict"
        ms = median_ms(partial(client.predict, *inputs, api_name=route), 7)
        print(f"{demo}, {name}: {ms:.0f} ms", flush=True)
        client.close()

    with ThreadPoolExecutor(STUDENTS) as pool:
        seats = pool.map(partial(draw_for_a_while, f"{server.url}/demos/digits"), range(STUDENTS))
        delays = [ms for seat in seats for ms in seat]
    median, slow = statistics.median(delays), statistics.quantiles(delays, n=20)[-1]
    print(f"{STUDENTS} drawing at once: median {median:.0f} ms, 95% within {slow:.0f} ms")
