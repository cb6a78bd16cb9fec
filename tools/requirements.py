"""Prints one group of the requirements in pyproject.toml: `runtime`, or the name of an extra.

pip can install an extra only together with the project, which would compile the kernels again.
"""

import sys
import tomllib
from pathlib import Path

settings = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))
groups = {
    "runtime": settings["build-system"]["requires"] + settings["project"]["dependencies"],
    **settings["project"]["optional-dependencies"],
}
print(*groups[sys.argv[1]], sep="\n")
