"""The runs that `ai-lab train rnn` trains for the page to open on. Importing this needs waimai."""

from dataclasses import replace

from models.neural.recurrent.corpus import TITLES, labelled, review_lines
from models.neural.recurrent.plan import COURSE, WRITER, classifier_order, writer_order
from models.neural.recurrent.sizes import CELLS
from models.training.orders import Stored

STORED = {
    f"{name}-{cell}": Stored(
        classifier_order(labelled(name), replace(COURSE, cell=cell)), cell == COURSE.cell
    )
    for cell in CELLS
    for name in TITLES
} | {"writer": Stored(writer_order(review_lines(), WRITER), True)}
