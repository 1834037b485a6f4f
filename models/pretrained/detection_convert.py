"""Trace DETR for OpenVINO, for photos of any shape."""

from pathlib import Path

import openvino as ov
import torch
from torch import Tensor
from transformers import ImageProcessingMixin

from models.pretrained.convert import trace
from models.pretrained.detection_standalone import load


def graphs(snapshot: Path) -> dict[str, ov.Model]:
    model = load(snapshot, attn_implementation="eager")  # the fused kind hides its weights
    processor = ImageProcessingMixin.get_image_processor_dict(snapshot)[0]
    mean, deviation = (torch.tensor(processor[key]) for key in ("image_mean", "image_std"))

    def forward(pixels: Tensor) -> tuple[Tensor, ...]:  # (1, rows, columns, 3), 0 to 255
        scaled = ((pixels / 255 - mean) / deviation).permute(0, 3, 1, 2)
        output = model(scaled, output_attentions=True)
        attention = output.cross_attentions[-1][0].mean(0)  # (100, patches), over the 8 heads
        return output.logits[0], output.pred_boxes[0], attention

    graph = trace(model, forward, torch.zeros(1, 96, 128, 3))
    graph.reshape([1, -1, -1, 3])
    return {"model": graph}
