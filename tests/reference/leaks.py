"""The headline experiments of lessons 09 and 10, run in scikit-learn."""

import json
from pathlib import Path

import numpy as np
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import GroupKFold, KFold, StratifiedKFold, TimeSeriesSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

DATA = Path(__file__).resolve().parents[2] / "data"
SHUFFLED = {"n_splits": 5, "shuffle": True, "random_state": 0}
NEAREST = KNeighborsClassifier(1)


def read(name):
    return json.loads((DATA / f"{name}.json").read_text("utf-8"))


def selection():
    random, cv, y = np.random.RandomState(0), StratifiedKFold(**SHUFFLED), np.arange(50) % 2
    tables = [random.normal(size=(50, 5000)) for _ in range(20)]
    inside = make_pipeline(SelectKBest(k=100), NEAREST)
    return {
        "wrong": [cross_val_score(NEAREST, SelectKBest(k=100).fit_transform(X, y), y, cv=cv).mean() for X in tables],
        "right": [cross_val_score(inside, X, y, cv=cv).mean() for X in tables],
    }


def gapminder():
    records = read("gapminder")
    X = [[np.log(r["population"]), r["lifeExpectancy"], r["fertility"]] for r in records]
    y, groups = [r["region"] for r in records], [r["country"] for r in records]
    learner = make_pipeline(StandardScaler(), NEAREST)
    return {
        "byRow": cross_val_score(learner, X, y, cv=KFold(**SHUFFLED)),
        "byCountry": cross_val_score(learner, X, y, groups=groups, cv=GroupKFold(**SHUFFLED)),
    }


def generate() -> dict:
    ppm = [reading["ppm"] for reading in read("co2")]
    rows = np.arange(len(ppm))[:, None]
    forward = cross_val_score(KNeighborsRegressor(), rows, ppm, cv=TimeSeriesSplit(), scoring="neg_mean_absolute_error")
    return {"selection": selection(), "gapminder": gapminder(), "co2Forward": -forward}
