"""Traditional Chinese and English. The code holds the English; assets/locale holds the rest."""

from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations
from io import BytesIO

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from models import paths
from models.problem import Note, Problem

LANGUAGES = {"zh-TW": "中文", "en": "English"}

current: ContextVar[str] = ContextVar("language", default="en")


def choose(requested: str | None, browser: str | None) -> str:
    """A link's ?lang= wins, then the browser's first language. Any Chinese gives zh-TW."""
    if requested and requested.lower().startswith(("zh", "en")):
        browser = requested
    return "zh-TW" if (browser or "").lower().startswith("zh") else "en"


@cache
def translations(language: str) -> GNUTranslations:
    """Compiled from the .po files on first use, so no compiled copy can go stale."""
    merged = Catalog()
    for path in sorted((paths.ASSETS / "locale" / language).glob("*.po")):
        with path.open("rb") as file:
            for message in read_po(file):
                if message.id:
                    merged.add(message.id, message.string)
    compiled = BytesIO()
    write_mo(compiled, merged)
    return GNUTranslations(BytesIO(compiled.getvalue()))


def _(message: str, /, **values: object) -> str:
    """The message in the current language, with its {placeholders} filled."""
    text = translations(current.get()).gettext(message) if message else ""
    return text.format(**values) if values else text


def explain(words: Problem | Note) -> str:
    return _(words.message, **words.values)
