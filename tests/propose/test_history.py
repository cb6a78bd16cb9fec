import pytest
from cli.running import ENDLESS, MIDLINE, MISSPELT, QUESTION

from tgfast.language import InputError
from tgfast.propose.history import add_to_history, read_history


@pytest.mark.parametrize(
    "own",
    ["", "# week 1: nothing", MIDLINE.rstrip(), "\ufeff" + MIDLINE.replace("\n", "\r\n")],
    ids=["empty", "comment", "no last line break", "from Windows"],
)
def test_what_is_there_stays_byte_for_byte(tmp_path, own):
    (path := tmp_path / "past.tg").write_bytes(own.encode())
    earlier = read_history(path)
    add_to_history(path, [QUESTION])
    assert path.read_bytes().startswith(own.encode())
    assert [each.name for each in read_history(path)] == [*(e.name for e in earlier), "question"]
    assert list(tmp_path.iterdir()) == [path]


def test_an_absent_one_is_made_only_when_there_is_something_to_add(tmp_path):
    path = tmp_path / "club" / "past.tg"
    assert read_history(path) == []
    assert not path.parent.exists()
    add_to_history(path, [MIDLINE, QUESTION])
    assert len(read_history(path)) == 2


@pytest.mark.parametrize(
    ("own", "complaint"),
    [
        (MISSPELT.encode(), "MidPiont"),
        (ENDLESS.encode(), "a history is in the native language"),
        (b"Let ABC be a triangle with AB = AC. Prove that AB = AC.", "in the native language"),
        (MIDLINE.encode("utf-16"), "save it as UTF-8"),
    ],
    ids=["misspelt", "flat", "English", "UTF-16"],
)
def test_a_file_that_could_not_be_read_afterwards_is_refused_before(tmp_path, own, complaint):
    (path := tmp_path / "past.tg").write_bytes(own)
    with pytest.raises(InputError, match=complaint):
        read_history(path)
    with pytest.raises(InputError, match=complaint):
        add_to_history(path, [QUESTION])
    assert path.read_bytes() == own
