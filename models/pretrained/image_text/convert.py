"""Convert SigLIP, CLIP and CLIP's multilingual text encoder to one layout.

pictures.xml: (1, side, side, 3) from 0 to 255 → (1, width). captions.xml: ids, mask → (1, width).
"""

import json
from pathlib import Path
from typing import Any

import torch
import transformers
from tokenizers import Tokenizer
from torch import Tensor

from models.pretrained.convert import IDS, MASK, trace


def siglip(snapshot: Path) -> dict[str, Any]:
    model = transformers.AutoModel.from_pretrained(snapshot)
    length = model.config.text_config.max_position_embeddings

    def forward(ids: Tensor, mask: Tensor) -> Tensor:
        # SigLIP reads its answer at the last of 64 places, and learnt with the padding in view.
        # With a shorter row, or with the padding masked, it gives nonsense and no error.
        return model.get_text_features(ids * mask + end * (1 - mask)).pooler_output

    tokenizer = Tokenizer.from_file(str(snapshot / "tokenizer.json"))
    end = tokenizer.token_to_id("</s>")
    row = torch.ones(1, length, dtype=torch.int64)
    captions = trace(model, forward, row, row.clone())
    captions.reshape({0: [1, length], 1: [1, length]})
    tokenizer.enable_padding(length=length)
    return _pictures(model, snapshot, crop=False) | _captions(captions, tokenizer, length)


def clip(snapshot: Path) -> dict[str, Any]:
    """Only the picture side: the multilingual encoder stands in for its English text side."""
    folder = snapshot / json.loads((snapshot / "modules.json").read_text("utf-8"))[0]["path"]
    return _pictures(transformers.CLIPModel.from_pretrained(folder), folder, crop=True)


def multilingual(snapshot: Path) -> dict[str, Any]:
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(str(snapshot), device="cpu")

    def forward(ids: Tensor, mask: Tensor) -> Tensor:
        return model({"input_ids": ids, "attention_mask": mask})["sentence_embedding"]

    tokenizer = model.tokenizer.backend_tokenizer
    tokenizer.no_padding()
    return _captions(trace(model, forward, IDS, MASK), tokenizer, model.max_seq_length)


def _pictures(model: Any, folder: Path, *, crop: bool) -> dict[str, Any]:
    processor = transformers.ImageProcessingMixin.get_image_processor_dict(folder)[0]
    mean, deviation = (torch.tensor(processor[key]) for key in ("image_mean", "image_std"))
    side = model.config.vision_config.image_size

    def forward(pixels: Tensor) -> Tensor:
        scaled = ((pixels / 255 - mean) / deviation).permute(0, 3, 1, 2)
        return model.get_image_features(scaled).pooler_output

    graph = trace(model, forward, torch.zeros(1, side, side, 3))
    graph.reshape([1, side, side, 3])
    settings = {"side": side, "crop": crop, "sharpness": model.logit_scale.exp().item()}
    return {"pictures": graph, "pictures.json": json.dumps(settings)}


def _captions(graph: Any, tokenizer: Tokenizer, max_tokens: int) -> dict[str, Any]:
    tokenizer.enable_truncation(max_tokens)
    return {"captions": graph, "tokenizer.json": tokenizer.to_str()}
