"""Builds the Cython kernels. TGFAST_BUILD chooses a build that checks them (docs/rules.md)."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

VIEW = Path("build/view")
BUILD = os.environ.get("TGFAST_BUILD", "normal")

CHECKS = [
    "-DTG_CHECKED=1",
    "-g1",
    "-fno-sanitize-recover=all",
    "-fno-wrapv",  # Python's own flags would excuse overflow
    "-DPy_LIMITED_API=0x030B0000",  # hides Python's structs, which index past arrays of one element
]
UNDEFINED = "-fsanitize=undefined,bounds-strict,float-cast-overflow"
FLAGS = {
    "normal": ["-O3", "-g0", "-DTG_CHECKED=0"],
    "checked": ["-Og", *CHECKS, UNDEFINED],
    "sanitized": ["-Og", *CHECKS, UNDEFINED + ",address"],
}
if BUILD not in FLAGS:
    raise SystemExit(f"TGFAST_BUILD is one of {', '.join(FLAGS)}, not {BUILD!r}")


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
        ".".join(("tgfast", *source.with_suffix("").parts)),
        [str(source)],
        extra_compile_args=[*FLAGS[BUILD], "-fno-math-errno", "-fno-strict-aliasing"],
        extra_link_args=[flag for flag in FLAGS[BUILD] if flag.startswith("-fsanitize=")],
    )
    for source in sorted(Path("kernels").rglob("*.pyx"))
]
setup(
    ext_modules=cythonize(
        extensions,
        include_path=[str(VIEW)],
        build_dir="build/c",
        nthreads=os.cpu_count() or 0,
        compiler_directives={
            "language_level": 3,
            "boundscheck": BUILD != "normal",
            "wraparound": False,
            "cdivision": True,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
