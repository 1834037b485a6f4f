"""SigLIP beside Transformers' own forward pass, and the drawing game on shaky doodles.

`python -m benchmarks.image_text COUNT` compares COUNT pictures and COUNT captions.
"""

import runpy
import statistics
import sys
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
import transformers
from PIL import Image

from benchmarks.timing import compare, timed
from models import paths
from models.pretrained import hub
from models.pretrained.download import download
from models.pretrained.image_text import album, encoders, game
from models.progress import ignore
from models.runtime import fastest_precision

if hub.PICTURES is not hub.CAPTIONS:
    sys.exit("This benchmark is for SigLIP: unset AI_LAB_IMAGE_TEXT.")
count = int(sys.argv[1]) if len(sys.argv) > 1 else 50
rng = np.random.default_rng(0)
snapshot = download(hub.PICTURES, ignore)
model = transformers.AutoModel.from_pretrained(snapshot)
processor = transformers.AutoImageProcessor.from_pretrained(snapshot)
tokenizer = transformers.PreTrainedTokenizerFast.from_pretrained(snapshot)
ours = encoders.matcher()
torch.set_grad_enabled(False)
drawing = runpy.run_path(str(paths.APP / "tests" / "doodles.py"))


def piece(photo: Image.Image) -> Image.Image:
    left, top, right, bottom = rng.uniform(0, 0.3, 4) * np.tile(photo.size, 2)
    return photo.crop((left, top, photo.width - right, photo.height - bottom))


def their_picture(picture: Image.Image) -> np.ndarray:
    return model.get_image_features(**processor(picture, return_tensors="pt")).pooler_output[0]


def their_caption(caption: str) -> np.ndarray:
    ids = tokenizer(caption, padding="max_length", max_length=64, return_tensors="pt").input_ids
    return model.get_text_features(ids).pooler_output[0]


def race(
    name: str, theirs: Callable[[Any], Any], mine: Callable[[Any], Any], inputs: Sequence[Any]
) -> np.ndarray:
    """(2, inputs, width): their vectors and ours, each of length 1."""
    runs = [[timed(work, given) for given in inputs] for work in (theirs, mine)]
    baseline, fast = (statistics.median(ms for ms, _ in run) for run in runs)
    compare(f"{name} ({fastest_precision()})", baseline, fast)
    vectors = np.array([[np.asarray(vector) for _, vector in run] for run in runs])
    return vectors / np.linalg.norm(vectors, axis=2, keepdims=True)


doodles = [drawing["doodle"](strokes) for strokes in drawing["DOODLES"].values()]
pieces = [piece(album.photo(name)) for _ in range(count) for name in album.TITLES]
pictures = [doodles[n // 2 % len(doodles)] if n % 2 else pieces[n // 2] for n in range(count)]
names = (paths.ASSETS / "imagenet" / "names-en.txt").read_text("utf-8").splitlines()
captions = [*album.TITLES.values(), *game.WORDS, *rng.permutation(names).tolist()][:count]

seen = race(
    "One picture", their_picture, lambda p: ours.pictures.run(ours.pictures.pixels(p)), pictures
)
read = race(
    "One caption", their_caption, lambda c: ours.captions.run(*ours.captions.tokens(c)), captions
)
cosines = seen @ read.transpose(0, 2, 1)  # (2, pictures, captions)
for name, axis in (("caption for a picture", 2), ("picture for a caption", 1)):
    print(f"Same top {name}: {np.equal(*cosines.argmax(axis)).mean():.0%} of {count}")
print(f"Largest difference in a cosine: {np.abs(cosines[0] - cosines[1]).max():.4f}")

wins = [
    game.guess(ours, drawing["doodle"](strokes, seed)).wins(word)
    for word, strokes in drawing["DOODLES"].items()
    for seed in range(1, 2 + count // 25)
]
print(f"Generated shaky doodles that win their word: {sum(wins)} of {len(wins)}")
