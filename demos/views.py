"""Small pieces of HTML for the demos. Markup.format escapes whatever a student typed."""

from collections.abc import Iterable

from markupsafe import Markup
from PIL import Image, ImageOps

from classroom.gallery import data_url
from classroom.language import _
from classroom.pretrained import describe
from models.pretrained.hub import HubModel
from models.problem import N_
from models.progress import Progress

READS = {"en": N_("English"), "zh": N_("Chinese"), "other": N_("about 50 other languages")}


def join(parts: Iterable[str]) -> Markup:
    return Markup().join(parts)


def box(css_class: str, *children: str) -> Markup:
    return Markup('<div class="{}">{}</div>').format(css_class, join(children))


def notice(text: str, kind: str = "hint") -> Markup:
    return Markup('<p class="notice {}" role="status">{}</p>').format(kind, text)


def caption(text: str) -> Markup:
    return Markup('<p class="caption">{}</p>').format(text)


def verdict(answer: str, detail: str = "") -> Markup:
    template = '<p class="verdict" role="status"><strong>{}</strong> <span>{}</span></p>'
    return Markup(template).format(answer, detail)


def percent(probability: float) -> str:
    """Rounding never turns a probability into a certainty."""
    return f"{min(probability, 0.999):.1%}"


def bars(scores: Iterable[tuple[str, float]]) -> Markup:
    row = Markup('<li style="--share:{:.3f}"><span>{}</span><b>{}</b></li>')
    rows = join(row.format(score, name, percent(score)) for name, score in scores)
    return Markup('<ol class="bars">{}</ol>').format(rows)


def figure(image: Image.Image, label: str, kind: str = "png") -> Markup:
    template = '<figure class="{2}"><img src="{0}" alt="{1}"><figcaption>{1}</figcaption></figure>'
    return Markup(template).format(data_url(image, kind), label, kind)


def example_button(name: str, photo: Image.Image, title: str) -> Markup:
    template = Markup('<button class="example" data-example="{}"><img src="{}" alt="{}"></button>')
    return template.format(name, data_url(ImageOps.fit(photo, (96, 96)), "jpeg"), title)


def model_facts(model: HubModel) -> Markup:
    return caption(
        _(
            "Model: {name} · {megabytes} MB · {licence} · reads {languages}",
            name=model.repository,
            megabytes=model.megabytes,
            licence=model.licence,
            languages=_(", ").join(_(READS[code]) for code in model.languages)
            or _("only pictures"),
        )
    )


def progress(name: str, state: Progress) -> Markup:
    sizes = Markup(' value="{}" max="{}"').format(state.done_bytes, state.total_bytes)
    bar = Markup("<progress{}></progress>").format(sizes if state.total_bytes else "")
    return notice(describe(name, state)) + bar
