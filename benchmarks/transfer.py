"""The four ways at full size, on the dogs and cats if AI_LAB_DATA has them."""

import numpy as np

from benchmarks.timing import compare, timed
from models import store
from models.data.transfer_sets import generated_shapes
from models.neural.fitting import Watch
from models.neural.softmax_head import probabilities, train_head
from models.neural.transfer.plan import WAYS
from models.neural.transfer.presets import STORED
from models.pretrained import hub, transfer
from models.pretrained.imagenet import RESNET50
from models.pretrained.transfer_standalone import resnet, through_resnet
from models.training import worker


def main() -> None:
    name = next(filter(transfer.available, STORED))
    print(f"{name}: photos ready in {timed(transfer.built_in, name)[0] / 1000:.1f} s")

    album, network = (
        generated_shapes(100, 50),
        resnet(hub.RESNET50.repository, hub.RESNET50.revision),
    )
    baseline, theirs = timed(through_resnet, network, album)
    taken, ours = timed(transfer.see, store.get(RESNET50), album)
    head = train_head(ours.features, ours.y, np.arange(100) >= 50, 3)
    answers = (probabilities(s.features, head.weights, head.bias).argmax(1) for s in (theirs, ours))
    same = np.mean(np.equal(*answers))
    compare("Frozen layers, one photo", baseline / 100, taken / 100, f"same answer {same:.0%}")

    order = STORED[name].order
    taken, run = timed(worker.perform, order, Watch(quiet=True))
    print(f"All four ways: {taken / 1000:.0f} s (estimated at {order.seconds:.0f} s)")
    for way, score in zip(WAYS, run.extras["tested"], strict=True):
        print(f"  {way:12} {score:.1%} on {len(run.truth)} test photos")


if __name__ == "__main__":
    main()
