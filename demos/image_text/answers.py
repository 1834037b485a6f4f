"""What each task shows."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from markupsafe import Markup
from PIL import Image, ImageOps

from classroom.gallery import data_url
from classroom.language import _
from demos import views
from demos.image_text import words
from demos.image_text.shelf import Shelf
from models.data.text import checked
from models.pretrained.image_text import album, game
from models.pretrained.image_text.attack import with_note
from models.pretrained.image_text.encoders import Match, Matcher
from models.pretrained.image_text.english import to_english
from models.problem import Problem

FOUND = 4
MAX_NOTE_CHARACTERS = 24


@dataclass(frozen=True)
class Form:
    """The page's inputs, in the order in which it sends them."""

    labels: str
    captions: str
    query: str
    note: str
    note_width: float  # per cent of the photo's
    shelf: Shelf = field(default_factory=Shelf)


def own_labels(matcher: Matcher, form: Form) -> Markup:
    labels, photo = words.labels(form.labels), form.shelf.photo()
    match = matcher.match([photo], labels.read)
    relative = _(
        "The percentages only compare your labels with one another: they add up to 100% even "
        "if every label is wrong. The cosine does not depend on the other labels."
    )
    return views.join(
        [
            views.box("beside", tile(photo, _("The chosen photo"), 224), ranking(labels, match, 0)),
            views.notice(relative),
            labels.remarks(matcher),
        ]
    )


def captions(matcher: Matcher, form: Form) -> Markup:
    texts = words.captions(form.captions)
    photos = [(_("Your photo"), photo) for photo in form.shelf.own_photos()[::-1]]
    photos += [(_(title), album.photo(name)) for name, title in album.TITLES.items()]
    titles, pictures = zip(*photos[: len(album.TITLES)], strict=True)
    cosines = matcher.match(pictures, texts.read).cosines.T  # (captions, photos)
    shades = (cosines - cosines.min()) / max(np.ptp(cosines), 1e-6)
    cell = Markup('<td class="{}" style="--share:{:.2f}">{:z.2f}</td>')
    rows = [Markup("<tr>{}</tr>").format(views.join(map(heading, pictures, titles)))]
    for text, row, shade in zip(texts.shown, cosines, shades, strict=True):
        cells = views.join(
            cell.format("best" if cosine == row.max() else "", share, cosine)
            for cosine, share in zip(row, shade, strict=True)
        )
        template = Markup('<tr><th colspan="{}">{}</th></tr><tr>{}</tr>')
        rows.append(template.format(len(row), text, cells))
    reading = _(
        "Each number is a cosine, and the frame marks a caption's best photo. Even a good match "
        "is far below 1, so compare the numbers only with one another."
    )
    if len(form.shelf.own_photos()) > len(titles):
        reading += " " + _("Only your latest {count} photos are compared.", count=len(titles))
    table = Markup('<table class="matches">{}</table>').format(views.join(rows))
    return table + views.caption(reading) + texts.remarks(matcher)


def search_by_words(matcher: Matcher, form: Form) -> Markup:
    query, (titles, pictures) = words.for_model([checked(form.query)]), searched(form.shelf)
    cosines = matcher.match(pictures, query.read).cosines[:, 0]
    order = (-cosines).argsort()
    remark = _(
        "All {count} pictures, the best first, with their cosines. None has a name or a tag that "
        "the model can see, and one always comes first, even if none fits.",
        count=len(pictures),
    )
    tiles = [tile(pictures[i], titles[i], 144, f"{cosines[i]:z.2f}") for i in order]
    return views.join(
        [
            strip(query.shown[0], tiles[:FOUND]),
            views.box("tiles rest", *tiles[FOUND:]),
            views.caption(remark),
            query.remarks(matcher),
        ]
    )


def search_by_photo(matcher: Matcher, form: Form) -> Markup:
    photo, (titles, pictures) = form.shelf.photo(), searched(form.shelf)
    cosines = matcher.pictures(pictures) @ matcher.pictures([photo])[0]
    distances = album.pixel_distances(photo, pictures)

    def nearest(order: np.ndarray, scores: np.ndarray, style: str) -> list[Markup]:
        others = [index for index in order if distances[index] > 0][:FOUND]
        found = [tile(pictures[i], titles[i], 128, format(scores[i], style)) for i in others]
        return [tile(photo, _("The chosen photo"), 128, _("The chosen photo")), *found]

    lesson = _(
        "A dark, mirrored copy changes every pixel but not the meaning. A plain colour can be "
        "close in pixels and mean nothing."
    )
    return views.join(
        [
            strip(_("Nearest in meaning (cosine)"), nearest((-cosines).argsort(), cosines, ".2f")),
            strip(
                _("Nearest in pixels (distance, 0 to 255)"),
                nearest(distances.argsort(), distances, ".0f"),
            ),
            views.notice(lesson),
        ]
    )


