"""ResNet50's features beside Transformers', and the time from an upload to a trained model."""

import io
from collections.abc import Callable
from functools import partial

import numpy as np
import torch
from transformers import AutoImageProcessor, AutoModel

from benchmarks.timing import compare, median_ms, timed
from classroom import photos
from models import store
from models.data.folders import Member
from models.neural.softmax_head import Head, probabilities, train_head
from models.pretrained import hub, teachable
from models.pretrained.imagenet import RESNET50
from models.pretrained.teachable_standalone import classify


def phone_photos(name: str) -> list[Member]:
    """Thirty JPEGs of 12 megapixels."""
    members = []
    for piece in teachable.variations(photos.example(name), 30, 0):
        file = io.BytesIO()
        piece.resize((4000, 3000), 2).save(file, "jpeg", quality=90)
        members.append(Member(name, False, file.getvalue))
    return members


def main() -> None:
    recogniser, source = store.get(RESNET50), (hub.RESNET50.repository, hub.RESNET50.revision)
    teachable.exact_features(recogniser, np.zeros((224, 224, 3), np.uint8))  # as the page's opening
    work: teachable.Work = ()

    def arrive(members: list[Member]) -> Head:
        nonlocal work
        work = teachable.with_pictures(recogniser, work, members, [])
        table = teachable.table(recogniser, work)
        return train_head(table.X, table.y, table.held_out, len(work))

    arrive(phone_photos("cat") + phone_photos("coffee"))
    taken, head = timed(arrive, phone_photos("rocket"))
    print(f"The last 30 of 90 photos, to a trained model: {taken / 1000:.2f} s (target: 3 s)")

    crops = [c for n in photos.EXAMPLES for c in teachable.variations(photos.example(n), 25, 1)]
    theirs = np.array(
        [classify(*source, np.asarray(c), head.weights, head.bias).probabilities for c in crops]
    )
    processor = AutoImageProcessor.from_pretrained(source[0], revision=source[1])
    network = AutoModel.from_pretrained(source[0], revision=source[1])
    with torch.no_grad():
        baseline = median_ms(lambda: network(**processor(crops[0], return_tensors="pt")))
    ways: dict[str, Callable[..., np.ndarray]] = {
        "Features to learn from": recogniser.features,
        "Features to answer with (float32)": partial(teachable.exact_features, recogniser),
    }
    for name, features in ways.items():
        ours = probabilities(np.array([features(c) for c in crops]), head.weights, head.bias)
        same, gap = np.mean(ours.argmax(1) == theirs.argmax(1)), np.abs(ours - theirs).max()
        note = f"same answer {same:.0%}, largest gap {gap:.4f}"
        compare(name, baseline, median_ms(partial(features, crops[0])), note)


if __name__ == "__main__":
    main()
