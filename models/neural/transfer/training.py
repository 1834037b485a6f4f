"""From scratch, with dropout and augmentation, on frozen features, and fine-tuned."""

import keras
import numpy as np
from keras import layers

from models.neural.cnn.training import augmentation, conv_net
from models.neural.experiment import winner
from models.neural.fitting import Watch, fit, has_bfloat16, predictor
from models.neural.plan import Curves, Run
from models.neural.softmax_head import Head, probabilities, train_head
from models.neural.transfer.plan import MAP_STEP, Seen, TransferPlan


def small_net(plan: TransferPlan, photos: Seen, dtype: str) -> keras.Model:
    """The CNN lesson's network, with one output for each of these classes."""
    net = conv_net(plan, photos.small.shape[1:], dtype)
    answer = layers.Dense(len(photos.classes), activation="softmax")(net.layers[-1].input)
    return keras.Model(net.input, answer)


def last_block(block: list[np.ndarray], head: Head, dtype: str = "float32") -> keras.Model:
    """ResNet50's last residual block with its pretrained weights, and then the new layer.

    Its batch normalisation is folded into the kernels, so small batches cannot upset it.
    """
    squeezed = keras.Input((7, 7, 2048))
    roots = layers.Rescaling(MAP_STEP)(squeezed)
    x = shortcut = layers.Multiply(dtype=dtype)([roots, roots])
    for kernel, bias, activation in zip(
        block[::2], block[1::2], ("relu", "relu", None), strict=True
    ):
        layer = layers.Conv2D(
            len(bias), len(kernel), padding="same", activation=activation, dtype=dtype
        )
        x = layer(x)
        layer.set_weights([kernel, bias])
    x = layers.ReLU(dtype=dtype)(layers.Add(dtype=dtype)([x, shortcut]))
    features = layers.GlobalAveragePooling2D()(x)  # ✎ average each of the 2,048 maps
    new = layers.Dense(len(head.bias), activation="softmax")
    model = keras.Model(squeezed, new(features))
    # A random last layer would send large, senseless gradients into the pretrained weights.
    new.set_weights([head.weights, head.bias])
    return model


def four_ways(photos: Seen, plans: list[TransferPlan], watch: Watch | None = None) -> Run:
    """The best is chosen on validation photos. Each way then sees the test photos once."""
    watch = watch or Watch()
    dtype = "mixed_bfloat16" if has_bfloat16() else "float32"
    rows = min(plans[0].rows, photos.learning)
    cut, y = rows - round(rows * plans[0].validation), photos.y
    test = slice(photos.learning, photos.learning + plans[0].rows)  # brief if the training is
    answers = []
    for plan in plans:
        keras.utils.set_random_seed(plan.seed)
        watch.check()
        if plan.way == "frozen":
            head = train_head(
                photos.features[:rows], y[:rows], np.arange(rows) >= cut, len(photos.classes),
                plan.epochs, plan.batch_size, plan.learning_rate, plan.seed,
            )  # fmt: skip
            size = head.weights.size + head.bias.size
            watch.curves.append(Curves(head.training, head.held_out, size))
            p = probabilities(photos.features[test], head.weights, head.bias)
        else:
            if plan.way == "fine-tuned":  # it carries on from the frozen way
                model, x = last_block(photos.block, head, dtype), photos.maps
            else:
                model, x = small_net(plan, photos, dtype), photos.small
            training, validation = (x[:cut], y[:cut]), (x[cut:rows], y[cut:rows])
            fit(model, training, validation, plan, watch, augmentation(plan))
            p = predictor(model, watch)(x[test])
        answers.append(p.argmax(axis=1))
    scores = [float(np.mean(answer == y[test])) for answer in answers]  # ✎ each way's share right
    best = winner(watch.curves)
    predicted = answers[best].tolist()
    return Run(
        watch.curves, best, y[test].tolist(), predicted, scores[best], {"tested": scores}, b""
    )
