"""What evaluatePredictions reports, calculated separately. It needs statsmodels."""

from itertools import combinations

import numpy as np
import statsmodels.api as sm
from scipy import stats
from sklearn import metrics
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint

MODELS = ["a", "b", "c"]


def holm(p_values):
    return multipletests(p_values, method="holm")[1]


def mcnemars(y, predictions):
    hits = [predicted == y for predicted in predictions]
    return [mcnemar([[0, sum(a & ~b)], [sum(b & ~a), 0]]).pvalue for a, b in combinations(hits, 2)]


def delong(y, a, b):
    """The z statistic of DeLong, DeLong and Clarke-Pearson (1988), from every pair of rows."""
    in_order = [(np.sign(s[y == 1][:, None] - s[y == 0]) + 1) / 2 for s in (a, b)]
    gap = in_order[0] - in_order[1]
    variance = sum(gap.mean(axis).var(ddof=1) / len(gap.mean(axis)) for axis in (0, 1))
    return gap.mean() / np.sqrt(variance)


def binary(random):
    y = (random.random(150) < 0.35).astype(int)
    scores = [np.round(1 / (1 + np.exp(skill * (1 - 2 * y) + random.normal(size=150))), 2) for skill in (1.2, 0.8, 0.4)]
    predictions = [(s > 0.5).astype(int) for s in scores]
    of_labels = {
        "accuracy": metrics.accuracy_score,
        "balancedAccuracy": metrics.balanced_accuracy_score,
        "precision": metrics.precision_score,
        "recall": metrics.recall_score,
        "specificity": lambda y, p: metrics.recall_score(y, p, pos_label=0),
        "f1": metrics.f1_score,
        "macroF1": lambda y, p: metrics.f1_score(y, p, average="macro"),
    }
    of_scores = {
        "rocAuc": metrics.roc_auc_score,
        "averagePrecision": metrics.average_precision_score,
        "brierScore": metrics.brier_score_loss,
        "logLoss": metrics.log_loss,
    }
    found = predictions[0][y == 1]
    return {
        "data": {"y": y, **dict(zip(MODELS, predictions)), **{f"{m}_p": s for m, s in zip(MODELS, scores)}},
        "metrics": {
            **{name: f(y, predictions[0]) for name, f in of_labels.items()},
            **{name: f(y, scores[0]) for name, f in of_scores.items()},
        },
        "accuracyInterval": proportion_confint(sum(predictions[0] == y), len(y), method="wilson"),
        "recallInterval": proportion_confint(sum(found), len(found), method="wilson"),
        "confusion": metrics.confusion_matrix(y, predictions[0]),
        "pValues": holm(mcnemars(y, predictions)),
        "delong": 2 * stats.t.sf(abs(delong(y, scores[0], scores[1])), y.sum() - 1),
    }


def several_classes(random):
    y = random.choice(list("猫狗鸟鱼"), 120, p=[0.4, 0.3, 0.2, 0.1])
    predicted = np.where(random.random(120) < 0.6, y, random.choice(list("猫狗鸟鱼虫"), 120))
    scores = {
        "accuracy": metrics.accuracy_score(y, predicted),
        "balancedAccuracy": metrics.recall_score(y, predicted, average="macro", labels=np.unique(y)),
        "macroF1": metrics.f1_score(y, predicted, average="macro"),
    }
    return {"data": {"y": y, "a": predicted}, "metrics": scores}


def regression(random):
    y = np.round(random.lognormal(3, 0.4, 90), 2)
    a, b = (np.round(y + random.normal(0, spread, 90), 2) for spread in (3, 4))
    test = stats.ttest_rel(abs(a - y), abs(b - y))
    group = np.arange(90) // 9
    clustered = sm.OLS(abs(a - y), np.ones(90)).fit(cov_type="cluster", cov_kwds={"groups": group}, use_t=True)
    gains = np.bincount(group, abs(a - y) - abs(b - y))
    return {
        "data": {"y": y, "a": a, "b": b, "group": group},
        "metrics": {
            "meanAbsoluteError": metrics.mean_absolute_error(y, a),
            "rootMeanSquaredError": metrics.root_mean_squared_error(y, a),
            "medianAbsoluteError": metrics.median_absolute_error(y, a),
            "meanAbsolutePercentageError": metrics.mean_absolute_percentage_error(y, a),
            "r2": metrics.r2_score(y, a),
        },
        "baseline": np.mean(abs(y - np.median(y))),
        "paired": [test.pvalue, *test.confidence_interval()],
        "clusteredInterval": clustered.conf_int()[0],
        "signFlip": stats.permutation_test((gains,), np.sum, permutation_type="samples").pvalue,
    }


def generate():
    random = np.random.RandomState(0)
    families = [[0.03], [0.04, 0.01, 0.03, 0.01], [0.6, 0, 1, 0.2], random.random(12) ** 3]
    return {
        "holm": [{"given": given, "adjusted": holm(given)} for given in families],
        "binary": binary(random),
        "severalClasses": several_classes(random),
        "regression": regression(random),
    }
