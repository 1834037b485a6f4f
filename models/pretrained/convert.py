"""Trace a PyTorch model once and save it for OpenVINO."""

import pkgutil
import shutil
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import openvino as ov
import torch
import transformers
from torch import Tensor
from transformers import DynamicCache, EncoderDecoderCache

from models import store
from models.problem import Problem

ENCODERS: dict[str, Any] = {
    "masked": transformers.AutoModelForMaskedLM,
    "tokens": transformers.AutoModelForTokenClassification,
    "spans": transformers.AutoModelForQuestionAnswering,
    "sequence": transformers.AutoModelForSequenceClassification,
}
IDS = torch.tensor([[5, 6, 7], [8, 9, 1]])  # any ids will do for tracing
MASK = torch.tensor([[1, 1, 1], [1, 1, 0]])


def convert(kind: str, snapshot: Path, folder: Path) -> None:
    warnings.simplefilter("ignore")  # tracing warns about every shape check
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    own = {"resnet": _resnet, "sentences": _sentences, "gpt": causal, "t5": _t5}
    if kind in ENCODERS:
        graphs = {"model": _encoder(kind, snapshot)}
    else:
        graphs = (own.get(kind) or pkgutil.resolve_name(kind))(snapshot)
    # A converter may also give the text of its own JSON files, in place of the usual two.
    own_files = {name: graphs.pop(name) for name in list(graphs) if name.endswith(".json")}
    if reads_text := not own_files and any(snapshot.glob("tokenizer*.json")):
        tokenizer = transformers.AutoTokenizer.from_pretrained(snapshot).backend_tokenizer
        tokenizer.no_truncation()
        tokenizer.no_padding()
    try:
        for name, graph in graphs.items():
            # Rounded weights change a long text now and then, and write it no faster.
            ov.save_model(graph, folder / f"{name}.xml", compress_to_fp16=kind not in ("gpt", "t5"))
        for name, text in own_files.items():
            (folder / name).write_text(text, "utf-8")
        if not own_files:
            shutil.copyfile(snapshot / "config.json", folder / "config.json")
        if reads_text:
            (folder / "tokenizer.json").write_text(tokenizer.to_str(), "utf-8")
    except (OSError, RuntimeError) as error:
        raise Problem(store.NOT_SAVED) from error


