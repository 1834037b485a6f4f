"""The detector beside Transformers' default, on the built-in photos and any in AI_LAB_DATA.

python -m benchmarks.detection [PHOTOS]
"""

import os
import statistics
import sys
from pathlib import Path

import numpy as np
from transformers import DetrImageProcessorPil

from benchmarks.timing import compare, timed
from models import paths, store
from models.data.images import read_image
from models.pretrained import hub
from models.pretrained.detection import DETECTOR
from models.pretrained.detection_boxes import overlap
from models.pretrained.detection_standalone import detect, load
from models.pretrained.download import download
from models.progress import ignore
from models.runtime import fastest_precision

files = sorted(paths.ASSETS.glob("photos/*.jpg"))
if data := os.environ.get("AI_LAB_DATA"):
    files += sorted(Path(data).glob("photos/*.jpg"))
    files += sorted(Path(data).glob("imagenet_sample/*.JPEG"))[::-5]
files = files[: int(sys.argv[1]) if sys.argv[1:] else 40]

snapshot = download(hub.DETR, ignore)
library = load(snapshot), DetrImageProcessorPil.from_pretrained(snapshot)
ours = store.get(DETECTOR)
times, same_top, overlaps = [], [], []
for file in files:
    photo = read_image(file.read_bytes())
    their_ms, theirs = timed(detect, *library, photo, 0.0)
    our_ms, guesses = timed(ours.guess, np.asarray(photo))
    times.append((their_ms, our_ms))
    same_top.append(theirs.names[theirs.scores.argmax()] == guesses.names[guesses.scores.argmax()])
    for index in np.flatnonzero(theirs.scores > 0.9):
        same_name = guesses.names[index] == theirs.names[index]
        overlaps.append(same_name * overlap(guesses.boxes[index], theirs.boxes[index]).iou)

their_ms, our_ms = map(statistics.median, zip(*times, strict=True))
note = f"same top answer on {sum(same_top)} of {len(files)} photos"
compare(f"DETR, one photo ({fastest_precision()})", their_ms, our_ms, note)
matched = sum(iou > 0.9 for iou in overlaps)
print(f"Objects above 90% with the same name and an IoU over 0.9: {matched} of {len(overlaps)}")
