import pytest
from cli.running import run

from tgfast.cli.main import COMMANDS


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_is_listed_and_has_help(command):
    assert f"\n  {command} " in run("--help").out
    status, out, _ = run(command, "--help")
    assert status == 0
    assert out.startswith(f"usage: tgfast {command}")


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("", "a command is needed"),
        ("proof x.tg", "did you mean `prove`?"),
        ("prove", "required"),
        ("prove x.tg --time-limit 0", "is not a number from"),
        ("prove x.tg --time-limit nan", "is not a number from"),
        ("prove x.tg --time-limit inf", "is not a number from"),
        ("prove x.tg --time-limit soon", "is not a number from"),
        ("prove x.tg --workers 0", "is not a whole number"),
        ("prove x.tg --workers 1.5", "is not a whole number"),
        ("prove x.tg --seed -1", "is not a whole number"),
        ("prove x.tg --rules all", "invalid choice"),
        ("convert x.tg", "--to"),
    ],
)
def test_usage_errors(line, complaint):
    status, out, err = run(*line.split())
    assert (status, out) == (2, "")
    assert complaint in err
