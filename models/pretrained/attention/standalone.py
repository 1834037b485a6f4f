"""The same models through Transformers itself, for the lesson's notebooks."""

from dataclasses import dataclass

import numpy as np
import torch
from transformers import (
    AutoModel,
    AutoModelForCausalLM,
    AutoTokenizer,
    LogitsProcessorList,
    SuppressTokensLogitsProcessor,
    TemperatureLogitsWarper,
    TopKLogitsWarper,
    TopPLogitsWarper,
    pipeline,
)


@dataclass(frozen=True)
class Looked:
    tokens: list[str]
    weights: np.ndarray  # (layers, heads, tokens, tokens)


@dataclass(frozen=True)
class Guessed:
    tokens: list[str]
    chances: np.ndarray


@dataclass(frozen=True)
class Replied:
    script: str
    text: str


def attention_weights(name: str, revision: str, text: str) -> Looked:
    inputs = AutoTokenizer.from_pretrained(name, revision=revision)(text, return_tensors="pt")
    model = AutoModel.from_pretrained(name, revision=revision, attn_implementation="eager")
    with torch.no_grad():
        output = model(inputs["input_ids"], output_attentions=True)  # ✎ ask for the attention too
    return Looked(inputs.tokens(), torch.cat(output.attentions).numpy())


def fill_blank(name: str, revision: str, text: str, words: list[str]) -> Guessed:
    """The chance of each of `words`. Leave `targets` out to get the model's own top five."""
    fill = pipeline("fill-mask", name, revision=revision)
    guesses = fill(text, targets=words)  # ✎ fill in the [MASK]
    chances = np.array([guess["score"] for guess in guesses])
    return Guessed([guess["token_str"] for guess in guesses], chances)


def next_token_odds(
    name: str,
    revision: str,
    ids: list[int],
    banned: list[int],
    temperature: float = 1.0,
    top_k: int = 0,
    top_p: float = 1.0,
    count: int = 8,
) -> Guessed:
    """`ids` is the text so far, as in tokenizer("Some text")["input_ids"]."""
    tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
    model = AutoModelForCausalLM.from_pretrained(name, revision=revision)
    with torch.no_grad():
        logits = model(torch.tensor([ids])).logits[:, -1]  # ✎ the scores after the last token
    steps = LogitsProcessorList([SuppressTokensLogitsProcessor(banned)])
    steps.append(
        TemperatureLogitsWarper(float(temperature)) if temperature else TopKLogitsWarper(1)
    )
    steps += [TopKLogitsWarper(top_k or logits.shape[1]), TopPLogitsWarper(top_p)]
    best = steps(torch.tensor([ids]), logits)[0].softmax(dim=0).topk(count)
    return Guessed([tokenizer.decode(index) for index in best.indices], best.values.numpy())


def chat_reply(
    name: str,
    revision: str,
    messages: list[dict[str, str]],
    banned: list[int],
    limit: int,
    penalty: float,
) -> Replied:
    tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
    model = AutoModelForCausalLM.from_pretrained(name, revision=revision, dtype=torch.float32)
    script = tokenizer.apply_chat_template(messages, tokenize=False, add_generation_prompt=True)
    inputs = tokenizer(script, return_tensors="pt")
    options = {"max_new_tokens": limit, "repetition_penalty": penalty, "suppress_tokens": banned}
    ids = model.generate(**inputs, **options)[0]  # ✎ let the model go on writing
    written = ids[inputs["input_ids"].shape[1] :]
    return Replied(script, tokenizer.decode(written, skip_special_tokens=True))
