"""scikit-learn's converged logistic regressions, its n-gram features and its nearest neighbours."""

import hashlib
import json
import warnings
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.datasets import load_iris
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

DATA = Path(__file__).resolve().parents[2] / "data"
STRENGTHS = [0.001, 0.1, 1, 30, 1000]


def records(name):
    return json.loads((DATA / f"{name}.json").read_text(encoding="utf-8"))


def vectorizer(max_n=2, min_df=1):
    pattern = r"[^\W_]+(?:'[^\W_]+)*"
    return CountVectorizer(binary=True, ngram_range=(1, max_n), min_df=min_df, token_pattern=pattern)


def synthetic():
    """Columns that differ in size by six powers of ten, a constant and a near copy; and sparse counts."""
    rng = np.random.RandomState(0)
    hidden = rng.normal(size=(120, 4))
    noisy = hidden @ rng.normal(size=(4, 3)) + rng.normal(size=(120, 3))
    near_copy = hidden[:, 0] + 0.01 * rng.normal(size=120)
    columns = [hidden[:, 0], 200 + 10 * hidden[:, 1], 1e3 * hidden[:, 2], 1e-3 * hidden[:, 3], np.full(120, 7), near_copy]
    unscaled = [[float(f"{value:.6g}") for value in row] for row in np.column_stack(columns)]
    counts = (rng.rand(120, 25) < 0.2) * rng.randint(1, 9, size=(120, 25)) * np.tile([1, 1, 1, 50, 0.5], 5)
    counts[:, :3] += noisy > 0
    return {"unscaled": unscaled, "counts": counts, "two": (noisy[:, 0] > 0) * 1, "three": noisy.argmax(axis=1)}


def probabilities(X, y, as_text=False, class_weight=None):
    """Fits on the rows at even positions, and predicts the first 40 at odd ones."""
    train, test = X[::2], X[1::2][:40]
    if as_text:
        features = vectorizer().fit(train)
        train, test = features.transform(train), features.transform(test)
    # Thousands of columns are too many to factorise, and being 0 or 1 they don't need it.
    solver, tol = ("newton-cg", 1e-10) if as_text else ("newton-cholesky", 1e-12)
    answers = []
    for C in STRENGTHS:
        with warnings.catch_warnings():
            warnings.simplefilter("error")  # a reference that has not converged is no reference
            model = LogisticRegression(C=C, solver=solver, tol=tol, max_iter=500, class_weight=class_weight)
            model.fit(train, y[::2])
        answers.append({"C": C, "probabilities": model.predict_proba(test).round(6)})
    return answers


def logistic(made):
    iris = load_iris()
    imdb, yelp, countries = records("imdb"), records("yelp"), records("gapminder")
    mixed = [row for pair in zip(imdb[:60], imdb[60:120], yelp[:60], yelp[60:120]) for row in pair]
    figures = [[row["population"] / 1e6, row["lifeExpectancy"], row["fertility"]] for row in countries]
    model = LogisticRegression(solver="newton-cholesky", tol=1e-12).fit(iris.data, iris.target)
    return {
        "irisWeights": {"coef": model.coef_, "intercept": model.intercept_},
        "weighted": {
            "gapminder": probabilities(np.array(figures), [row["region"] for row in countries], class_weight="balanced"),
            "iris": probabilities(iris.data, iris.target, class_weight={0: 0.5, 2: 7}),
            "countsTwo": probabilities(csr_matrix(made["counts"]), made["two"], class_weight={1: 20}),
        },
        "iris": probabilities(iris.data, iris.target),
        "separable": probabilities(iris.data[:100], iris.target[:100]),
        "gapminder": probabilities(np.array(figures), [row["region"] for row in countries]),
        "unscaledTwo": probabilities(np.array(made["unscaled"]), made["two"]),
        "unscaledThree": probabilities(np.array(made["unscaled"]), made["three"]),
        "countsTwo": probabilities(csr_matrix(made["counts"]), made["two"]),
        "countsThree": probabilities(csr_matrix(made["counts"]), made["three"]),
        "textTwo": probabilities([row["text"] for row in yelp[:600]], [row["label"] for row in yelp[:600]], True),
        "textThree": probabilities(
            [row["text"] for row in mixed], [2 if i % 4 >= 2 else row["label"] for i, row in enumerate(mixed)], True
        ),
    }


def featurizer():
    texts = [row["text"] for row in records("imdb") + records("yelp")]
    answers = []
    for max_n, min_df in [(1, 1), (2, 1), (3, 2)]:
        features = vectorizer(max_n, min_df).fit(texts[::2])
        rows = [",".join(map(str, sorted(row.indices))) for row in features.transform(texts)]
        digest = hashlib.sha256("\n".join([*features.get_feature_names_out(), *rows]).encode()).hexdigest()
        answers.append({"maxN": max_n, "minDf": min_df, "size": len(features.vocabulary_), "digest": digest})
    return answers


def neighbors():
    """Real-valued rows with gaps, so that no two distances tie."""
    rng = np.random.RandomState(1)
    X = (rng.normal(size=(80, 8)) * (rng.rand(80, 8) < 0.75)).round(3)
    labels, values = rng.randint(3, size=60), rng.normal(size=60).round(2)
    answers = []
    for metric in ("euclidean", "cosine"):
        for k in (1, 4):
            classifier = KNeighborsClassifier(k, metric=metric).fit(X[:60], labels)
            distances, indices = classifier.kneighbors(X[60:])
            answers.append({
                "options": {"nNeighbors": k, "metric": metric},
                "indices": indices,
                "distances": distances.round(10),
                "labels": classifier.predict(X[60:]),
                "probabilities": classifier.predict_proba(X[60:]),
                "values": KNeighborsRegressor(k, metric=metric).fit(X[:60], values).predict(X[60:]).round(10),
            })
    return {"X": X, "labels": labels, "values": values, "answers": answers}


def generate():
    made = synthetic()
    return {"synthetic": made, "logistic": logistic(made), "featurizer": featurizer(), "neighbors": neighbors()}
