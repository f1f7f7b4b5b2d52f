"""Metrics, cross-validation, search, intervals and tests, from scikit-learn, SciPy and statsmodels."""

import numpy as np
from scipy import stats
from sklearn import metrics
from sklearn.datasets import make_classification, make_regression
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    KFold,
    RepeatedStratifiedKFold,
    cross_val_predict,
    cross_val_score,
    cross_validate,
)
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.proportion import proportion_confint


def classification_metrics(random):
    cases = []
    for n_classes in (2, 2, 3, 5):
        y = random.randint(n_classes, size=60)
        predicted = np.where(random.rand(60) < 0.6, y, random.randint(n_classes, size=60))
        # Few distinct scores, so that there are ties.
        weights = random.randint(1, 4, size=(60, n_classes)) + np.eye(n_classes)[y]
        proba = weights / weights.sum(axis=1, keepdims=True)
        averages = ["macro", "weighted", "micro"] + (["binary"] if n_classes == 2 else [])
        cases.append({
            "y": y,
            "predicted": predicted,
            "proba": proba,
            "accuracy": metrics.accuracy_score(y, predicted),
            "matrix": metrics.confusion_matrix(y, predicted),
            "rocAuc": metrics.roc_auc_score(y, proba[:, 1] if n_classes == 2 else proba, multi_class="ovr"),
            "averages": [
                {"average": average, "scores": metrics.precision_recall_fscore_support(y, predicted, average=average)[:3]}
                for average in averages
            ],
        })
    return cases


def regression_metrics(random):
    y = random.normal(100, 5, 30)
    predicted = y + random.normal(1, 4, 30)
    return {
        "y": y,
        "predicted": predicted,
        "meanSquaredError": metrics.mean_squared_error(y, predicted),
        "meanAbsoluteError": metrics.mean_absolute_error(y, predicted),
        "r2": metrics.r2_score(y, predicted),
    }


def search_record(search):
    return {
        "params": search.cv_results_["params"],
        "means": search.cv_results_["mean_test_score"],
        "bestIndex": search.best_index_,
    }


def corrected_t_test(a, b, X, y):
    """Nadeau and Bengio (2003), section 3."""
    cv = RepeatedStratifiedKFold(n_splits=4, n_repeats=5, random_state=1)
    differences = cross_val_score(a, X, y, cv=cv) - cross_val_score(b, X, y, cv=cv)
    k = len(differences)
    error = np.sqrt(differences.var(ddof=1) * (1 / k + 1 / 3))
    t = differences.mean() / error
    return {"t": t, "pValue": 2 * stats.t.sf(abs(t), k - 1), "interval": stats.t.interval(0.95, k - 1, differences.mean(), error)}


def bootstrap_estimates(learner, X, y, loss):
    """Efron and Tibshirani (1997), with the no-information error taken over all m² pairs."""
    random, m = np.random.RandomState(5), len(y)
    draws = [random.randint(m, size=m) for _ in range(40)]
    losses = np.array([loss(y, learner.fit(X[draw], y[draw]).predict(X)) for draw in draws])
    out = np.array([~np.isin(np.arange(m), draw) for draw in draws])
    out_of_bag = np.mean((losses * out).sum(axis=0) / out.sum(axis=0))
    fitted = learner.fit(X, y).predict(X)
    apparent, gamma = loss(y, fitted).mean(), loss(y[:, None], fitted[None, :]).mean()
    assert apparent < out_of_bag < gamma  # Here the paper's weighted form applies as it stands.
    weight = 0.632 / (1 - 0.368 * (out_of_bag - apparent) / (gamma - apparent))
    return {
        "naive": losses.mean(),
        "outOfBag": out_of_bag,
        "apparent": apparent,
        "noInformation": gamma,
        "point632": 0.368 * apparent + 0.632 * out_of_bag,
        "point632Plus": (1 - weight) * apparent + weight * out_of_bag,
    }


