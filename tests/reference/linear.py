"""Least squares and the numeric transformers, from scikit-learn."""

import numpy as np
from sklearn.feature_selection import SelectKBest, f_classif, f_regression
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import PolynomialFeatures, StandardScaler


def least_squares(random):
    base = random.normal(size=(20, 3)).round(4)
    designs = {
        "well-posed rows": base,
        "a repeated column": np.c_[base, base[:, 0]],
        "a column that mixes two others": np.c_[base, 3 * base[:, 0] - 0.1 * base[:, 2]],
        "a constant column": np.c_[np.full(20, 0.1), base],
        "one-hot columns": np.eye(4)[np.arange(20) % 4],
        "more columns than rows": random.normal(size=(6, 15)).round(4),
        "a single row": base[:1],
    }
    cases = []
    for name, X in designs.items():
        y = random.normal(3, 2, len(X)).round(4)
        for intercept in (True, False):
            model = LinearRegression(fit_intercept=intercept).fit(X, y)
            cases.append({"name": name, "X": X, "y": y, "fitIntercept": intercept, "coef": model.coef_, "intercept": model.intercept_})
    return cases


def selection(X, y, score):
    selector = SelectKBest(score, k=5).fit(X, y)
    return {"X": X, "y": y, "scores": selector.scores_, "indices": selector.get_support(indices=True)}


def generate() -> dict:
    random = np.random.RandomState(0)
    X = np.c_[random.normal([0, 1e6, -3], [1, 0.01, 500], (8, 3)), np.full(8, 0.1)]
    small = random.normal(size=(2, 3)).round(2)
    wide = random.normal(size=(24, 20)).round(3)
    counts = random.poisson(0.7, (24, 20))
    return {
        "leastSquares": least_squares(random),
        "scaler": [
            {"X": X, "options": {"withMean": m, "withStd": s}, "out": StandardScaler(with_mean=m, with_std=s).fit(X[:6]).transform(X)}
            for m, s in [(True, True), (True, False), (False, True)]
        ],
        "polynomial": [
            {
                "X": small,
                "options": {"degree": degree, "interactionOnly": only, "includeBias": bias},
                "out": PolynomialFeatures(degree, interaction_only=only, include_bias=bias).fit_transform(small),
            }
            for degree in (1, 2, 4)
            for only in (False, True)
            for bias in (False, True)
        ],
        "fClassif": [selection(rows, np.arange(24) % classes, f_classif) for rows, classes in [(wide, 2), (counts, 5)]],
        "fRegression": [selection(rows, wide[:, 3] + random.normal(size=24), f_regression) for rows in (wide, counts * 1.0)],
        "tied": SelectKBest(k=2).fit(np.tile(wide[:, :1], 4), np.arange(24) % 2).get_support(indices=True),
    }
