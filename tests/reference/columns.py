"""Imputing, one-hot encoding, column transformers and ridge regression on a small mixed table."""

import numpy as np
from sklearn.compose import ColumnTransformer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

TRAIN = 40
WORDS = "good bad slow fast cheap warm cold very not food".split()


def generate() -> dict:
    random = np.random.RandomState(0)
    table = np.empty((50, 5), dtype=object)
    for i, row in enumerate(table):
        row[0] = np.nan if random.rand() < 0.2 else round(random.normal(50, 20), 1)
        row[1] = np.nan if random.rand() < 0.2 else float(random.randint(4))
        row[2] = "拉萨" if i == 45 else [None, "北京", "上海", "Paris"][random.randint(4)]
        row[3] = " ".join(random.choice(WORDS, random.randint(1, 5)))
        row[4] = float(random.randint(1000))
    y = random.normal(size=50).round(3) + table[:, 4].astype(float) / 100
    numbers = table[:, :2].astype(float)

    imputed = {
        name: SimpleImputer(strategy=strategy, add_indicator=True).fit(numbers[:TRAIN]).transform(numbers)
        for name, strategy in [("mean",) * 2, ("median",) * 2, ("mostFrequent", "most_frequent"), ("constant",) * 2]
    }
    encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False).fit(table[:TRAIN, [2]])
    prepare = ColumnTransformer(
        [
            ("num", make_pipeline(SimpleImputer(), StandardScaler()), [0, 1]),
            ("cat", OneHotEncoder(handle_unknown="ignore"), [2]),
            ("text", CountVectorizer(binary=True), 3),
        ],
        remainder="passthrough",
        sparse_threshold=0,
    ).fit(table[:TRAIN])
    prepared = prepare.transform(table).astype(float)
    ridge = Ridge(alpha=0.5, solver="cholesky").fit(prepared[:TRAIN], y[:TRAIN])
    return {
        "rows": [[None if value != value else value for value in row] for row in table],
        "y": y,
        "nTrain": TRAIN,
        "imputed": imputed,
        "categories": encoder.categories_,
        "encoded": encoder.transform(table[:, [2]]),
        "prepared": prepared,
        "featureNames": prepare.get_feature_names_out(["price", "level", "city", "review", "size"]),
        "ridge": {"coef": ridge.coef_, "intercept": ridge.intercept_, "predicted": ridge.predict(prepared)},
    }
