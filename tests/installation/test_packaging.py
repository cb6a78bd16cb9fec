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
