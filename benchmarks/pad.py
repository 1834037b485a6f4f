"""Pen up to new label in Chromium, beside gr.Sketchpad with Keras `predict` on the same CNN."""

import statistics
from typing import Any

import gradio as gr
import keras
import numpy as np
from PIL import Image

from benchmarks.serving import Server
from benchmarks.timing import chromium, compare
from models import store
from models.neural.digits.reader import DIGITS

WATCH = """(selector) => {
  const output = document.querySelector(selector);
  window.delay = null;
  addEventListener("pointerup", () => {
    const [start, before] = [performance.now(), output.innerHTML];
    new MutationObserver((_, observer) => {
      if (output.innerHTML === before) return;
      window.delay = performance.now() - start;
      observer.disconnect();
    }).observe(output, {subtree: true, childList: true, characterData: true, attributes: true});
  }, {once: true, capture: true});
}"""


def pen_up_ms(page: Any, output: str) -> float:
    box = page.locator("canvas").first.bounding_box()
    rng = np.random.default_rng(0)
    delays = []
    for index in range(12):
        corner, size = np.array([box["x"], box["y"]]), np.array([box["width"], box["height"]])
        start, stop = (corner + size * rng.uniform(0.3, 0.7, (2, 2))).tolist()
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*stop, steps=3)
        if index:  # the first stroke loads the model and makes the output appear
            page.evaluate(WATCH, output)
        page.mouse.up()
        if index:
            delays.append(page.wait_for_function("window.delay").json_value())
        page.wait_for_timeout(1000 if index else 6000)
    return statistics.median(delays)


cnn = keras.saving.load_model(store.SHIPPED / DIGITS.name / "cnn.keras")


def plain_predict(sketch: dict[str, np.ndarray]) -> dict[str, float]:
    small = Image.fromarray(sketch["composite"]).convert("L").resize((28, 28))
    scores = cnn.predict(1 - np.asarray(small).reshape(1, 28, 28, 1) / 255, verbose=0)[0]
    return {str(digit): float(score) for digit, score in enumerate(scores)}


plain = gr.Interface(
    plain_predict,
    gr.Sketchpad(),
    gr.Label(),
    live=True,
    analytics_enabled=False,
    flagging_mode="never",
)
address = plain.launch(prevent_thread_lock=True, quiet=True, ssr_mode=False)[1]
with chromium() as browser, Server() as server:
    page = browser.new_page()
    page.goto(address)
    page.get_by_role("button", name="Brush").first.click()
    page.wait_for_timeout(2000)
    baseline = pen_up_ms(page, "[data-testid=label]")
    plain.close()
    page.goto(f"{server.url}/demos/digits/")
    compare("Pen up to label", baseline, pen_up_ms(page, ".result .html-container"))
