import subprocess
import sys

from tgfast.figure import warm_up


def test_a_warm_start_does_not_load_the_compiler():
    warm_up()
    script = (
        "import sys; from tgfast.figure import warm_up; warm_up();"
        "print({'numba.np.arraymath', 'scipy.linalg'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
