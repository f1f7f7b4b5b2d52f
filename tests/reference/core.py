"""NumPy's legacy random stream and summary statistics."""

import numpy as np


def draws(seed: int) -> dict:
    random = np.random.RandomState(seed)
    return {
        "seed": seed,
        "random": random.random(3).tolist(),
        "randint": [int(random.randint(-5, high)) for high in (-4, 2, 1000, 2**31, 2**32 - 5)],
        "normal": random.normal(3, 2, 5).tolist(),
        "permutation": random.permutation(700).tolist(),
        "choice": str(random.choice(list("abcdefg"))),
    }


def generate() -> dict:
    values = np.random.RandomState(0).normal(size=11)
    levels = [0, 0.025, 0.5, 0.77, 1]
    return {
        "streams": [draws(seed) for seed in (0, 7, 2**32 - 1)],
        "values": values.tolist(),
        "mean": values.mean(),
        "std": values.std(),
        "quantiles": [[q, np.quantile(values, q)] for q in levels],
    }
