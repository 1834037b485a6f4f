"""EX_10_4, lecture 28: four ways to learn from a few photos, and other kinds of transfer."""

import hashlib
from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from classroom import arrivals, charts, frame, gallery, marks, pretrained, prose
from classroom.export import Call
from classroom.language import _
from classroom.training import controls, curves, panel
from classroom.training.controls import Control
from models.data import folders, transfer_sets
from models.neural.plan import Run
from models.neural.transfer import kinds, presets
from models.neural.transfer.plan import BLOCK_PARAMETERS, WAYS, Seen, order, plans_for
from models.pretrained import hub, transfer
from models.pretrained.imagenet import RESNET50
from models.problem import N_, Note

OWN, OWN_TITLE = "transfer/own", N_("Your own folders")
TITLES = {
    "scratch": N_("From scratch"),
    "augmented": N_("Dropout and augmentation"),
    "frozen": N_("Frozen features"),
    "fine-tuned": N_("Fine-tuned"),
}
CONTROLS = {
    "epochs": Control(N_("Epochs"), [5, 10, 20, 40, 80, 120]),
    "dropout": controls.DROPOUT,
    "batch_norm": controls.BATCH_NORM,
    "augment": Control(N_("Augmentation"), {
        "none": N_("None"), "flip": N_("Shift and mirror"), "turn": N_("Shift and rotate"),
    }),
    "learning_rate": Control(N_("Learning rate from scratch"), [0.0003, 0.001, 0.002, 0.01]),
    "tuning_rate": Control(N_("Learning rate for fine-tuning"), [0.0001, 0.001, 0.01, 0.1]),
    "seed": controls.TRAINING["seed"],
}  # fmt: skip
SITUATIONS = {
    "both": N_("Both have labels"),
    "source": N_("Only the other data"),
    "target": N_("Only my data"),
    "neither": N_("Neither has labels"),
}


def choose_photos(lesson: frame.Lesson, sets: list[str]) -> tuple[str, Seen | None]:
    """A set's name, with the photos too if they are the student's own."""

    def read(files: list[bytes], notes: list[Note], report: arrivals.Report) -> None:
        listing = folders.list_zip(folders.open_zip(files[0]), transfer_sets.MAX_PHOTOS)
        notes += listing.notes
        album = transfer_sets.read_album(listing, notes, lambda share: report(share / 2))
        seen = transfer.see(pretrained.model(RESNET50), album, lambda s: report((1 + s) / 2))
        st.session_state[OWN] = f"own-{hashlib.sha256(files[0]).hexdigest()}", seen

    titles = {name: _(presets.SETS[name].title) for name in sets} | {"upload": _(OWN_TITLE)}
    if (chosen := lesson.choice("set", _("Photos"), titles)) != "upload":
        return chosen, None
    if lesson.place:
        label = _("A zip with a folder for each class, or with names like cat.1.jpg")
        arrivals.picker(lesson.place, OWN, label, read, max_upload_size=folders.MAX_ZIP_MEGABYTES)
    if OWN not in st.session_state:
        st.caption(_("No zip of yours yet, so this shows a built-in set."))
        return sets[0], None
    lesson.private = True
    return st.session_state[OWN]


def show_photos(lesson: frame.Lesson, seen: Seen, each: int) -> None:
    rows = kinds.first_of_each(seen.y[: seen.learning], each)
    names = seen.classes if lesson.private else [_(name) for name in seen.classes]
    gallery.show(list(seen.small[rows]), [names[label] for label in seen.y[rows]], size=52)


def way_of(plan: dict[str, Any]) -> str:
    return _(TITLES[plan["way"]])


def fit_of(run: Run, way: int) -> float:
    """Training accuracy over the last epoch."""
    rows = np.array(run.curves[way].training or [[0, 0, 0]])
    return float(rows[rows[:, 0] > np.ceil(rows[-1, 0]) - 1, 2].mean())


