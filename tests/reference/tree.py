"""The trees that scikit-learn grows, on data chosen to be full of ties."""

import hashlib
import re
import struct

import numpy as np
from sklearn.datasets import load_iris
from sklearn.tree import DecisionTreeClassifier

N_SEEDS = 12
OPTIONS = [
    {},
    {"criterion": "entropy"},
    {"maxDepth": 1},
    {"maxDepth": 3},
    {"minSamplesSplit": 10},
    {"minSamplesLeaf": 4},
    {"minSamplesLeaf": 0.05, "minSamplesSplit": 0.2},
    {"criterion": "entropy", "maxDepth": 5, "minSamplesLeaf": 2, "minSamplesSplit": 7},
]


def datasets():
    rng = np.random.RandomState(0)
    iris = load_iris()
    order = rng.permutation(150)
    normal = rng.normal(size=(200, 5)).round(3)
    constant = rng.randint(3, size=(120, 8))
    constant[:, [1, 4, 5]] = 7
    return {
        "iris": (iris.data[order], iris.target[order]),
        "noisy": (normal, (normal[:, 0] + normal[:, 1] + rng.normal(size=200) > 0).astype(int)),
        "binary features": (rng.randint(2, size=(160, 12)), rng.randint(3, size=160)),
        "constant columns": (constant, rng.choice(["是", "否", "b", "A"], 120)),
        "many classes": (rng.randint(-5, 6, size=(200, 4)), rng.randint(9, size=200) * 10 - 30),
        "one feature": (rng.randint(20, size=(60, 1)) / 10, rng.randint(2, size=60)),
        "nearly equal": (rng.randint(30, size=(90, 3)) * 4e-8 + [0, 1, -0.5], rng.randint(2, size=90)),
        "beyond float32": (rng.randint(40, size=(90, 2)) + 2**25, rng.randint(2, size=90)),
    }


def digest(numbers):
    return hashlib.sha256(struct.pack(f"<{len(numbers)}d", *numbers)).hexdigest()[:12]


def grow(X, y, options, seed):
    """Trains on the first two thirds. Hashes the tree, then its probabilities and predictions on all rows."""
    options = {re.sub("[A-Z]", lambda m: "_" + m[0].lower(), key): value for key, value in options.items()}
    cut = len(y) * 2 // 3
    model = DecisionTreeClassifier(**options, random_state=seed).fit(X[:cut], y[:cut])
    inner = model.tree_.feature >= 0
    questions = np.column_stack([model.tree_.feature[inner], model.tree_.threshold[inner]])
    predicted = np.searchsorted(model.classes_, model.predict(X))
    return " ".join(digest(part.ravel()) for part in (questions, model.predict_proba(X), predicted))


def generate() -> dict:
    return {
        "options": OPTIONS,
        "datasets": {
            name: {"X": X, "y": y, "digests": [[grow(X, y, o, s) for s in range(N_SEEDS)] for o in OPTIONS]}
            for name, (X, y) in datasets().items()
        },
    }
