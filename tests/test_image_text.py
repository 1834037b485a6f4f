"""Pictures and words: known answers, the libraries' own numbers, and what happens to Chinese."""

import json
import os
import re
import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from doodles import DOODLES, arc, doodle, line
from PIL import Image

from benchmarks.driving import open_lesson
from classroom import export, language
from classroom.gallery import data_url
from demos.image_text import answers, layout, words
from demos.image_text.shelf import MAX_OWN, Shelf
from models import paths, store
from models.pretrained import hub
from models.pretrained.image_text import album, encoders, game
from models.pretrained.image_text.attack import with_note
from models.pretrained.image_text.english import to_english
from models.pretrained.imagenet import RESNET50
from models.problem import Problem

PHOTOS = [album.photo(name) for name in album.TITLES]


@pytest.fixture(scope="module")
def matcher():
    return encoders.matcher()


@pytest.fixture
def form():
    return answers.Form(*(texts[0] for texts in words.examples().values()), 50)


@pytest.fixture
def in_chinese():
    token = language.current.set("zh-TW")
    yield
    language.current.reset(token)


def test_each_photo_finds_its_label_and_each_caption_its_photo(matcher):
    assert matcher.match(PHOTOS, words.LABELS).shares.argmax(axis=1).tolist() == list(range(6))
    assert matcher.match(PHOTOS, words.CAPTIONS).cosines.argmax(axis=0).tolist() == [0, 1, 2, 3]


def test_shares_are_relative_and_cosines_are_not(matcher):
    wrong = matcher.match(PHOTOS[:1], words.WRONG_LABELS)
    both = matcher.match(PHOTOS[:1], [*words.WRONG_LABELS, "cat"])
    assert wrong.shares.sum() == pytest.approx(1)
    assert wrong.shares.max() > 0.5 > 0.05 > both.shares[0, :3].max()
    np.testing.assert_allclose(both.cosines[:, :3], wrong.cosines, atol=1e-6)


def test_meaning_finds_the_dark_copy_and_pixels_find_a_plain_colour(matcher):
    titles, pictures = zip(*album.built_in()[1:], strict=True)
    cosines = matcher.pictures(pictures) @ matcher.pictures(PHOTOS[:1])[0]
    assert titles[cosines.argmax()] == "A cat"
    assert titles[album.pixel_distances(PHOTOS[0], pictures).argmin()] == "A plain colour"
    greys = [Image.new("RGB", (9, 5), (level,) * 3) for level in (10, 40)]
    assert album.pixel_distances(greys[0], greys).tolist() == [0, 30]


def test_a_note_fools_it(matcher, form):
    assert "Fooled!" in answers.attack(matcher, form)
    assert "even without the note" in answers.attack(matcher, replace(form, note="Cat"))
    assert with_note(Image.new("RGB", (900, 1)), "W" * 24, 0.1).size == (448, 1)


def test_every_game_word_is_won_by_a_shaky_doodle_and_not_by_a_first_stroke(matcher):
    assert list(DOODLES) == game.WORDS
    lost = [w for w in DOODLES if not game.guess(matcher, doodle(DOODLES[w], seed=0)).wins(w)]
    assert lost == []
    for strokes in ([], [line(10, 10, 80, 70)], [arc(50, 50, 30)]):
        assert not any(map(game.guess(matcher, doodle(strokes)).wins, game.WORDS))


@pytest.mark.parametrize(
    ("typed", "english"),
    [
        ("café crème", "café crème"),
        ("一隻可愛的黑貓", "cute black cat"),
        ("熱狗", "hot dog"),
        ("紅色的iPhone", "red iPhone"),
        ("暹羅貓", "Siamese cat"),
        ("太空旅行", "space travel"),
    ],
)
def test_chinese_is_looked_up(typed, english):
    assert to_english(typed, words.phrases()) == english


@pytest.mark.parametrize("typed", ["不是貓", "a photo of a 龘", "ねこ", "ㄇㄠ", "的", "🐱"])
def test_what_cannot_be_looked_up_is_refused(typed):
    with pytest.raises(Problem, match=r"English|emoji"):
        words.for_model([typed])


def test_the_english_imagenet_names_are_the_models_own():
    names = (paths.ASSETS / "imagenet" / "names-en.txt").read_text("utf-8").splitlines()
    assert names == [store.get(RESNET50).english[str(i)].split(",")[0] for i in range(1000)]


def test_every_task_works_in_chinese_and_shows_the_english(matcher, in_chinese, form):
    pages = {name: task.answer(matcher, form) for name, task in layout.TASKS.items()}
    assert "貓 → cat" in pages["labels"]
    assert "綠眼睛的寵物 → a pet with green eyes" in pages["captions"]
    assert "太空旅行 → space travel" in pages["words"]
    assert "披薩 → pizza" in pages["attack"]
    chinese = words.examples()
    language.current.set("en")
    for box, texts in words.examples().items():
        for pair in zip(chinese[box], texts, strict=True):
            typed, english = (re.split(r"\n|、|, ", text) for text in pair)
            assert words.for_model(typed).read == english


def test_nothing_runs_twice(matcher, form, monkeypatch):
    first = answers.captions(matcher, form)
    for tower in (matcher.pictures, matcher.captions):
        monkeypatch.setattr(tower, "network", None)
    assert answers.captions(matcher, form) == first


