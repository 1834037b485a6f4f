"""Download a hub model with progress, then convert it. This runs as a job, off the web process."""

import io
from pathlib import Path
from typing import Any

from huggingface_hub import snapshot_download
from safetensors import SafetensorError
from tqdm.auto import tqdm

from models.pretrained.hub import MODELS, HubModel
from models.problem import Problem
from models.progress import Progress, Report

FILES = ["model.safetensors", "[0-9]_*/model.safetensors", "*.json", "*.txt"]
OTHER_RUNTIMES = ["onnx/*", "openvino/*", "coreml/*"]


def download(model: HubModel, report: Report, *, afresh: bool = False) -> Path:
    total = model.megabytes * 10**6

    class Reporter(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            options.pop("name", None)
            super().__init__(*args, **options | {"file": io.StringIO(), "disable": False})

        def display(self, *_: Any, **__: Any) -> None:
            if self.unit == "B" and self.n:
                report(Progress("downloading", min(int(self.n), total), total))

    try:
        return Path(
            snapshot_download(
                model.repository,
                revision=model.revision,
                allow_patterns=FILES,
                ignore_patterns=OTHER_RUNTIMES,
                force_download=afresh,
                tqdm_class=Reporter,
            )
        )
    except Exception as error:  # the hub client raises a dozen unrelated kinds
        raise Problem(
            "{name} ({megabytes} MB) could not be downloaded. Check the server's internet "
            "connection and disk space, then try again. A teacher can run “ai-lab fetch” "
            "before class. The rest of the app still works.",
            name=model.repository,
            megabytes=model.megabytes,
        ) from error


def download_and_convert(repository: str, folder: str, report: Report) -> None:
    model = MODELS[repository]
    snapshot = download(model, report)
    report(Progress("converting"))
    from models.pretrained.convert import convert  # PyTorch takes seconds to import

    try:
        convert(model.kind, snapshot, Path(folder))
    except (SafetensorError, OSError, ValueError):  # Hugging Face's cached copy is damaged
        snapshot = download(model, report, afresh=True)
        report(Progress("converting"))
        convert(model.kind, snapshot, Path(folder))
