"""scikit-learn's side of `npm run bench -- curves`: `curves.py NAME SIZE` runs once for each line of input."""

import json
import sys
import time

import numpy as np
from sklearn import metrics
from sklearn.calibration import calibration_curve

WORK = {
    "rocCurve": lambda y, p: metrics.roc_curve(y, p)[1],
    "precisionRecallCurve": lambda y, p: metrics.precision_recall_curve(y, p)[0],
    "calibrationCurve": lambda y, p: calibration_curve(y, p, n_bins=10)[0],
    "averagePrecision": lambda y, p: np.array([metrics.average_precision_score(y, p)]),
}

work, size = WORK[sys.argv[1]], int(sys.argv[2])
random = np.random.RandomState(0)
p = random.random_sample(size)
y = (random.random_sample(size) < p).astype(int)
work(y, p)
print('"ready"', flush=True)
for _ in sys.stdin:
    start = time.perf_counter()
    values = work(y, p)
    print(json.dumps({"seconds": time.perf_counter() - start, "scores": [len(values), values.mean()]}), flush=True)
print("{}", flush=True)
