"""scikit-learn's side of the benchmark. bench/main.mjs runs it on a file that holds the data and the splits.

    peer.py WORK INPUT choose              tries every setting (on a tenth of the splits), and prints the fastest
    peer.py WORK INPUT SETTING             times the whole work with that setting, once for each line of input
"""

import json
import os
import sys
import time

import numpy as np
import sklearn
from joblib import Parallel, delayed
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

CORES = [{"jobs": 1}, {"jobs": 2}]
SOLVERS = [{**cores, "solver": solver} for solver in ("lbfgs", "liblinear") for cores in CORES]


def vectorizer():
    """The same terms as ngramFeaturizer({ maxN: 2 }) finds in English."""
    return CountVectorizer(binary=True, ngram_range=(1, 2), token_pattern=r"[^\W_]+(?:'[^\W_]+)*", dtype=np.float64)


def cross_validation(make_learner, X, job):
    y = np.array(job["all"]["y"])
    splits = [(np.array(split["train"]), np.array(split["test"])) for split in job["splits"]]

    def run(setting, stride):
        return cross_val_score(make_learner(setting), X, y, cv=splits[::stride], n_jobs=setting["jobs"])

    return run


def logistic(setting):
    return LogisticRegression(solver=setting["solver"])


# Each kind of work does its untimed preparation, and gives its settings and the function to time.


def text_pipeline(job):
    return SOLVERS, cross_validation(lambda s: make_pipeline(vectorizer(), logistic(s)), job["all"]["X"], job)


def text_features(job):
    return SOLVERS, cross_validation(logistic, vectorizer().fit_transform(job["all"]["X"]), job)


def tree(job):
    return CORES, cross_validation(lambda _: DecisionTreeClassifier(random_state=2), np.array(job["all"]["X"]), job)


def scores_of_subset(seed, setting, X, y, unseen, truth):
    width = X.shape[1]
    columns = np.sort(np.random.RandomState(seed).permutation(width)[: int(0.3 * width + 0.5)])
    right = logistic(setting).fit(X[:, columns], y).predict(unseen[:, columns]) == truth
    return [right[:10_000].mean(), *right[10_000:].reshape(-1, 200).mean(axis=1)]


def test_set_reuse(job):
    """Features are made once for all 50 models, and each model scores all its test sets in one call."""
    y, truth = np.array(job["train"]["y"]), np.array(job["unseen"]["y"])

    def run(setting, _stride):
        features = vectorizer()
        X, unseen = features.fit_transform(job["train"]["X"]), features.transform(job["unseen"]["X"]).tocsc()
        tasks = (delayed(scores_of_subset)(seed, setting, X, y, unseen, truth) for seed in range(50))
        return np.concatenate(Parallel(n_jobs=setting["jobs"])(tasks))

    return SOLVERS, run


def neighbors(job):
    def run(setting, _stride):
        scores = []
        for train, tests in (("train", ["test"]), ("groupedTrain", ["groupedTest", "fresh"])):
            nearest = KNeighborsClassifier(1, metric="cosine", n_jobs=setting["jobs"])
            model = make_pipeline(vectorizer(), nearest).fit(job[train]["X"], job[train]["y"])
            scores += [model.score(job[test]["X"], job[test]["y"]) for test in tests]
        return scores

    return CORES, run


def one_fit(job):
    def run(setting, _stride):
        model = make_pipeline(vectorizer(), logistic(setting)).fit(job["train"]["X"], job["train"]["y"])
        return [model.score(job["test"]["X"], job["test"]["y"])]

    return [setting for setting in SOLVERS if setting["jobs"] == 1], run


def timed(run, setting, stride):
    # The sparse products use no BLAS, and its threads, which spin, slow lbfgs badly on a busy machine.
    with threadpool_limits(1):
        start = time.perf_counter()
        scores = run(setting, stride)
        return time.perf_counter() - start, scores


def peak_bytes(pause=0.0):
    """This process's id and its peak resident memory; 0 on Windows, which has no `resource`."""
    time.sleep(pause)  # keeps one worker from answering for both
    if sys.platform == "win32":
        return os.getpid(), 0
    import resource

    return os.getpid(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def answer(value):
    print(json.dumps(value), flush=True)


def main(work, input_file, mode):
    with open(input_file, encoding="utf-8") as file:
        settings, run = globals()[work](json.load(file))
    if mode == "choose":
        timed(run, settings[-1], 50)  # starts the workers, and loads what is imported late
        rounds = [[timed(run, setting, 10)[0] for setting in settings] for _ in range(3)]
        return answer(settings[int(np.argmin(np.min(rounds, axis=0)))])

    setting = json.loads(mode)
    timed(run, setting, 10)
    answer("ready")
    for _ in sys.stdin:
        seconds, scores = timed(run, setting, 1)
        answer({"seconds": seconds, "scores": [float(score) for score in scores]})
    workers = Parallel(n_jobs=setting["jobs"])(delayed(peak_bytes)(0.1) for _ in range(2))
    answer({"peakBytes": sum(dict([*workers, peak_bytes()]).values()), "version": sklearn.__version__})


if __name__ == "__main__":
    main(*sys.argv[1:])
