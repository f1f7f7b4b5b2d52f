"""The indices that scikit-learn's splitters give, over many shapes, options and seeds."""

import hashlib
import json
import re
import warnings

import numpy as np
from sklearn import model_selection
from sklearn.utils import resample

SEEDS = [0, 7, 2**32 - 1]
# Code point order differs from both the dictionary's and UTF-16's.
NAMES = ["b", "B", "a10", "a9", "张", "李", "é", "～", "😀", "z"]
SIZES = [{}, {"testSize": 0.33}, {"testSize": 4}, {"trainSize": 0.7}, {"trainSize": 5, "testSize": 0.3}]


def datasets():
    rng = np.random.RandomState(0)
    return {
        "sorted": {"y": np.repeat([0, 1, 2], 50), "groups": np.arange(150) // 5},
        "tiny": {"y": np.array([1, 0, 1, 0, 0, 1, 1]), "groups": np.array([3, 3, 1, 2, 2, 10, 1])},
        "strings": {"y": rng.choice(NAMES[4:9], 83), "groups": rng.choice(NAMES, 83)},
        "imbalanced": {"y": rng.permutation([5] * 90 + [-1] * 8 + [20] * 3), "groups": rng.geometric(0.1, 101)},
        "many ties": {"y": rng.permutation(np.arange(240) % 12), "groups": rng.permutation(240) // 3},
    }


def option_sets():
    folds = [{}] + [{"nSplits": k} for k in (2, 3, 10)]
    folds += [{"nSplits": k, "shuffle": True, "randomState": s} for k in (2, 5, 7) for s in SEEDS]
    repeats = [{"randomState": 1}] + [{"nSplits": 3, "nRepeats": 4, "randomState": s} for s in SEEDS]
    draws = [{**size, "randomState": s} for size in SIZES for s in SEEDS] + [{"nSplits": 3, "randomState": 1}]
    holdouts = [{**size, "randomState": s, "stratify": t} for size in SIZES for s in SEEDS for t in (False, True)]
    return {
        **dict.fromkeys(["kFold", "stratifiedKFold", "groupKFold"], folds),
        **dict.fromkeys(["repeatedKFold", "repeatedStratifiedKFold"], repeats),
        **dict.fromkeys(["shuffleSplit", "stratifiedShuffleSplit", "groupShuffleSplit"], draws),
        **dict.fromkeys(["leaveOneOut", "leaveOneGroupOut"], [{}]),
        "timeSeriesSplit": [
            {}, {"nSplits": 2}, {"nSplits": 7}, {"gap": 2}, {"maxTrainSize": 9}, {"testSize": 20},
            {"nSplits": 3, "testSize": 2}, {"nSplits": 3, "testSize": 6, "gap": 3, "maxTrainSize": 70},
        ],
        "bootstrap": [{"nSplits": 20, "randomState": s} for s in SEEDS],
        "trainTestSplit": holdouts + [{**size, "shuffle": False} for size in SIZES],
    }


def splits(name, options, y, groups):
    options = {re.sub("[A-Z]", lambda m: "_" + m[0].lower(), key): value for key, value in options.items()}
    rows = np.arange(len(y))
    if name == "trainTestSplit":
        options["stratify"] = y if options.get("stratify") else None
        return [model_selection.train_test_split(rows, **options)]
    if name == "bootstrap":
        rng = np.random.RandomState(options["random_state"])
        bags = [resample(rows, random_state=rng) for _ in range(options["n_splits"])]
        return [(bag, np.setdiff1d(rows, bag)) for bag in bags]
    return list(getattr(model_selection, name[0].upper() + name[1:])(**options).split(rows, y, groups))


def digest(name, options, data):
    """A hash of every index in order, which keeps the file small; None where scikit-learn refuses."""
    try:
        indices = [[train.tolist(), test.tolist()] for train, test in splits(name, options, **data)]
    except ValueError:
        return None
    return hashlib.sha256(json.dumps(indices, separators=(",", ":")).encode()).hexdigest()[:16]


def generate() -> dict:
    data = datasets()
    with warnings.catch_warnings(action="ignore"):
        cases = {
            name: [{"options": o, "digests": {key: digest(name, o, d) for key, d in data.items()}} for o in options]
            for name, options in option_sets().items()
        }
    return {"datasets": data, "cases": cases}
