"""Knowledge distillation: slow, well-read teachers label text for the small networks to copy."""

import random
from collections.abc import Iterator

import numpy as np
import torch
import transformers
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline

from models.data.reviews import Reviews
from models.neural.sentiment.text import Vocabulary, folded
from models.pretrained import hub
from models.pretrained.download import download
from models.progress import ignore
from models.runtime import fastest_precision

FROZEN_LAYERS = 6
BATCH = 32
MAX_TOKENS = 128


def tfidf_classifier(reviews: Reviews) -> Pipeline:
    """Counts of one to three characters, and logistic regression."""
    counts = TfidfVectorizer(
        analyzer="char", ngram_range=(1, 3), preprocessor=folded, sublinear_tf=True
    )
    return make_pipeline(counts, LogisticRegression(C=10, max_iter=1000)).fit(
        reviews.texts, reviews.labels
    )


class Bert:
    def __init__(self, seed: int) -> None:
        torch.manual_seed(seed)
        transformers.logging.set_verbosity_error()  # the new classifier layer is expected
        self.snapshot = snapshot = download(hub.MASKED_CHINESE, ignore)
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(snapshot)
        self.model = transformers.AutoModelForSequenceClassification.from_pretrained(snapshot)

    def embeddings(self, vocabulary: Vocabulary, width: int) -> np.ndarray:
        """BERT's own character vectors, shrunk: similar characters start out close together."""
        ids = self.tokenizer.convert_tokens_to_ids(["[PAD]", "[UNK]", *vocabulary.known])
        vectors = self.model.get_input_embeddings().weight.detach().numpy()[ids]
        return 0.2 * PCA(width, whiten=True, random_state=0).fit_transform(vectors)

    def fine_tune(self, reviews: Reviews, epochs: int, rng: np.random.Generator) -> None:
        for part in (self.model.bert.embeddings, *self.model.bert.encoder.layer[:FROZEN_LAYERS]):
            part.requires_grad_(False)
        learning = [weight for weight in self.model.parameters() if weight.requires_grad]
        optimizer = torch.optim.AdamW(learning, lr=6e-5, fused=True)
        batches = list(self._batches(reviews.texts))
        steps = epochs * len(batches)
        schedule = transformers.get_linear_schedule_with_warmup(optimizer, steps // 10, steps)
        labels = torch.tensor(reviews.labels)
        self.model.train()
        for epoch in range(epochs):
            print(f"Teacher, epoch {epoch + 1}/{epochs}", flush=True)
            for index in rng.permutation(len(batches)):
                rows, inputs = batches[index]
                with _autocast():
                    loss = self.model(**inputs, labels=labels[rows]).loss
                loss.backward()
                torch.nn.utils.clip_grad_norm_(learning, 1.0)
                optimizer.step()
                schedule.step()
                optimizer.zero_grad()

    def positive(self, texts: list[str]) -> np.ndarray:
        self.model.eval()
        probabilities = np.zeros(len(texts))
        with torch.no_grad(), _autocast():
            for rows, inputs in self._batches(texts):
                probabilities[rows] = self.model(**inputs).logits.float().softmax(1)[:, 1]
        return probabilities

    def reworded(self, texts: list[str], rng: random.Random) -> list[str]:
        """Hide a fifth of each text and let the original BERT fill it in with other words."""
        writer = transformers.AutoModelForMaskedLM.from_pretrained(self.snapshot).eval()
        tokens = self.tokenizer.convert_ids_to_tokens(range(len(self.tokenizer)))
        foreign = torch.tensor([not (len(t) == 1 and "一" <= t <= "鿿") for t in tokens])
        torch.manual_seed(rng.randrange(2**31))
        results = []
        with torch.no_grad(), _autocast():
            for _, inputs in self._batches(texts):
                ids = inputs["input_ids"].clone()
                hidden = (torch.rand(ids.shape) < 0.2) & ~foreign[ids]
                inputs["input_ids"][hidden] = self.tokenizer.mask_token_id
                logits = writer.cls(writer.bert(**inputs).last_hidden_state[hidden]).float()
                best = logits.masked_fill(foreign, -torch.inf).topk(20)
                drawn = torch.multinomial((best.values / 1.5).softmax(1), 1)
                ids[hidden] = best.indices.gather(1, drawn)[:, 0]
                results += self.tokenizer.batch_decode(ids, skip_special_tokens=True)
        return [text.replace(" ", "") or "。" for text in results]

    def _batches(self, texts: list[str]) -> Iterator[tuple[np.ndarray, dict[str, torch.Tensor]]]:
        """Texts of like length go together, so that little time is spent on padding."""
        order = np.argsort([len(text) for text in texts], kind="stable")
        for rows in np.array_split(order, max(1, len(texts) // BATCH)):
            batch = [folded(texts[row]) for row in rows]
            yield (
                rows,
                self.tokenizer(
                    batch, padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt"
                ),
            )


def _autocast() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=fastest_precision() == "bf16")