def test_long_text_is_cut_with_a_message_and_markup_is_escaped(matcher, form):
    page = answers.search_by_words(matcher, replace(form, query="<b>cat " * 99))
    assert "reads 64 tokens" in page
    assert "<b>" not in page


def test_the_shelf_keeps_the_newest_photos_small_and_refuses_damage():
    shelf = Shelf()
    for level in range(MAX_OWN + 1):
        picture = data_url(Image.new("RGB", (800, 400), (20 * level, 0, 0)))
        shelf = Shelf.read(str(shelf.after(SimpleNamespace(picture=picture))))
    assert len(shelf.own_photos()) == MAX_OWN
    assert shelf.photo().size == (448, 224)
    assert shelf.photo().getpixel((0, 0))[0] == pytest.approx(20 * MAX_OWN, abs=3)
    assert shelf.after(SimpleNamespace(example="rocket")).photo() is album.photo("rocket")
    for damaged in ("", "[]", '{"chosen": "dog"}', '{"chosen": "", "own": [7]}'):
        with pytest.raises(Problem):
            Shelf.read(damaged).photo()


def test_the_notebook_gives_the_demos_numbers(matcher):
    calls = open_lesson("image-text", tab="code").session_state["calls"]
    notebook = {"__name__": __name__}
    exec(export.script(calls), notebook)
    ours = matcher.match(PHOTOS[:1], words.LABELS)
    np.testing.assert_allclose(notebook["result"].cosines, ours.cosines[0], atol=0.005)
    np.testing.assert_allclose(notebook["result"].shares, ours.shares[0], atol=0.01)
    assert any("____" in cell for cell in export.cells(calls, blanks=True))


def test_clip_is_fetched_only_when_chosen():
    script = "from models.pretrained.hub import MODELS; print(*MODELS)"
    environment = os.environ | {"AI_LAB_IMAGE_TEXT": "clip"}
    chosen = subprocess.check_output([sys.executable, "-c", script], env=environment, cwd=paths.APP)
    assert (chosen.count(b"clip-ViT-B-32"), chosen.count(b"siglip")) == (2, 0)
    assert not any("clip-ViT" in name for name in hub.MODELS)


def tiny_clip(folder, width=16):
    """Random weights, laid out as sentence-transformers saves CLIP."""
    import transformers

    size = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1}
    size |= {"num_attention_heads": 2}
    config = transformers.CLIPConfig(text_config=size, vision_config=size, projection_dim=width)
    tokenizer = transformers.CLIPTokenizer({"<|startoftext|>": 0, "<|endoftext|>": 1}, [])
    processor = transformers.CLIPProcessor(transformers.CLIPImageProcessorPil(), tokenizer)
    for part in (transformers.CLIPModel(config), processor, processor.image_processor):
        part.save_pretrained(folder / "0_CLIPModel")
    module = {"idx": 0, "name": "0", "path": "0_CLIPModel"}
    module["type"] = "sentence_transformers.models.CLIPModel"
    (folder / "modules.json").write_text(json.dumps([module]))


def tiny_multilingual(folder):
    import transformers
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import Dense, Pooling, Transformer

    vocabulary = "[PAD] [UNK] [CLS] [SEP] [MASK] a cat 一 隻 貓".split()
    config = transformers.DistilBertConfig(
        vocab_size=len(vocabulary), dim=8, hidden_dim=8, n_layers=1, n_heads=2
    )
    tokenizer = transformers.BertTokenizer({word: n for n, word in enumerate(vocabulary)})
    for part in (transformers.DistilBertModel(config), tokenizer):
        part.save_pretrained(folder / "base")
    modules = [Transformer(str(folder / "base"), max_seq_length=12), Pooling(8), Dense(8, 16)]
    SentenceTransformer(modules=modules, device="cpu").save(str(folder), create_model_card=False)


def test_the_clip_pair_agrees_with_sentence_transformers(tmp_path, monkeypatch):
    import torch

    from models.pretrained.convert import convert
    from models.pretrained.image_text.standalone import with_clip

    torch.manual_seed(0)
    monkeypatch.setenv("AI_LAB_FLOAT32", "1")
    loaded = []
    for kind, make in (("clip", tiny_clip), ("multilingual", tiny_multilingual)):
        make(tmp_path / kind)
        (folder := tmp_path / f"{kind}-converted").mkdir()
        convert(f"models.pretrained.image_text.convert:{kind}", tmp_path / kind, folder)
        loaded.append(encoders.Encoders(folder))
    matcher = encoders.Matcher(loaded[0].pictures, loaded[1].captions)
    captions = ["a cat", "一隻貓", "貓 " * 30]
    jpeg = np.fromfile(album.path("cat"), np.uint8)
    theirs = with_clip(str(tmp_path / "clip"), str(tmp_path / "multilingual"), None, jpeg, captions)
    ours = matcher.match(PHOTOS[:1], captions)
    np.testing.assert_allclose(ours.cosines[0], theirs.cosines, atol=1e-3)
    np.testing.assert_allclose(ours.shares[0], theirs.shares, atol=5e-3)
    assert list(map(matcher.captions.cuts, captions)) == [False, False, True]
    assert matcher.pictures.pixels(Image.new("RGB", (1, 5000))).shape == (1, 224, 224, 3)

    monkeypatch.setattr(hub, "CAPTIONS", replace(hub.CAPTIONS, languages=("zh", "en")))
    assert words.for_model(["不是貓"]).read == ["不是貓"]
