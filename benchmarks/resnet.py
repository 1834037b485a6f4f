"""ResNet50 beside Keras `predict`, and the runtimes that it could have used."""

import io

import keras
import numpy as np
import onnxruntime
import torch
import transformers

from benchmarks.timing import compare, median_ms
from models import paths, store
from models.data.images import read_image
from models.pretrained import hub
from models.pretrained.download import download
from models.pretrained.imagenet import RESNET50, centre_crop
from models.progress import ignore
from models.runtime import Network, fastest_precision

onnxruntime.disable_telemetry_events()
photo = read_image((paths.ASSETS / "photos" / "coffee.jpg").read_bytes())
pixels = np.asarray(centre_crop(photo), np.float32)[None]

course_model = keras.applications.ResNet50(weights=None)  # the weights do not change its speed
baseline = median_ms(lambda: course_model.predict(pixels, verbose=0))

ours = store.get(RESNET50)
whole = median_ms(lambda: ours.recognise(photo))
compare(f"App: crop, top five, heat map ({fastest_precision()})", baseline, whole)
exact = Network(store.prepare(RESNET50, ignore) / "model.xml", exact=True)
compare(f"OpenVINO, {fastest_precision()}", baseline, median_ms(lambda: ours.network(pixels)))
compare("OpenVINO, f32", baseline, median_ms(lambda: exact(pixels)))

model = transformers.AutoModelForImageClassification.from_pretrained(download(hub.RESNET50, ignore))
tensor = torch.from_numpy(pixels).permute(0, 3, 1, 2).contiguous()
with torch.no_grad():
    compare("PyTorch", baseline, median_ms(lambda: model(tensor)))
exported = io.BytesIO()
torch.onnx.export(model, (tensor,), exported, input_names=["pixels"], dynamo=False)
session = onnxruntime.InferenceSession(exported.getvalue())
compare("ONNX Runtime", baseline, median_ms(lambda: session.run(None, {"pixels": tensor.numpy()})))
