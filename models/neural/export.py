"""Save a Keras model twice: for students to open, and for the app to run without TensorFlow."""

from collections.abc import Callable
from pathlib import Path

import keras
import openvino as ov
import tensorflow as tf


def traced_graph(model: keras.Model) -> ov.Model:
    one_example = tf.TensorSpec((1, *model.input_shape[1:]), model.inputs[0].dtype)
    return ov.convert_model(tf.function(lambda x: model(x)).get_concrete_function(one_example))


def export(
    model: keras.Model, folder: Path, convert: Callable[[keras.Model], ov.Model] = traced_graph
) -> None:
    """Write NAME.keras, and NAME.xml with NAME.bin, which take one example at a time."""
    bare = keras.Model(model.inputs[0], model.outputs[0], name=model.name)  # drops the optimiser
    bare.save(folder / f"{model.name}.keras")
    ov.save_model(convert(model), folder / f"{model.name}.xml")
