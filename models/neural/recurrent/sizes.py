"""How many parameters Embedding → recurrent layer → Dense has."""

from dataclasses import dataclass

CELLS = {"rnn": 1, "lstm": 4, "gru": 3, "bilstm": 8}  # weighted sums for each unit


@dataclass(frozen=True)
class Parameters:
    embedding: int
    recurrent: int
    dense: int
    total: int


def count_parameters(
    cell: str, tokens: int, embedding: int, units: int, classes: int
) -> Parameters:
    biases = 2 if cell == "gru" else 1  # Keras's GRU has one for the input and one for the state
    one_sum = embedding + units + biases  # ✎ a weight for each input and each unit, and the biases
    lookup = tokens * embedding  # ✎ a vector for each token
    recurrent = CELLS[cell] * units * one_sum
    dense = (units * (2 if cell == "bilstm" else 1) + 1) * classes
    return Parameters(lookup, recurrent, dense, lookup + recurrent + dense)
