"""The lesson inside ResNet50 beside Transformers and autograd, and its paintings against 20 s."""

import numpy as np
import torch
from PIL import Image

from benchmarks.timing import compare, median_ms, timed
from classroom import photos
from models import store
from models.pretrained import hub
from models.pretrained.imagenet import RESNET50
from models.pretrained.inside import backward, painting, pictures, probes, standalone, steps
from models.training import worker

model = store.get(RESNET50)
reference = standalone.load(hub.RESNET50.repository, hub.RESNET50.revision)
framed = [probes.framed(photos.example(name)) for name in photos.EXAMPLES]
crop = probes.middle(framed[0])


def their_answer(picture: np.ndarray) -> int:
    with torch.inference_mode():
        return int(reference(standalone.scaled(picture)).logits.argmax())


def compare_slopes(name: str, theirs: steps.Slope, ours: steps.Slope, picture: np.ndarray) -> None:
    agreement = np.corrcoef(theirs(picture)[1].ravel(), ours(picture)[1].ravel())[0, 1]
    times = median_ms(lambda: theirs(picture), 5), median_ms(lambda: ours(picture), 5)
    compare(f"Gradient: {name}", *times, f"correlation {agreement:.2f}")


compare(
    "Every layer",
    median_ms(lambda: standalone.layers(reference, crop), 10),
    median_ms(lambda: model.layers(crop), 10),
)
places = np.random.default_rng(0).uniform(0, 224, (25, 2))
hidden = [steps.covered(probes.middle(photo), (x, y), 80) for photo in framed for x, y in places]
their_ms, theirs = timed(lambda: list(map(their_answer, hidden)))
our_ms, ours = timed(lambda: [probes.probabilities(model, each).argmax() for each in hidden])
same = f"same top answer {np.mean(np.equal(theirs, ours)):.0%} of {len(hidden)}"
compare("A partly hidden photo", their_ms / len(hidden), our_ms / len(hidden), same)

cat, swirls = pictures.load("cat"), pictures.load("swirls")
compare_slopes(
    "a class",
    standalone.class_slope(reference, 9),
    probes.slope_of(model.part(backward.towards_class), np.eye(1, 1000, 9, np.float32)),
    crop,
)
compare_slopes(
    "a filter of stage 3",
    standalone.filter_slope(reference, 3, 0),
    probes.slope_of(
        model.part(backward.towards_filter, 3, 128), np.eye(1, 1024, 0, np.float32)[..., None, None]
    ),
    steps.resized(crop, 128),
)
compare_slopes(
    "Deep Dream",
    standalone.dream_slope(reference, 2),
    probes.slope_of(backward.towards_dream(model.path, 2, pictures.SIDE)),
    cat,
)
compare_slopes(
    "style",
    standalone.style_slope(reference, cat, swirls, 30),
    probes.slope_of(backward.towards_style(model.path, cat, swirls, 30)),
    cat,
)

attacks = [
    (target, *timed(probes.fool, model, p, target, 4)) for p in framed for target in (9, 954)
]
fooled = sum(
    model.recognise(Image.fromarray(m.picture)).guesses[0].index == t for t, _, m in attacks
)
slowest = max(milliseconds for _, milliseconds, _ in attacks)
print(f"Noise of 4/255 fooled the demo {fooled} times of {len(attacks)}, within {slowest:.0f} ms")

orders = {
    "Deep Dream, as it opens": painting.STORED["dream"].order,
    "Deep Dream, the longest": painting.order(painting.PaintPlan(epochs=100, layer=4), "cat"),
    "Style, the longest": painting.order(painting.PaintPlan(epochs=100), "cat", "swirls"),
}
for name, order in orders.items():
    print(f"{name:44} {timed(worker.perform, order)[0] / 1000:5.1f} s (target: 20 s)", flush=True)
