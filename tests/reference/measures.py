"""Metrics of regression, search and generated text, and Wilcoxon's test. It needs sacrebleu and rouge-score too."""

import itertools
import logging
from types import SimpleNamespace

import numpy as np
from rouge_score.rouge_scorer import RougeScorer
from sacrebleu.metrics import BLEU
from scipy import stats
from sklearn import metrics

logging.disable(logging.WARNING)


def regression():
    random = np.random.RandomState(0)
    y = random.normal(5, 10, 21).round(3)
    cases = {
        "an odd number of rows": (y, (y + random.standard_t(2, 21)).round(3)),
        "an even number, with ties": (y[:20].round(), (y[:20] + random.normal(size=20)).round()),
        "a true value of 0": ([0, 2, 4], [1, 2, 5]),
        "0 predicted as 0": ([0, 2, 4], [0, 1, 4]),
        "one row": ([3], [-1]),
    }
    for name, (y, p) in cases.items():
        yield {
            "name": name,
            "y": y,
            "p": p,
            "rootMeanSquaredError": metrics.root_mean_squared_error(y, p),
            "medianAbsoluteError": metrics.median_absolute_error(y, p),
            "meanAbsolutePercentageError": metrics.mean_absolute_percentage_error(y, p),
            "pinball": [[alpha, metrics.mean_pinball_loss(y, p, alpha=alpha)] for alpha in (0, 0.1, 0.5, 1)],
        }


def over_tied_orders(relevance, scores, measure):
    """The mean over queries, and over every order of the documents that their scores allow."""

    def of_query(row, score):
        orders = [o for o in itertools.permutations(range(len(row))) if (np.diff(score[list(o)]) <= 0).all()]
        return np.mean([measure(row[list(order)] > 0) for order in orders]) if row.any() else 0

    return np.mean([of_query(row, score) for row, score in zip(relevance, scores)])


def ranking():
    random = np.random.RandomState(1)
    graded = random.choice([0, 0, 0, 1, 2, 3], (5, 6))
    scores = random.normal(size=(5, 6)).round(3)
    cases = {
        "graded relevance": (graded, scores),
        "tied scores": (graded, scores.round()),
        "one score for all": (graded, np.zeros((5, 6))),
        "a query with no relevant document": (np.vstack([graded[:4], np.zeros(6, int)]), scores),
    }
    for name, (relevance, scores) in cases.items():
        at = [
            {
                "k": k,
                "ndcg": metrics.ndcg_score(relevance, scores, k=k),
                "recall": over_tied_orders(relevance, scores, lambda hits: hits[:k].sum() / hits.sum()),
                "mrr": over_tied_orders(relevance, scores, lambda hits: hits[:k].any() / (hits.argmax() + 1)),
            }
            for k in (1, 3, 10)
        ]
        yield {"name": name, "relevance": relevance, "scores": scores, "at": at}


# Spaces mark the tokens. The test takes out those beside a Chinese character.
TEXTS = [
    (["这 家 店 的 菜 很 好 吃 。"], "这 家 店 的 菜 很 不 好 吃 。"),
    (["这 家 店 的 菜 很 好 吃"], "味 道 真 棒"),
    (["床 前 明 月 光", "床 前 看 月 光 ， 疑 是 霜"], "床 前 明 月 光 ， 是 霜"),
    (["好 好 学 习"], "好 好 好 好 好 好"),
    (["用 GPU 训 练 了 20 轮"], "用 GPU 训 练 200 轮"),
    (["the cat sat on the mat"], "The cat is on the mat !"),
    (["天 气 很 好"], "天 气"),
    (["天 气 很 好"], ""),
    ([""], "天 气"),
]


def text():
    rouge = RougeScorer(["rougeL"], tokenizer=SimpleNamespace(tokenize=str.split))
    settings = [{}, {"maxN": 2}, {"smoothMethod": "none"}]

    def scorer(options, **more):
        order, smooth = options.get("maxN", 4), options.get("smoothMethod", "exp")
        return BLEU(tokenize="none", max_ngram_order=order, smooth_method=smooth, **more)

    def corpus(pairs, options):
        streams = itertools.zip_longest(*[references for references, _ in pairs])
        return scorer(options).corpus_score([candidate for _, candidate in pairs], list(streams)).score / 100

    return {
        "settings": settings,
        "pairs": [
            {
                "references": references,
                "candidate": candidate,
                "bleu": [scorer(o, effective_order=True).sentence_score(candidate, references).score / 100 for o in settings],
                "rougeL": rouge.score_multi(references, candidate)["rougeL"].fmeasure,
            }
            for references, candidate in TEXTS
        ],
        "corpora": [
            {"from": start, "to": stop, "bleu": [corpus(TEXTS[start:stop], o) for o in settings]}
            for start, stop in [(0, 8), (1, 4), (6, 8)]
        ],
    }


def wilcoxon():
    random = np.random.RandomState(2)
    for n, digits in itertools.product((2, 6, 13, 14, 50, 51), (6, 0)):
        a, b = random.normal(0.7, 2, n).round(digits), random.normal(0, 2, n).round(digits)
        result = stats.wilcoxon(a, b)
        yield {"a": a, "b": b, "statistic": result.statistic, "pValue": result.pvalue}


def generate():
    return {"regression": list(regression()), "ranking": list(ranking()), "text": text(), "wilcoxon": list(wilcoxon())}
