"""The hub models through Transformers' own `pipeline`, for the lessons' notebooks."""

import io
from dataclasses import dataclass
from typing import Any

import numpy as np
from PIL import Image
from transformers import pipeline


@dataclass(frozen=True)
class Answer:
    output: Any


def name_photo(model: str, revision: str, jpeg: np.ndarray) -> Answer:
    """`jpeg` is a file's bytes. For a photo of your own, use Image.open("my-photo.jpg")."""
    classify = pipeline("image-classification", model, revision=revision)
    return Answer(classify(Image.open(io.BytesIO(jpeg.tobytes()))))  # ✎ call the pipeline


def ask(task: Any, model: str, revision: str, text: str, **options: Any) -> Answer:
    answer = pipeline(task, model, revision=revision)  # ✎ load the model for this task
    return Answer(answer(text, **options))
