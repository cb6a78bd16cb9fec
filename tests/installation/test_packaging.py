import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def test_every_package_goes_into_the_wheel():
    """An editable installation finds a package that is not listed, and a wheel lacks it."""
    setuptools = SETTINGS["tool"]["setuptools"]
    packages = {
        ".".join((package, *path.parent.relative_to(ROOT / folder).parts))
        for package, folder in setuptools["package-dir"].items()
        for path in (ROOT / folder).rglob("*.py")
    }
    assert packages == set(setuptools["packages"])


def test_no_installed_code_needs_the_benchmarks():
    folders = SETTINGS["tool"]["setuptools"]["package-dir"].values()
    pattern = re.compile(r"^ *(from|import) (benchmarks|soundness|mpmath)\b", re.MULTILINE)
    sources = [path for folder in folders for path in (ROOT / folder).rglob("*.py")]
    assert [path for path in sources if pattern.search(path.read_text(encoding="utf-8"))] == []
    assert not [each for each in SETTINGS["project"]["dependencies"] if "mpmath" in each]
