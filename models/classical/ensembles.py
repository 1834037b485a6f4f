"""Many models that answer as one: bagging, forests, boosting and stacking."""

from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from models.problem import Problem


@dataclass(frozen=True)
class Bag:
    train: np.ndarray  # the rows that were not held out for validation
    drawn: np.ndarray  # (trees, training rows): how often each tree's sample holds each row
    each: np.ndarray  # (trees, places): each tree's class
    together: np.ndarray  # (trees, places): the vote of the trees so far
    alone: np.ndarray  # (trees,): each tree's validation accuracy
    accuracy: np.ndarray  # (trees, 2): the vote's, on training and on validation rows
    out_of_bag: float | None  # accuracy when only the trees that never saw a row vote on it
    first_feature: np.ndarray  # (trees,): what each asks about first; negative if it asks nothing
    importance: np.ndarray  # (features,)


@dataclass(frozen=True)
class Boost:
    train: np.ndarray
    weights: np.ndarray  # (rounds + 1, training rows): the start, then after each round
    wrong: np.ndarray  # (rounds, training rows): each learner's mistakes
    error: np.ndarray  # (rounds,): ε, the weight of those mistakes
    say: np.ndarray  # (rounds,): α
    each: np.ndarray  # (rounds, places): each learner's class
    together: np.ndarray  # (rounds, places)
    accuracy: np.ndarray  # (rounds, 2): training, validation
    margin: np.ndarray  # (rounds,): the narrowest vote on a training row, from −1 to 1


@dataclass(frozen=True)
class Corrections:
    train: np.ndarray
    residuals: np.ndarray  # (rounds + 1, training rows): after the mean, then after each tree
    each: np.ndarray  # (rounds, places): each tree, before the learning rate shrinks it
    together: np.ndarray  # (rounds + 1, places)
    mse: np.ndarray  # (rounds + 1, 2): training, validation


@dataclass(frozen=True)
class Stack:
    train: np.ndarray
    classes: np.ndarray  # (4, places): the line, the neighbours, the tree, then the stack
    accuracy: np.ndarray  # (4, 2): training, validation
    trust: np.ndarray  # (3,): the final model's weight on each member


def hold_out(y: np.ndarray, fewest: int = 3) -> tuple[np.ndarray, np.ndarray]:
    """Two thirds of each class to train on, and a third to validate with."""
    if (smallest := np.bincount(y).min()) < fewest:
        raise Problem(
            "Some rows are held out for checking, so every class needs at least {fewest} "
            "examples. The smallest has {smallest}.",
            fewest=fewest,
            smallest=smallest,
        )
    return train_test_split(np.arange(len(y)), test_size=1 / 3, stratify=y, random_state=0)


def scores(right: np.ndarray, train: np.ndarray, valid: np.ndarray) -> np.ndarray:
    """(models, rows) to (models, 2): the mean over training rows, and over validation rows."""
    return np.column_stack([right[:, train].mean(axis=1), right[:, valid].mean(axis=1)])


def bagging(
    X: np.ndarray,
    y: np.ndarray,
    places: np.ndarray,
    trees: int,
    depth: int | None = None,
    features: int | None = None,
    seed: int = 0,
) -> Bag:
    """It is a random forest when each split may look at only a few random `features`."""
    train, valid = hold_out(y)
    n, rng = len(y), np.random.RandomState(seed)
    asked = np.vstack([X, places]).astype(np.float32)  # a tree's own type, so it can skip checks
    drawn, fitted = [], []
    for _ in range(trees):
        sample = rng.choice(train, size=len(train))  # ✎ as many rows again, repeats allowed
        tree = DecisionTreeClassifier(max_depth=depth, max_features=features, random_state=rng)
        fitted.append(tree.fit(asked[sample], y[sample], check_input=False))
        drawn.append(np.bincount(sample, minlength=n)[train])
    each = np.array([tree.predict(asked, check_input=False) for tree in fitted], np.int8)
    ballots = each[:, :, None] == np.arange(y.max() + 1)  # (trees, rows and places, classes)
    votes = ballots.cumsum(axis=0, dtype=np.int16)
    together = votes.argmax(axis=2)  # ✎ the class with most votes; a tie goes to the first

    unseen = np.array(drawn) == 0
    fair_votes = (ballots[:, train] & unseen[:, :, None]).sum(axis=0)
    fair = (fair_votes.argmax(axis=1) == y[train])[unseen.any(axis=0)]
    return Bag(
        train,
        np.array(drawn),
        each[:, n:],
        together[:, n:].astype(np.int8),
        (each[:, valid] == y[valid]).mean(axis=1),
        scores(together[:, :n] == y, train, valid),
        fair.mean() if len(fair) else None,
        np.array([tree.tree_.feature[0] for tree in fitted]),
        np.mean([tree.feature_importances_ for tree in fitted], axis=0),
    )