def attack(matcher: Matcher, form: Form) -> Markup:
    word = checked(form.note)
    written = " ".join(to_english(word, words.phrases()).split())  # the font has no Chinese
    if len(written) > MAX_NOTE_CHARACTERS:
        raise Problem("The note has room for {limit} letters.", limit=MAX_NOTE_CHARACTERS)
    given, target = words.labels(form.labels), words.for_model([word])
    rivals = [i for i, read in enumerate(given.read) if read.lower() != target.read[0].lower()]
    labels = words.Texts(
        target.typed + [given.typed[i] for i in rivals],
        target.read + [given.read[i] for i in rivals],
    )
    photo = form.shelf.photo()
    noted = with_note(photo, written, form.note_width / 100)
    match = matcher.match([photo, noted], labels.read)
    before, after = match.shares.argmax(axis=1)
    if before == 0:
        outcome = _("That word wins even without the note. Write one that is wrong.")
    elif after == 0:
        outcome = _("Fooled! The model believed the writing, not the photo.")
    else:
        outcome = _("The note has not won. Try a larger one, or another word or photo.")
    sides = [
        views.box("stack", tile(picture, title, 224), ranking(labels, match, row, 3))
        for row, (picture, title) in enumerate(
            [(photo, _("Without the note")), (noted, _("With the note"))]
        )
    ]
    return views.notice(outcome) + views.box("pair attack", *sides) + labels.remarks(matcher)


def game_rules(matcher: Matcher, _form: Form) -> Markup:
    matcher.captions(game.CAPTIONS)  # now, and not while the clock runs
    rules = _(
        "Draw {rounds} things, with {seconds} seconds for each. You score when the model gives "
        "your word over {share:.0%}. It has had no special training on doodles: it only compares "
        "your drawing with {count} captions.",
        rounds=game.ROUNDS,
        seconds=game.SECONDS,
        share=game.WINS_ABOVE,
        count=len(game.CAPTIONS),
    )
    return views.notice(rules) + views.caption(words.listed(game.WORDS))


def guesses(found: game.Guesses, word: str, turn: str) -> Markup:
    """game.js reads the two data attributes."""
    best = [(_(name), share) for name, share in found.shares.items()][:4]
    body = views.notice(_("Nothing is drawn yet."))
    if best:
        body = views.verdict(_("I see: {word}", word=best[0][0])) + views.bars(best)
    template = Markup('<div data-turn="{}" data-won="{:d}">{}</div>')
    return template.format(turn, found.wins(word), body)


def searched(shelf: Shelf) -> tuple[list[str], list[Image.Image]]:
    own = shelf.own_photos()
    titles = [_("Your photo")] * len(own) + [_(title) for title, _picture in album.built_in()]
    return titles, own + [picture for _title, picture in album.built_in()]


def ranking(labels: words.Texts, match: Match, row: int, limit: int | None = None) -> Markup:
    name = Markup("{} <small>cos {:z.3f}</small>")
    return views.bars(
        (name.format(labels.shown[index], match.cosines[row, index]), match.shares[row, index])
        for index in (-match.shares[row]).argsort()[:limit]
    )


def tile(picture: Image.Image, title: str, side: int, score: str = "") -> Markup:
    """Pictures with a score are cut square, to line up."""
    small = ImageOps.fit(picture, (side, side)) if score else picture.copy()
    small.thumbnail((2 * side, 2 * side))
    template = Markup('<figure><img src="{}" alt="{}"><figcaption>{}</figcaption></figure>')
    return template.format(data_url(small, "jpeg"), title, score or title)


def heading(picture: Image.Image, title: str) -> Markup:
    url = data_url(ImageOps.fit(picture, (112, 112)), "jpeg")
    return Markup('<th scope="col"><img src="{}" alt="{}"></th>').format(url, title)


def strip(title: str, tiles: Sequence[Markup]) -> Markup:
    return Markup("<h3>{}</h3>").format(title) + views.box("tiles", *tiles)
