"""Describes the Python that runs it, for python.mjs.

It reads metadata only: importing JupyterLab would add a second to every start.
"""

import json
import site
import sys
from importlib.metadata import PackageNotFoundError, version


def find(name):
    try:
        return version(name)
    except PackageNotFoundError:
        return None


site_dirs = [folder for folder in site.getsitepackages() if folder.endswith("-packages")]
facts = {
    "program": sys.executable,
    "version": sys.version_info[:2],
    "siteDirs": [*site_dirs, site.getusersitepackages()],
    "jupyterlab": find("jupyterlab"),
    "hasChinese": bool(find(sys.argv[1])),
}
print(json.dumps(facts))
