"""Save a Keras model twice: for students to open, and for the app to run without TensorFlow."""

from pathlib import Path

import keras
import openvino as ov
import tensorflow as tf


def export(model: keras.Model, folder: Path) -> None:
    """Write NAME.keras, and NAME.xml with NAME.bin, which take one example at a time."""
    bare = keras.Model(model.inputs[0], model.outputs[0], name=model.name)  # drops the optimiser
    bare.save(folder / f"{model.name}.keras")
    one_example = tf.TensorSpec((1, *model.input_shape[1:]), model.inputs[0].dtype)
    graph = tf.function(bare).get_concrete_function(one_example)
    ov.save_model(ov.convert_model(graph), folder / f"{model.name}.xml")
