"""The attention lesson's model calls beside Transformers' defaults.

Run: python -m benchmarks.attention [SENTENCES]
"""

import statistics
import sys
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

import numpy as np
import torch
import transformers

from benchmarks.timing import compare, timed
from models import store
from models.pretrained import hub, tasks
from models.pretrained.attention import chat, maps, stepping
from models.pretrained.download import download
from models.progress import ignore

ENGLISH = product(
    ["The old farmer", "My little sister", "A tired doctor", "Nobody in our class", "She"],
    ["bought a red bicycle", "lost the keys", "wrote to the mayor", "cooked noodles"],
    ["because it was raining.", "before the train left.", "and then went home."],
)
CHINESE = product(
    ["老農夫", "我的妹妹", "疲倦的醫生", "班上的同學", "她"],
    ["買了紅色的腳踏車", "弄丟了鑰匙", "寫信給市長", "煮了一碗麵"],
    ["，因為外面在下雨。", "，火車卻開走了。", "，然後就回家了。"],
)
QUESTIONS = ["Why is the sky blue?", "Name three fruits.", "What is a noun?", "How do bees fly?"]
REPLY_TOKENS = 40


def race(
    name: str,
    inputs: Sequence[Any],
    theirs: Callable[[Any], Any],
    ours: Callable[[Any], Any],
    note: Callable[[list[tuple[Any, Any]]], str],
) -> None:
    times, answers = [], []
    for work in (theirs, ours):  # in turn, or one's idle threads would slow the other
        work(inputs[0])
        results = [timed(work, given) for given in inputs]
        times.append(statistics.median(ms for ms, _ in results))
        answers.append([answer for _, answer in results])
    compare(name, times[0], times[1], note(list(zip(*answers, strict=True))))


def same_top(pairs: list[tuple[Any, Any]]) -> str:
    return f"same top answer {np.mean([a == b for a, b in pairs]):.1%} of {len(pairs)}"


def same_maps(pairs: list[tuple[np.ndarray, np.ndarray]]) -> str:
    same = np.concatenate([(a.argmax(-1) == b.argmax(-1)).ravel() for a, b in pairs]).mean()
    worst = max(np.abs(a - b).max() for a, b in pairs)
    return f"same strongest key {same:.1%}, largest difference {worst:.4f}"


def load(model: hub.HubModel | None, kind: Any, **options: Any) -> tuple[Any, Any]:
    assert model
    folder = download(model, ignore)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    return tokenizer, kind.from_pretrained(folder, **options)


def attention_maps(name: str, route: tasks.Route, texts: list[str]) -> None:
    tokenizer, model = load(route.model, transformers.AutoModel, attn_implementation="eager")
    converted = store.get(route.entry)

    def theirs(text: str) -> np.ndarray:
        output = model(**tokenizer(text, return_tensors="pt"), output_attentions=True)
        return torch.cat(output.attentions).numpy()

    race(f"attention, {name}", texts, theirs, lambda t: maps.look(converted, t).weights, same_maps)


def guesses(texts: list[str]) -> None:
    bert = store.get(tasks.ROUTES["fill-mask"]["en"].entry)
    fill = transformers.pipeline("fill-mask", str(download(hub.MASKED_ENGLISH, ignore)))
    race(
        "hidden word",
        [text.replace(f" {text.split()[3]} ", " [MASK] ", 1) for text in texts],
        lambda text: fill(text)[0]["token_str"],
        lambda text: next(iter(maps.guess_hidden(bert, text))),
        same_top,
    )
    gpt = store.get(tasks.ROUTES["text-generation"]["en"].entry)
    _tokenizer, model = load(hub.GPT, transformers.AutoModelForCausalLM)
    race(
        "next token",
        [stepping.opening(gpt, text)[: 4 + index % 6] for index, text in enumerate(texts)],
        lambda ids: int(model(torch.tensor([ids])).logits[0, -1].argmax()),
        lambda ids: stepping.next_token(gpt, ids).ids[0],
        same_top,
    )


def replies(questions: list[str]) -> None:
    converted = store.get(chat.ENTRY)
    chats = [chat.conversation(converted, [], question) for question in questions]
    options = {"max_new_tokens": REPLY_TOKENS, "repetition_penalty": chat.REPETITION_PENALTY}

    def ours(messages: list[chat.Message]) -> str:
        return list(chat.reply(converted, messages, REPLY_TOKENS))[-1].text

    def against(dtype: str) -> None:
        tokenizer, model = load(hub.CHAT, transformers.AutoModelForCausalLM, dtype=dtype)

        def theirs(messages: list[chat.Message]) -> str:
            inputs = tokenizer(chat.script(messages), return_tensors="pt")
            ids = model.generate(**inputs, **options)[0, inputs["input_ids"].shape[1] :]
            return tokenizer.decode(ids, skip_special_tokens=True)

        race(f"whole chat reply, library dtype {dtype}", chats, theirs, ours, same_top)

    against("auto")  # bf16, whose rounding changes the library's own replies
    against("float32")


def main(count: int = 60) -> None:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    torch.set_grad_enabled(False)
    english, chinese = list(map(" ".join, ENGLISH))[:count], list(map("".join, CHINESE))[:count]
    attention_maps("English BERT", tasks.ROUTES["fill-mask"]["en"], english)
    attention_maps("Chinese BERT", tasks.ROUTES["fill-mask"]["zh"], chinese)
    attention_maps("GPT", tasks.ROUTES["text-generation"]["en"], english)
    guesses(english)
    replies(QUESTIONS[: 1 + count // 15])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