def offer_to_prepare(name: str) -> None:
    if not transfer.available(name):
        st.caption(_(transfer.NO_PHOTOS))
    elif st.button(_("Get the photos ready to train"), key="prepare", type="primary"):
        pretrained.model(RESNET50)
        bar, text = st.empty(), _("Each photo goes through ResNet50's frozen layers, just once…")
        transfer.built_in(name, lambda share: bar.progress(share, text))
        st.rerun()


def compare(lesson: frame.Lesson) -> None:
    name, seen = choose_photos(lesson, list(presets.SETS))
    if seen := seen or transfer.ready.get(name):
        title = presets.SETS[name].title if name in presets.SETS else OWN_TITLE
        learning, tested = seen.learning, len(seen.y) - seen.learning
    else:
        title, learning, tested = presets.SETS[name]
    plan = replace(controls.read(lesson, presets.COURSE, CONTROLS, shown=3), rows=learning)
    if lesson.tab == "try" and not seen:
        offer_to_prepare(name)
    shown = panel.train(
        lesson,
        lambda plan: order(name, title, tested, plan, seen),
        plan,
        presets.STORED.get(name, presets.STORED["dogs_vs_cats"]).order,
        topic="" if seen else lesson.view,  # no buttons until there are photos to hand over
        name=way_of,
    )
    source = {"model": hub.RESNET50.repository, "revision": hub.RESNET50.revision}
    given = source | {"path": "photos.zip", "plans": plans_for(plan)}
    lesson.calls[:] = [Call("models.pretrained.transfer_standalone:compare_ways", given)]
    if lesson.tab == "code":
        st.caption(_("The photos are not included: put your zip beside the code as photos.zip."))
    if not shown:
        return
    run, scores = shown.record.run, shown.record.run.extras["tested"]
    if lesson.tab == "try":
        panel.say_what_it_is(lesson, shown)
        names = [_(title) for title in TITLES.values()]
        columns = {
            _("Way"): names,
            _("training"): [f"{fit_of(run, way):.0%}" for way in range(len(WAYS))],
            _("validation"): [f"{each.score:.0%}" for each in run.curves],
            _("Test accuracy"): [f"**{score:.1%}**" for score in scores],
        }
        st.table(columns, border="horizontal", hide_index=True)
        curves.draw(lesson, run.curves, shown.record.plans[0]["epochs"], names)
        lesson.teach(verdict(run))
        if seen:
            show_photos(lesson, seen, each=12 // len(seen.classes))
    elif lesson.tab == "understand":
        lesson.understand(
            rows=shown.record.plans[0]["rows"],
            fit=f"{fit_of(run, 0):.0%}",
            small=f"{run.curves[0].parameters:,}",
            head=f"{run.curves[2].parameters:,}",
            block=f"{BLOCK_PARAMETERS:,}",
            tested=len(run.truth),
            step=f"{100 / len(run.truth):.1f}",
            best=_(TITLES[WAYS[run.best]]),
            **{way.replace("-", "_"): f"{s:.1%}" for way, s in zip(WAYS, scores, strict=True)},
        )


def verdict(run: Run) -> str:
    scratch, _augmented, frozen, tuned = (each.score for each in run.curves)
    if run.curves[-1].diverged or tuned < frozen - 0.05:
        return _(
            "Fine-tuning made it worse: large steps wreck what the network already knew. Lower "
            "the learning rate for fine-tuning."
        )
    if fit_of(run, 0) > scratch + 0.15:
        return _(
            "From scratch it gets {fit:.0%} of its training photos right, but {score:.0%} of new "
            "ones: overfitting. On borrowed features it gets {frozen:.0%}.",
            fit=fit_of(run, 0),
            score=scratch,
            frozen=frozen,
        )
    return _("Judged on validation photos, the best is: {way}.", way=_(TITLES[WAYS[run.best]]))


def few(lesson: frame.Lesson) -> None:
    name, seen = choose_photos(lesson, list(filter(transfer.available, presets.SETS)))
    if not seen:
        pretrained.model(RESNET50)
        seen = transfer.sample(name)
    most = np.bincount(seen.y[: seen.learning]).min()
    sizes = [size for size in (1, 2, 4, 8, 16) if size <= most]
    size = lesson.steps("shots", _("Photos of each class"), sizes, 4)
    rows = [*kinds.first_of_each(seen.y[: seen.learning], sizes[-1])]
    learning = len(rows)
    rows += range(seen.learning, len(seen.y))
    inputs = {
        _("Raw pixels"): seen.small[rows, 2::4, 2::4].reshape(len(rows), -1),
        _("Frozen features"): seen.features[rows],
    }
    found = {
        label: lesson.run(kinds.few_shots, X=X, y=seen.y[rows], learning=learning, sizes=sizes)
        for label, X in inputs.items()
    }
    scores = {label: f"{each.accuracy[sizes.index(size)]:.0%}" for label, each in found.items()}
    chance, at = 1 / len(seen.classes), sizes.index(size)
    if lesson.tab == "try":
        layers = [
            marks.line([[-0.2, chance], [4.2, chance]], "muted", dashed=True, name=_("guessing")),
            marks.segments([at, 0], [at, 1.05], "faint", width=14),
        ]
        for colour, (label, each) in enumerate(found.items()):
            xy = list(enumerate(each.accuracy))
            layers += [marks.line(xy, colour), marks.points(xy, colour, size=5, name=label)]
        chart = charts.Chart(
            layers,
            _("Photos of each class"),
            _("Test accuracy"),
            bounds=(-0.2, 4.2, 0, 1.05),
            x_ticks=dict(enumerate(map(str, sizes))),
        )
        lesson.show(chart, about=_("Accuracy against the number of photos"), height=240)
        lesson.figures(scores)
        st.caption(
            _(
                "Trained live on only these photos, and tested on {count} others.",
                count=len(rows) - learning,
            )
        )
        show_photos(lesson, seen, size)
    elif lesson.tab == "understand":
        pixels, frozen = scores.values()
        lesson.understand(size=size, pixels=pixels, frozen=frozen, chance=f"{chance:.0%}")


def other_kinds(lesson: frame.Lesson) -> None:
    titles = {id: _(title) for id, title in SITUATIONS.items()}
    place = st.container() if lesson.tab == "try" else None
    label = _("You have a little data for your task, and much other data. Which has labels?")
    situation = lesson.choice("labels", label, titles, "source", widget="pills", place=place)
    names = [_(name) for name in transfer_sets.ANIMALS]
    with lesson.hidden(situation != "source"):
        votes = [
            lesson.slider(id, _("Looks like: {name}", name=name), 1, 100, default)
            for id, name, default in zip("abc", names, (50, 25, 25), strict=False)
        ]
    beliefs, table = np.array(votes) / sum(votes), np.array([*transfer_sets.ANIMALS.values()])
    found = lesson.run(kinds.zero_shot, beliefs=beliefs, attributes=table)
    if lesson.tab == "understand":
        mix = " + ".join(f"{p:.2f} × {name}" for p, name in zip(beliefs, names, strict=False))
        guess = ", ".join(f"{value:.2f}" for value in found.guess)
        lesson.understand(mix=mix, guess=guess, nearest=names[found.nearest])
    elif lesson.tab == "try":
        if situation == "source":
            chart = charts.matrix(
                np.vstack([np.column_stack([table, found.similarity]), [*found.guess, 1]]),
                [*names, _("this photo")],
                [*map(_, transfer_sets.ATTRIBUTES), _("match")],
                "{:.2g}",
            )
            lesson.show(chart, about=_("Animals and their attributes"), height=220)
            lesson.figures({_("Zero-shot answer"): names[found.nearest]})
            st.caption(_("A made-up table. The classifier has seen only the first three animals."))
        st.markdown(prose.section(lesson.slug, f"kinds {situation}"))


frame.show(
    "transfer",
    _("With only a few hundred photos, is it better to start from nothing or to borrow?"),
    {
        "compare": (_("Four ways"), compare),
        "few": (_("How few photos?"), few),
        "kinds": (_("Other kinds of transfer"), other_kinds),
    },
)
