"""The taught model as a zip: its weights, and a script that needs no AI Lab."""

import io
import json
import zipfile
from collections.abc import Sequence

from classroom import export
from models.neural.softmax_head import Head
from models.pretrained import hub

PREDICT = export.Call("models.pretrained.teachable_standalone:predict", {})
LIBRARIES = "numpy\nscipy\npillow\npillow-heif\ntorch\ntransformers\n"
START = '''"""Your model from AI Lab. The first run downloads ResNet50 (103 MB).

pip install -r requirements.txt
python predict.py photo.jpg another.heic
"""

import sys'''
MAIN = """if __name__ == "__main__":
    sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal has every character
    for photo in sys.argv[1:] or sys.exit(__doc__):
        print(photo)
        try:
            answer = predict(Path(__file__).with_name("model.json"), Path(photo))
        except (Problem, OSError) as problem:
            sys.exit(str(problem))
        for name, probability in sorted(answer.items(), key=lambda item: -item[1]):
            print(f"  {probability:6.1%}  {name}")
"""


def bundle(classes: Sequence[str], head: Head) -> bytes:
    """The classes' names go only into the JSON, never into code or a path."""
    taught = {
        "format": 1,
        "model": hub.RESNET50.repository,
        "revision": hub.RESNET50.revision,
        "classes": list(classes),
        "weights": head.weights.tolist(),
        "bias": head.bias.tolist(),
    }
    cells = export.cells([PREDICT])
    imports, *definitions = cells[: cells.index(export.SHOW)]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("predict.py", "\n\n\n".join([f"{START}\n{imports}", *definitions, MAIN]))
        archive.writestr("model.json", json.dumps(taught, ensure_ascii=False))
        archive.writestr("requirements.txt", LIBRARIES)
    return packed.getvalue()
