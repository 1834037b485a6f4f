"""The hub models that the app uses, each pinned to the revision that was tested."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from models import jobs
from models.progress import Progress, Report
from models.store import Entry, Model

Kind = Literal["resnet", "sentences", "masked", "tokens", "spans", "sequence", "gpt", "t5"]


@dataclass(frozen=True)
class HubModel:
    repository: str
    revision: str
    kind: Kind | str  # or "module:function", which takes the download and gives graphs by name
    megabytes: int  # of the download
    licence: str = "Apache-2.0"
    languages: tuple[str, ...] = ("en",)
    conversion: int = 1  # raise this when its converter changes what it writes

    def entry(self, load: Callable[[Path], Model]) -> Entry[Model]:
        settings = {"revision": self.revision, "kind": self.kind, "conversion": self.conversion}
        return Entry(self.repository.replace("/", "--"), settings, load, self._build)

    def _build(self, folder: Path, report: Report) -> None:
        report(Progress("downloading", 0, self.megabytes * 10**6))
        jobs.run(
            "models.pretrained.download:download_and_convert",
            report,
            repository=self.repository,
            folder=str(folder),
        )


RESNET50 = HubModel(
    "microsoft/resnet-50",
    "34c2154c194f829b11125337b98c8f5f9965ff19",
    "resnet",
    103,
    languages=(),
    conversion=2,
)
DETR = HubModel(
    "facebook/detr-resnet-50",
    "1d5f47bd3bdd2c4bbfa585418ffe6da5028b4c0b",
    "models.pretrained.detection_convert:graphs",
    167,
    languages=(),
)
SENTENCES = HubModel(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "sentences",
    480,
    languages=("zh", "en", "other"),
)
MASKED_ENGLISH = HubModel(
    "distilbert/distilbert-base-uncased",
    "12040accade4e8a0f71eabdb258fecc2e7e948be",
    "masked",
    269,
    conversion=2,
)
MASKED_CHINESE = HubModel(
    "google-bert/bert-base-chinese",
    "8f23c25b06e129b6c986331a13d8d025a92cf0ea",
    "masked",
    412,
    languages=("zh",),
    conversion=2,
)
ENTITIES = HubModel(
    "dslim/bert-base-NER", "d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc", "tokens", 434, "MIT"
)
ANSWERS = HubModel(
    "distilbert/distilbert-base-cased-distilled-squad",
    "564e9b582944a57a3e586bbb98fd6f0a4118db7f",
    "spans",
    261,
)
SENTIMENT = HubModel(
    "distilbert/distilbert-base-uncased-finetuned-sst-2-english",
    "714eb0fa89d2f80546fda750413ed43d93601a13",
    "sequence",
    268,
)
ENTAILMENT = HubModel(
    "cross-encoder/nli-MiniLM2-L6-H768", "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d", "sequence", 331
)
GPT = HubModel(
    "distilbert/distilgpt2", "2290a62682d06624634c1f46a6ad5be0f47f38aa", "gpt", 356, conversion=2
)
CHAT = HubModel(
    "HuggingFaceTB/SmolLM2-135M-Instruct",
    "12fd25f77366fa6b3b4b768ec3050bf629380bac",
    "models.pretrained.convert:causal",
    272,
)
T5 = HubModel("google-t5/t5-small", "df1b051c49625cf57a3d0d8d3863ed4d13564fe4", "t5", 243)
if os.environ.get("AI_LAB_IMAGE_TEXT", "").lower() == "clip":
    PICTURES = HubModel(
        "sentence-transformers/clip-ViT-B-32",
        "main",  # not pinned: no revision of these weights has been tested
        "models.pretrained.image_text.convert:clip",
        605,
        "see its model card",
        languages=(),
    )
    CAPTIONS = HubModel(
        "sentence-transformers/clip-ViT-B-32-multilingual-v1",
        "58edf8cada9e398793dca955574a48cbb7f18be2",
        "models.pretrained.image_text.convert:multilingual",
        544,
        languages=("zh", "en", "other"),
    )
else:
    PICTURES = CAPTIONS = HubModel(
        "google/siglip-base-patch16-224",
        "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed",
        "models.pretrained.image_text.convert:siglip",
        815,
    )

MODELS = {model.repository: model for model in list(globals().values()) if type(model) is HubModel}
