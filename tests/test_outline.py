import pytest

from classroom import outline
from models import paths


def test_the_outline_has_all_38_exercises_and_every_page():
    assert len({n for lesson in outline.LESSONS.values() for n in lesson.exercise_numbers}) == 38
    pages = {page for page in (paths.APP / "pages").glob("*.py") if page.stem != "home"}
    assert pages == {lesson.page for lesson in outline.LESSONS.values() if lesson.ready}


@pytest.mark.parametrize(
    ("query", "slug"),
    [
        *[
            (query, "digits")
            for query in ("EX_08_6", "ex 8-6", "ＥＸ＿０８＿６", "8.6", "手寫", "mnist")
        ],
        ("EX_09", "imagenet"),
        ("情感分析", "sentiment"),
        ("hugging FACE", "pipelines"),
    ],
)
def test_search(query, slug):
    assert outline.search(query)[0].slug == slug


def test_search_finds_nothing_for_nonsense():
    assert outline.search("EX_99_9") == outline.search("(*") == []
