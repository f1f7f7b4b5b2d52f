"""Curves, metrics of scores and of agreement, naive Bayes, and the data sets that they are taught on."""

import warnings

import numpy as np
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.datasets import load_breast_cancer, load_digits, load_iris, load_wine
from sklearn.model_selection import cross_validate
from sklearn.naive_bayes import BernoulliNB, GaussianNB


def binary_cases():
    random = np.random.RandomState(0)
    y = random.randint(2, size=41)
    p = 1 / (1 + np.exp(-random.normal(2 * y - 1, 1.5)))
    yield "distinct scores", y, p, None
    yield "ties, on the edges of bins", y, p.round(1), None
    yield "a constant score", y, np.full(41, 0.3), None
    yield "probabilities of exactly 0 and 1", y, p.round(), None
    yield "string labels", np.array(["差评", "好评"])[y], p.round(2), "好评"
    yield "the smaller label is positive", y, p.round(2), 0
    yield "labels of -1 and 1", 2 * y - 1, p.round(2), None
    yield "only positive rows", np.ones(6, int), p[:6], None
    yield "only negative rows", np.zeros(6, int), p[:6], None


def binary(name, y, p, positive):
    label = 1 if positive is None else positive
    has_positive, has_negative = (y == label).any(), (y != label).any()
    case = {"name": name, "y": y, "p": p, "options": {} if positive is None else {"posLabel": positive}}
    case["roc"], case["pr"] = [], []
    for drop in (True, False):
        if has_positive and has_negative:
            fpr, tpr, thresholds = metrics.roc_curve(y, p, pos_label=positive, drop_intermediate=drop)
            case["roc"].append({"drop": drop, "fpr": fpr, "tpr": tpr, "finite": thresholds[1:]})
        if has_positive:
            curve = metrics.precision_recall_curve(y, p, pos_label=positive, drop_intermediate=drop)
            case["pr"].append({"drop": drop, "curve": curve})
    case["calibration"] = [
        {
            "nBins": bins,
            "strategy": strategy,
            "curve": calibration_curve(y, p, pos_label=positive, n_bins=bins, strategy=strategy),
        }
        for bins in (1, 3, 5, 10)
        for strategy in ("uniform", "quantile")
    ]
    case["averagePrecision"] = metrics.average_precision_score(y, p, pos_label=label) if has_positive else None
    case["brierScore"] = metrics.brier_score_loss(y, p, pos_label=positive)
    case["logLoss"] = metrics.log_loss(y, p, labels=None if len(set(y)) > 1 else [0, 1])
    return case


def classes(count, names, seed):
    random = np.random.RandomState(seed)
    codes = random.choice(count, size=50, p=np.arange(1, count + 1) / sum(range(count + 1)))
    proba = random.dirichlet(np.ones(count), size=50) + 0.3 * np.eye(count)[codes]
    proba /= proba.sum(axis=1, keepdims=True)
    proba[:3] = np.eye(count)[[0, 1, 0]]
    y, predicted = np.array(names)[codes], np.array(names)[proba.argmax(axis=1)]
    averages = ["macro", "micro", "weighted"] + ["binary"] * (count == 2)
    return {
        "y": y,
        "predicted": predicted,
        "proba": proba,
        "averagePrecision": metrics.average_precision_score(y, proba if count > 2 else proba[:, 1]),
        "logLoss": metrics.log_loss(y, proba),
        "brierScore": metrics.brier_score_loss(y, proba),
        "balanced": [metrics.balanced_accuracy_score(y, predicted, adjusted=a) for a in (False, True)],
        "kappa": [metrics.cohen_kappa_score(y, predicted, weights=w) for w in (None, "linear", "quadratic")],
        "fbeta": [
            {"beta": beta, "average": a, "score": metrics.fbeta_score(y, predicted, beta=beta, average=a)}
            for beta in (0, 0.5, 2)
            for a in averages
        ],
    }


def naive_bayes():
    random = np.random.RandomState(1)
    y = np.array(["a", "b", "c"])[random.choice(3, size=40, p=[0.5, 0.3, 0.2])]
    X = random.poisson(0.6 + (y == "b")[:, None] * np.arange(6) / 4, size=(40, 6))
    X[:, 0] = 0
    learners = [
        ("gaussianNB", {}, GaussianNB()),
        ("gaussianNB", {"priors": [0.1, 0.2, 0.7]}, GaussianNB(priors=[0.1, 0.2, 0.7])),
        ("gaussianNB", {"varSmoothing": 0.1}, GaussianNB(var_smoothing=0.1)),
        ("bernoulliNB", {}, BernoulliNB()),
        ("bernoulliNB", {"alpha": 0.1, "binarize": 1}, BernoulliNB(alpha=0.1, binarize=1)),
        ("bernoulliNB", {"fitPrior": False}, BernoulliNB(fit_prior=False)),
        ("bernoulliNB", {"classPrior": [0.1, 0.2, 0.7]}, BernoulliNB(class_prior=[0.1, 0.2, 0.7])),
    ]
    cases = []
    for name, options, learner in learners:
        learner.fit(X[:30], y[:30])
        answers = {"proba": learner.predict_proba(X[30:]), "predicted": learner.predict(X[30:])}
        cases.append({"name": name, "options": options, **answers})
    return {"X": X, "y": y, "cases": cases}


def cross_validated():
    scoring = {
        "averagePrecision": metrics.make_scorer(metrics.average_precision_score, response_method="predict_proba"),
        "logLoss": "neg_log_loss",
        "brierScore": "neg_brier_score",
        "balancedAccuracy": "balanced_accuracy",
        "cohenKappa": metrics.make_scorer(metrics.cohen_kappa_score),
    }
    X, y = load_iris(return_X_y=True)
    answers = {}
    for name, labels in (("three", y), ("two", (y == 2).astype(int))):
        result = cross_validate(GaussianNB(), X, labels, scoring=scoring)
        answers[name] = {key: abs(result[f"test_{key}"]) for key in scoring}
    return answers


def summary(data):
    """Each column's total, weighted by row number so that the order counts too."""
    table = np.column_stack([data.data, data.target])
    return {
        "totals": np.arange(1, len(table) + 1) @ table,
        "featureNames": [str(name) for name in data.feature_names],
        "targetNames": [str(name) for name in data.target_names],
    }


def generate() -> dict:
    warnings.simplefilter("ignore")
    return {
        "binary": [binary(*case) for case in binary_cases()],
        "classes": [classes(2, [0, 1], 0), classes(3, ["a", "b", "c"], 1), classes(5, [1, 2, 3, 4, 5], 2)],
        "naiveBayes": naive_bayes(),
        "crossValidated": cross_validated(),
        "datasets": {
            "loadWine": summary(load_wine()),
            "loadBreastCancer": summary(load_breast_cancer()),
            "loadDigits": summary(load_digits()),
        },
    }
