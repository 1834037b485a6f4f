"""The Deep Dream and style transfer topic of the lesson inside ResNet50."""

import base64
from dataclasses import replace

import numpy as np
import streamlit as st

from classroom import frame, photos, pretrained
from classroom.drawings import inside_cnn as drawings
from classroom.export import Call
from classroom.language import _
from classroom.training import panel
from models.pretrained import hub
from models.pretrained.imagenet import RESNET50
from models.pretrained.inside import painting, pictures
from models.problem import N_
from models.training.job import Job

STANDALONE = "models.pretrained.inside.standalone"
MODEL = {"model": hub.RESNET50.repository, "revision": hub.RESNET50.revision}
STYLES = {
    "swirls": N_("Swirls (generated)"),
    "glass": N_("Stained glass (generated)"),
    "hatching": N_("Pen lines (generated)"),
}
ORIGINS = {
    "stored": N_("Stored picture, rebuilt by “ai-lab train inside-cnn”."),
    "cached": N_("Painted on this server, and kept in its cache."),
    "unsaved": N_("Painted just now, but not kept."),
    "private": N_("Painted from your own picture. It is not kept, and closing this tab hides it."),
}


def show(lesson: frame.Lesson) -> None:
    kinds = {"dream": _("Deep Dream"), "style": _("Style transfer")}
    options = {"widget": "segmented_control", "label_visibility": "collapsed"}
    top = st.container() if lesson.tab == "try" else None
    kind = lesson.choice("kind", _("Kind of painting"), kinds, place=top, **options)
    photo = _picture(lesson, "photo", _("Picture"), photos.EXAMPLES)
    if kind == "dream":
        style, plan = None, painting.DREAM
        plan = replace(
            plan,
            layer=lesson.slider("dreamer", _("Stage that dreams"), 1, 4, plan.layer),
            strength=lesson.steps("rate", _("Size of each step"), (2, 4, 6, 10), plan.strength),
        )
    else:
        style, plan = _picture(lesson, "style", _("Style picture"), STYLES), painting.STYLE
        weights = (0.3, 1, 3, 30, 300)
        plan = replace(
            plan, strength=lesson.steps("weight", _("Weight of the style"), weights, plan.strength)
        )
    plan = replace(
        plan, epochs=lesson.steps("steps", _("Painting steps"), (30, 60, 100), plan.epochs)
    )

    pretrained.model(RESNET50)  # so that this computer's workers find it on disk
    shown = panel.train(
        lesson,
        lambda plan: painting.order(plan, photo, style),
        plan,
        painting.STORED[kind].order,
        shrink=False,
        painter=panel.Painter(_("Paint it"), _("Back to your last painting"), _so_far),
    )
    if shown is None:
        return
    scores = [row[1] for row in shown.record.run.curves[0].training]
    if lesson.tab == "try":
        _result(shown)
    elif lesson.tab == "understand":
        lesson.understand(side=pictures.SIDE, values=f"{3 * pictures.SIDE**2:,}", steps=plan.epochs)
    else:
        st.caption(_("The code stops after one step. Set stop_after=None to paint it all."))
        lesson.calls.append(_call(plan, photo, style, scores[0] if shown.current else None))


def _picture(
    lesson: frame.Lesson, name: str, label: str, titles: dict[str, str]
) -> str | np.ndarray:
    """A built-in picture's name, or the student's own pixels."""
    choices = {id: _(title) for id, title in titles.items()} | {"upload": _("Your photo")}
    if (chosen := lesson.choice(name, label, choices)) != "upload":
        return chosen
    own = photos.own(lesson, name)
    return pictures.squared(own) if own else next(iter(titles))


def _so_far(job: Job) -> None:
    for sketch in job.curves:
        if isinstance(sketch, painting.Sketch) and sketch.picture:
            st.image(sketch.picture, _("The picture so far"), width=320)


def _result(shown: panel.Shown) -> None:
    made = shown.record.run.extras
    st.caption(_(ORIGINS[shown.record.origin]))
    if not shown.current:
        warning = _("These settings are not painted yet. This is an earlier picture.")
        st.markdown(f":orange-background[{warning}]")
    titles = {
        "before": _("The original photo"),
        "style": _("Style picture"),
        "after": _("The painting"),
    }
    drawings.row({title: made[id] for id, title in titles.items() if id in made}, 150)
    st.download_button(
        _("Save the painting"),
        base64.b64decode(made["after"].partition(",")[2]),
        "painting.jpg",
        "image/jpeg",
        on_click="ignore",
        icon=":material/download:",
    )


def _call(
    plan: painting.PaintPlan,
    photo: str | np.ndarray,
    style: str | np.ndarray | None,
    first: float | None,
) -> Call:
    def pixels(picture: str | np.ndarray) -> np.ndarray:
        return pictures.load(picture) if isinstance(picture, str) else picture

    own = {"layer": plan.layer} if style is None else {"style": pixels(style)}
    length = {"strength": plan.strength, "steps": plan.epochs, "stop_after": 1}
    function = "deep_dream" if style is None else "transfer_style"
    arguments = {**MODEL, "photo": pixels(photo), **own, **length}
    return Call(f"{STANDALONE}:{function}", arguments, {"first": first}, 0.03 * abs(first or 1))
