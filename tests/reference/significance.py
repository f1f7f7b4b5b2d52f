"""Tests of significance, and pass@k. It needs statsmodels and mlxtend."""

from math import comb

import numpy as np
from mlxtend.evaluate import paired_ttest_5x2cv
from scipy import stats
from sklearn.datasets import load_wine
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier
from statsmodels.stats.contingency_tables import mcnemar

ALTERNATIVES = {"twoSided": "two-sided", "greater": "greater", "less": "less"}


def binomial():
    counts = [(0, 1), (0, 10), (3, 10), (6, 10), (10, 10), (31, 100), (7, 21), (30500, 100000)]
    return [
        {"k": k, "n": n, "p": p, "alternative": ours, "pValue": stats.binomtest(k, n, p, theirs).pvalue}
        for k, n in counts
        for p in (0, 0.05, 0.3, 0.5, 1)
        for ours, theirs in ALTERNATIVES.items()
    ]


def mcnemars():
    for a, b in [(15, 5), (0, 1), (4, 4), (300, 380), (0, 5000)]:
        for exact, correction in [(True, True), (False, True), (False, False)]:
            result = mcnemar([[0, a], [b, 0]], exact=exact, correction=correction)
            options = {"exact": exact, "correction": correction}
            yield {"a": a, "b": b, "options": options, "answer": [result.statistic, result.pvalue]}


def friedman(data_sets, learners, digits):
    random = np.random.RandomState(learners)
    scores = (random.normal(0.8, 0.05, (data_sets, learners)) + np.linspace(0, 0.06, learners)).round(digits)
    chi, p = stats.friedmanchisquare(*scores.T)
    f = (data_sets - 1) * chi / (data_sets * (learners - 1) - chi)
    scale = np.sqrt(learners * (learners + 1) / (12 * data_sets))
    return {
        "scores": scores,
        "meanRanks": stats.rankdata(-scores, axis=1).mean(axis=0),
        "statistics": [chi, p, f, stats.f.sf(f, learners - 1, (learners - 1) * (data_sets - 1))],
        "differences": [stats.studentized_range.ppf(level, learners, np.inf) * scale for level in (0.95, 0.9)],
    }


def generate() -> dict:
    a, b = np.random.RandomState(0).normal(0.8, 0.05, (2, 10))
    paired = stats.ttest_rel(a, b)
    learners = GaussianNB(), DecisionTreeClassifier(max_depth=2, random_state=0)
    X, y = load_wine(return_X_y=True)
    return {
        "binomial": binomial(),
        "mcnemar": list(mcnemars()),
        "pairedT": {"a": a, "b": b, "answer": [paired.statistic, paired.pvalue, *paired.confidence_interval()]},
        "fiveByTwo": [paired_ttest_5x2cv(*learners, X[:177], y[:177], random_seed=seed) for seed in range(3)],
        "friedman": [friedman(8, 3, 4), friedman(10, 5, 1), friedman(4, 12, 2), friedman(2, 60, 2)],
        "passAtK": [
            [n, c, k, 1 - comb(n - c, k) / comb(n, k)]
            for n, c, k in [(1, 0, 1), (10, 0, 10), (10, 10, 1), (10, 3, 5), (10, 3, 8), (2000, 3, 1000)]
        ],
    }
