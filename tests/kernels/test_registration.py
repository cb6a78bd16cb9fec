"""The tables that kernels fill on import. Each test changes one in a fresh process."""

import subprocess
import sys

import pytest

STAGES = "from tgfast.kernels.engine.stages import STAGES; "
ACTIONS = "from tgfast.kernels.search import actions; "


def errors_of(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr


@pytest.mark.parametrize(
    ("change", "error"),
    [
        (STAGES + "STAGES.update((str(n), 0) for n in range(30))", "at most 30 stages"),
        (STAGES + "STAGES['new'] = 0", "no module adds the stage new"),
        (ACTIONS + "actions.KINDS *= 2", "at most 32 kinds of action"),
        (ACTIONS + "actions.KINDS += (actions.KINDS[1]._replace(input_count=5),)", "too large"),
        (ACTIONS + "actions.PREDICATES += ('contri',)", "must number each"),
    ],
)
def test_what_a_kernel_cannot_hold_is_refused(change, error):
    assert error in errors_of(f"{change}; import tgfast.kernels.search.tree")


def test_editing_a_rule_cannot_touch_the_numeric_kernels():
    """Their cache is stamped with their own folder and the tolerances, so they import no other."""
    code = (
        "import sys; from tgfast.kernels.numeric import candidates, features, interpreter, spacing;"
        "assert not [name for name in sys.modules if name.startswith('tgfast.kernels.engine')]"
    )
    assert errors_of(code) == ""