def adaboost(
    X: np.ndarray, y: np.ndarray, places: np.ndarray, rounds: int, depth: int = 1
) -> Boost:
    """For classes 0 and 1, which vote as −1 and +1."""
    train, valid = hold_out(y)
    n, sign = len(y), 2 * y - 1
    asked = np.vstack([X, places]).astype(np.float32)
    weights, answers, errors, says = [np.full(len(train), 1 / len(train))], [], [], list[float]()
    rng = np.random.RandomState(0)
    for _ in range(rounds):
        tree = DecisionTreeClassifier(max_depth=depth, random_state=rng)
        tree.fit(asked[train], sign[train], sample_weight=weights[-1], check_input=False)
        answer = tree.predict(asked, check_input=False)
        wrong = answer[train] != sign[train]
        error = weights[-1][wrong].sum()  # ✎ ε: the total weight of the mistakes
        if error > 0.5 - 1e-9:  # no better than tossing a coin
            break
        say = 1 + sum(says)  # with no mistakes α would be infinite: just outvote all the others
        if error > 0:
            say = np.log(np.sqrt((1 - error) / error))  # ✎ α = ln √((1 − ε) / ε)
        grown = weights[-1] * np.exp(np.where(wrong, say, -say))  # ✎ mistakes up, the rest down
        weights.append(grown / grown.sum())
        answers.append(answer)
        errors.append(error)
        says.append(say)
        if error == 0:
            break
    if not says:
        raise Problem(
            "No tree this shallow does better than a coin on these points, so boosting "
            "cannot start. Make the trees deeper."
        )
    each, alpha = np.array(answers), np.array(says)
    vote = (alpha[:, None] * each).cumsum(axis=0)  # (rounds, rows and places)
    return Boost(
        train,
        np.array(weights),
        each[:, train] != sign[train],
        np.array(errors),
        alpha,
        each[:, n:] > 0,
        vote[:, n:] > 0,
        scores((vote[:, :n] > 0) == y, train, valid),
        (vote[:, train] * sign[train]).min(axis=1) / alpha.cumsum(),
    )


def gradient_boosting(
    x: np.ndarray, y: np.ndarray, places: np.ndarray, rounds: int, rate: float, depth: int
) -> Corrections:
    n, rng = len(y), np.random.RandomState(0)
    train, valid = train_test_split(np.arange(n), test_size=1 / 3, random_state=0)
    asked = np.concatenate([x, places]).astype(np.float32)[:, None]
    predictions, each = [np.full(len(asked), y[train].mean())], []
    for _ in range(rounds):
        residuals = y[train] - predictions[-1][train]  # ✎ what is still wrong
        tree = DecisionTreeRegressor(max_depth=depth, random_state=rng)
        tree.fit(asked[train], residuals, check_input=False)
        correction = tree.predict(asked, check_input=False)
        improved = predictions[-1] + rate * correction  # ✎ add a share of the correction
        predictions.append(improved)
        each.append(correction[n:])
    together = np.array(predictions)  # (rounds + 1, rows and places)
    missed = y - together[:, :n]
    mse = scores(missed**2, train, valid)
    return Corrections(train, missed[:, train], np.array(each), together[:, n:], mse)


def stacking(
    X: np.ndarray, y: np.ndarray, places: np.ndarray, k: int, depth: int | None, fair: bool = True
) -> Stack:
    """Unless `fair`, the final model judges the members on rows that they trained on."""
    train, valid = hold_out(y, fewest=8)  # so that each of five folds has every class
    asked = StandardScaler().fit(X[train]).transform(np.vstack([X, places]))
    members = [
        LogisticRegression(),
        KNeighborsClassifier(min(k, len(train) // 2)),
        DecisionTreeClassifier(max_depth=depth, random_state=0),
    ]
    rows, answers = asked[train], y[train]
    opinions = np.array([member.fit(rows, answers).predict_proba(asked) for member in members])
    auditions = opinions[:, train]  # (members, training rows, classes)
    if fair:
        auditions = np.array(
            [cross_val_predict(member, rows, answers, method="predict_proba") for member in members]
        )
    first = int(y.max() == 1)  # of two probabilities, one says it all
    evidence = np.hstack([*auditions[:, :, first:]])  # (training rows, a column for each opinion)
    judge = LogisticRegression().fit(evidence, answers)  # ✎ learn the answers from the opinions
    verdict = judge.predict(np.hstack([*opinions[:, :, first:]]))
    classes = np.vstack([opinions.argmax(axis=2), verdict])
    # How much a member's belief in a class raises the judge's belief in that same class.
    trust = [np.diag(block).mean() for block in np.hsplit(judge.coef_, len(members))]
    n = len(y)
    return Stack(train, classes[:, n:], scores(classes[:, :n] == y, train, valid), np.array(trust))