def classification():
    X, y = make_classification(80, 4, n_informative=3, n_redundant=0, flip_y=0.1, weights=[0.6], random_state=3)
    X, groups = X.round(5), np.arange(80) % 16
    knn, grid = KNeighborsClassifier(), {"n_neighbors": [1, 5, 9], "metric": ["euclidean", "cosine"]}
    shuffled = KFold(4, shuffle=True, random_state=2)
    by_group = GridSearchCV(knn, grid, cv=GroupKFold(3, shuffle=True, random_state=0))
    outer = GroupKFold(4, shuffle=True, random_state=1)
    return {
        "X": X,
        "y": y,
        "groups": groups,
        "default": cross_val_score(knn, X, y),
        "baseline": cross_val_score(DummyClassifier(), X, y, cv=shuffled),
        "rocAuc": cross_val_score(knn, X, y, cv=shuffled, scoring="roc_auc"),
        "f1": cross_val_score(knn, X, y, cv=shuffled, scoring="f1"),
        "trainScores": cross_validate(knn, X, y, cv=3, return_train_score=True)["train_score"],
        "predictions": cross_val_predict(knn, X, y, cv=shuffled),
        "probabilities": cross_val_predict(knn, X, y, cv=shuffled, method="predict_proba"),
        "search": search_record(GridSearchCV(knn, grid, cv=shuffled).fit(X, y)),
        "nested": cross_val_score(GridSearchCV(knn, grid, cv=3), X, y, cv=shuffled),
        "nestedByGroup": cross_val_score(by_group, X, y, groups=groups, cv=outer, params={"groups": groups}),
        "correctedT": corrected_t_test(knn, KNeighborsClassifier(1), X, y),
        "bootstrap": bootstrap_estimates(KNeighborsClassifier(1), X, y, lambda a, b: (a != b) * 1.0),
    }


def regression():
    X, y = make_regression(43, 3, noise=30, random_state=0)
    X, y = X.round(5), y.round(5)
    search = GridSearchCV(KNeighborsRegressor(), {"n_neighbors": [1, 3, 20]}, scoring="neg_mean_squared_error")
    return {
        "X": X,
        "y": y,
        "default": cross_val_score(LinearRegression(), X, y),
        "search": search_record(search.fit(X, y)),
        "bootstrap": bootstrap_estimates(LinearRegression(), X, y, lambda a, b: (a - b) ** 2),
    }


def percentile_interval(y, predicted, metric, level):
    result = stats.bootstrap(
        (y, predicted), metric, paired=True, vectorized=False, n_resamples=300, method="percentile",
        confidence_level=level, random_state=np.random.RandomState(4),
    )
    return list(result.confidence_interval)


def near_tie(random, folds):
    """Candidates with the same fold scores in different orders."""
    row = random.randint(8, size=folds)
    hits = np.array([random.permutation(row) for _ in range(8)])
    return {"folds": folds, "hits": hits, "bestIndex": np.argmax(np.average(hits / 7, axis=1))}


def generate() -> dict:
    random = np.random.RandomState(0)
    cases = classification_metrics(random)
    binary = cases[0]
    return {
        "classificationMetrics": cases,
        "regressionMetrics": regression_metrics(random),
        "classification": classification(),
        "regression": regression(),
        "nearTies": [near_tie(random, folds) for folds in (5, 10, 10, 16, 50, 100, 150, 300)],
        "wilson": [
            {"successes": k, "n": n, "level": level, "interval": proportion_confint(k, n, 1 - level, "wilson")}
            for k, n in [(0, 1), (0, 20), (20, 20), (45, 50), (81, 263), (9_000_000, 10_000_000)]
            for level in (0.8, 0.95, 0.999)
        ],
        "mcnemar": [
            {"onlyA": a, "onlyB": b, "pValue": mcnemar([[3, a], [b, 2]], exact=True).pvalue}
            for a, b in [(0, 0), (1, 0), (5, 5), (5, 6), (0, 6), (12, 3), (150, 86), (2000, 2100), (900, 10)]
        ],
        "percentile": {
            "f1": percentile_interval(binary["y"], binary["predicted"], metrics.f1_score, 0.95),
            "rocAuc": percentile_interval(binary["y"], binary["proba"][:, 1], metrics.roc_auc_score, 0.9),
        },
    }