def trace(model: torch.nn.Module, forward: Callable[..., Any], *example: Tensor) -> ov.Model:
    class Traced(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.model = model

        def forward(self, *inputs: Tensor) -> Any:
            return forward(*inputs)

    with torch.no_grad():
        return ov.convert_model(Traced().eval(), example_input=example)


def _resnet(snapshot: Path) -> dict[str, ov.Model]:
    model = transformers.AutoModelForImageClassification.from_pretrained(snapshot)
    processor = transformers.ImageProcessingMixin.get_image_processor_dict(snapshot)[0]
    mean, deviation = (torch.tensor(processor[key]) for key in ("image_mean", "image_std"))

    def forward(pixels: Tensor) -> tuple[Tensor, ...]:  # (1, 224, 224, 3), 0 to 255
        scaled = ((pixels / 255 - mean) / deviation).permute(0, 3, 1, 2)
        output = model.resnet(scaled)
        logits = model.classifier(output.pooler_output)[0]  # (1000,)
        # The winning score is the average of this map, so the map shows where it came from.
        weights = model.classifier[1].weight.index_select(0, logits.argmax()[None])  # (1, 2048)
        evidence = (weights @ output.last_hidden_state[0].flatten(1)).reshape(7, 7)
        return logits, evidence, output.pooler_output.flatten()

    graph = trace(model, forward, torch.zeros(1, 224, 224, 3))
    graph.reshape([1, 224, 224, 3])
    return {"model": graph}


def _sentences(snapshot: Path) -> dict[str, ov.Model]:
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(str(snapshot), device="cpu")

    def forward(ids: Tensor, mask: Tensor) -> Tensor:  # (texts, tokens) → (texts, 384)
        return model({"input_ids": ids, "attention_mask": mask})["sentence_embedding"]

    return {"model": trace(model, forward, IDS, MASK)}


def _encoder(kind: str, snapshot: Path) -> ov.Model:
    model = ENCODERS[kind].from_pretrained(snapshot)

    def forward(ids: Tensor, mask: Tensor) -> tuple[Tensor, ...]:
        return model(input_ids=ids, attention_mask=mask).to_tuple()

    def forward_at_blanks(ids: Tensor, mask: Tensor, blanks: Tensor, watched: Tensor) -> Any:
        """Scoring the whole vocabulary is a third of the work, so do it only where it is wanted."""

        def keep_blanks(_module: Any, _inputs: Any, output: Any) -> None:
            output["last_hidden_state"] = output.last_hidden_state.index_select(1, blanks)

        projections = _outputs_of(model, (".query", ".key", ".q_lin", ".k_lin"))
        with model.base_model.register_forward_hook(keep_blanks), projections as found:
            logits = forward(ids, mask)[0]
        # Each layer's queries, then its keys: (2 × layers, watched tokens, heads × width).
        return logits, torch.cat([tensor.index_select(1, watched) for tensor in found])

    if kind == "masked":
        return trace(model, forward_at_blanks, IDS, MASK, torch.tensor([0, 1]), torch.tensor([2]))
    return trace(model, forward, IDS, MASK)


@contextmanager
def _outputs_of(model: torch.nn.Module, endings: tuple[str, ...]) -> Iterator[list[Tensor]]:
    """Asking for the attention weights would undo the fused kernel. Queries and keys are free."""
    found: list[Tensor] = []
    with ExitStack() as hooks:
        for name, module in model.named_modules():
            if name.endswith(endings):
                hooks.enter_context(module.register_forward_hook(lambda *io: found.append(io[2])))
        yield found


def _cache(tensors: tuple[Tensor, ...]) -> DynamicCache:
    return DynamicCache(list(zip(tensors[::2], tensors[1::2], strict=True)))


def _flat(cache: Any) -> list[Tensor]:
    return [tensor for layer in cache.layers for tensor in (layer.keys, layer.values)]


def _example_cache(layers: int, heads: int, width: int, length: int) -> list[Tensor]:
    return [torch.zeros(1, heads, length, width) for _ in range(2 * layers)]


def causal(snapshot: Path) -> dict[str, ov.Model]:
    model = transformers.AutoModelForCausalLM.from_pretrained(snapshot, dtype=torch.float32)
    config = model.config

    def forward(ids: Tensor, *past: Tensor) -> tuple[Tensor, ...]:
        """New ids and the earlier tokens' keys and values → next logits, keys and values."""
        everything = torch.arange(past[0].shape[2] + ids.shape[1])
        positions = everything[past[0].shape[2] :]
        future = (everything > positions[:, None]).float()[None, None] * -1e9
        cache = _cache(past)
        with _outputs_of(model, (".c_attn",)) as found:
            output = model(
                ids,
                position_ids=positions[None],
                attention_mask=future,
                past_key_values=cache,
                logits_to_keep=1,
            )
        # GPT-2 ends with its queries too: (layers, new tokens, heads × width).
        queries = [torch.cat([qkv[..., : config.hidden_size] for qkv in found])] if found else []
        return output.logits[0, -1], *_flat(cache), *queries

    heads = getattr(config, "num_key_value_heads", config.num_attention_heads)
    width = config.hidden_size // config.num_attention_heads
    past = _example_cache(config.num_hidden_layers, heads, width, 2)
    return {"decoder": trace(model, forward, IDS[:1], *past)}


def _t5(snapshot: Path) -> dict[str, ov.Model]:
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(
        snapshot, attn_implementation="eager"
    )
    config = model.config
    shape = (config.num_decoder_layers, config.num_heads, config.d_kv)
    count = 2 * config.num_decoder_layers

    def encode(ids: Tensor) -> tuple[Tensor, ...]:
        """The source's keys and values for each decoder layer, (1, heads, tokens, width)."""
        hidden = model.encoder(ids).last_hidden_state
        attentions = [block.layer[1].EncDecAttention for block in model.decoder.block]
        return tuple(
            projection(hidden).view(1, -1, *shape[1:]).transpose(1, 2)
            for attention in attentions
            for projection in (attention.k, attention.v)
        )

    def decode(last_id: Tensor, *caches: Tensor) -> tuple[Tensor, ...]:
        past, source = _cache(caches[:count]), _cache(caches[count:])
        output = model(
            encoder_outputs=(torch.zeros(1, 1, config.d_model),),  # unused: `source` has it all
            decoder_input_ids=last_id,
            decoder_attention_mask=torch.zeros(1, 1, 1, 1),  # one new token may see everything
            past_key_values=EncoderDecoderCache(past, source),
        )
        return output.logits[0, -1], *_flat(past)

    caches = [*_example_cache(*shape, 2), *_example_cache(*shape, 4)]
    return {
        "encoder": trace(model, encode, IDS[:1]),
        "decoder": trace(model, decode, IDS[:1, :1], *caches),
    }
