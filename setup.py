"""Builds the Cython kernels. TGFAST_CHECKED=1 turns on their bounds checks."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

VIEW = Path("build/view")
CHECKED = os.environ.get("TGFAST_CHECKED") == "1"


def link_kernels() -> None:
    """Cython finds .pxd files by package path, and kernels/ is not inside tgfast/."""
    link = VIEW / "tgfast" / "kernels"
    link.parent.mkdir(parents=True, exist_ok=True)
    (link.parent / "__init__.py").touch()
    if not link.is_symlink():
        link.symlink_to("../../../kernels")


link_kernels()
extensions = [
    Extension(
        f"tgfast.kernels.{source.stem}",
        [str(source)],
        extra_compile_args=["-O3", "-g0", "-fno-math-errno", "-fno-strict-aliasing"],
    )
    for source in sorted(Path("kernels").glob("*.pyx"))
]
setup(
    ext_modules=cythonize(
        extensions,
        include_path=[str(VIEW)],
        build_dir="build/c",
        nthreads=os.cpu_count() or 0,
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
