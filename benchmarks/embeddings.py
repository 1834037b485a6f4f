"""Sentence vectors beside sentence-transformers' default, and the skip-gram's analogies."""

import numpy as np
from sentence_transformers import SentenceTransformer

from benchmarks.timing import compare, median_ms
from models import store
from models.pretrained import hub
from models.pretrained.download import download
from models.pretrained.embeddings import corpus, examples, geometry, sentences, skip_gram
from models.progress import ignore
from models.runtime import fastest_precision

library = SentenceTransformer(str(download(hub.SENTENCES, ignore)), device="cpu")
ours = store.get(sentences.ENCODER)
notices = sentences.lines_of(examples.NOTICES)
questions = [question for question, _ in examples.QUESTIONS.values()]
pairs = sentences.lines_of(examples.TRANSLATIONS)

for name, texts in {
    "One question": questions[:1],
    "6 sentences": pairs,
    "16 notices": notices,
}.items():
    compare(
        f"{name} ({fastest_precision()})",
        median_ms(lambda texts=texts: library.encode(texts)),  # type: ignore[misc]
        median_ms(lambda texts=texts: sentences.read(ours, texts)),  # type: ignore[misc]
    )

generated = {language: corpus.generated(language) for language in ("en", "zh")}
queries = questions + pairs + sentences.lines_of(examples.TRAPS)
queries += [text.line(n) for text in generated.values() for n in range(text.sentence[-1] + 1)]
theirs = np.asarray(library.similarity(library.encode(queries), library.encode(notices)))
cosines = sentences.read(ours, queries).vectors @ sentences.read(ours, notices).vectors.T
same = (cosines.argmax(axis=1) == theirs.argmax(axis=1)).sum()
gap = np.abs(cosines - theirs).max()
print(f"Same top notice for {same} of {len(queries)} queries; cosines differ by {gap:.4f} at most")

analogies = corpus.analogies()
for language, text in generated.items():
    right = []
    for seed in range(21):
        vectors = skip_gram.train(text.ids, text.sentence, 3, 16, seed).vectors[-1]
        right.append(sum(geometry.analogy(vectors, *q[:3]).order[0] == q[3] for q in analogies))
    print(f"Analogies, {language}, 21 starts: {min(right)} to {max(right)} of {len(analogies)}")

longest = corpus.from_text(" ".join(map(str, np.random.default_rng(0).integers(0, 200, 2800))))
for name, text, window, size in [("default", generated["en"], 3, 16), ("largest", longest, 5, 32)]:
    arguments = (text.ids, text.sentence, window, size, 0)
    took = median_ms(lambda given=arguments: skip_gram.train(*given), 9)  # type: ignore[misc]
    print(f"Skip-gram training, {name}: {took:.0f} ms")
