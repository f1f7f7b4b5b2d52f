"""Stores the answers of scikit-learn, SciPy and NumPy that the tests compare with.

    python tests/reference/generate.py              every area
    python tests/reference/generate.py splitters    only the areas named

An area is a module beside this file that defines `generate() -> dict`. Its answers go to
expected/<area>.json, which is committed, so `npm test` needs no Python.
"""

import importlib
import json
import sys
from pathlib import Path

import sklearn

HERE = Path(__file__).resolve().parent
SKLEARN_SERIES = "1.9"


def plain(value):
    """NumPy's arrays and scalars, as JSON can hold them."""
    return value.tolist()


def main(names: list[str]) -> None:
    if not sklearn.__version__.startswith(f"{SKLEARN_SERIES}."):
        sys.exit(f"The reference is scikit-learn {SKLEARN_SERIES}, but this Python has {sklearn.__version__}.")
    areas = sorted(path.stem for path in HERE.glob("*.py") if path.stem != "generate")
    if unknown := [name for name in names if name not in areas]:
        sys.exit(f"There is no area {unknown[0]!r}. The areas are {', '.join(areas)}.")

    for area in names or areas:
        answers = importlib.import_module(area).generate()
        text = json.dumps(answers, default=plain, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
        target = HERE / "expected" / f"{area}.json"
        target.parent.mkdir(exist_ok=True)
        target.write_text(text + "\n", encoding="utf-8", newline="\n")
        print(f"{target.name}: {target.stat().st_size / 1000:.0f} KB")


if __name__ == "__main__":
    main(sys.argv[1:])
