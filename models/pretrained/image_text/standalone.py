"""The same comparison through the ordinary libraries, for the lesson's notebook."""

import io
from dataclasses import dataclass

import numpy as np
import torch
from PIL import Image
from scipy.special import softmax
from sentence_transformers import SentenceTransformer
from transformers import AutoImageProcessor, AutoModel, PreTrainedTokenizerFast


@dataclass(frozen=True)
class Scores:
    cosines: np.ndarray  # one for each caption
    shares: np.ndarray  # they add up to 1, even if no caption fits


def scores(picture: np.ndarray, captions: np.ndarray, sharpness: float) -> Scores:
    """`picture` is (width,) and `captions` is (captions, width)."""
    lengths = np.linalg.norm(captions, axis=1) * np.linalg.norm(picture)
    cosines = captions @ picture / lengths  # ✎ the dot products, divided by the lengths
    shares = softmax(sharpness * cosines)  # ✎ stretch the cosines, then make them add up to 1
    return Scores(cosines, shares)


def with_siglip(model: str, revision: str, jpeg: np.ndarray, captions: list[str]) -> Scores:
    """`jpeg` is a file's bytes. For a photo of your own, use Image.open("my-photo.jpg")."""
    photo = Image.open(io.BytesIO(jpeg.tobytes()))
    network = AutoModel.from_pretrained(model, revision=revision)
    tokenizer = PreTrainedTokenizerFast.from_pretrained(model, revision=revision)
    processor = AutoImageProcessor.from_pretrained(model, revision=revision)
    # SigLIP learnt from captions padded to 64 tokens. Any other length gives nonsense, silently.
    tokens = tokenizer(captions, padding="max_length", max_length=64, truncation=True)
    pixels = processor(photo, return_tensors="pt")["pixel_values"]
    with torch.no_grad():
        output = network(input_ids=torch.tensor(tokens["input_ids"]), pixel_values=pixels)
    sharpness = network.logit_scale.exp().item()
    return scores(output.image_embeds[0].numpy(), output.text_embeds.numpy(), sharpness)


def with_clip(
    model: str, text_model: str, text_revision: str, jpeg: np.ndarray, captions: list[str]
) -> Scores:
    """`jpeg` is a file's bytes. For a photo of your own, use Image.open("my-photo.jpg")."""
    photo = Image.open(io.BytesIO(jpeg.tobytes()))
    picture_encoder = SentenceTransformer(model)
    text_encoder = SentenceTransformer(text_model, revision=text_revision)
    sharpness = picture_encoder[0].auto_model.logit_scale.exp().item()
    return scores(picture_encoder.encode([photo])[0], text_encoder.encode(captions), sharpness)
