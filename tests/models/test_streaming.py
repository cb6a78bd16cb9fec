from collections import Counter

import pytest

from tgfast.kernels.search.canonical import least_form
from tgfast.models.training import stream as streaming
from tgfast.models.training.stream import CLASSES, Source, Stream, is_held_out
from tgfast.store.filters import Filters
from tgfast.store.reading import Store


@pytest.fixture
def store(small_store, monkeypatch):
    monkeypatch.setattr(streaming, "_BLOCK_ROWS", 16)
    with Store(small_store) as opened:
        yield opened


def length(draw):
    configuration = draw.problem.configuration
    return len(configuration.actions) // 5 - configuration.context_length


@pytest.mark.parametrize("held_out", [False, True])
def test_an_epoch_has_each_configuration_of_its_side_once(store, held_out):
    side = sorted(each for each in store if is_held_out(each) == held_out)
    stream = Stream(Source(store, Filters()), CLASSES["policy"], "0", held_out=held_out)
    first, second = ([d.problem.configuration for d in stream.draw(len(side))] for _ in range(2))
    assert sorted(first) == sorted(second) == side
    assert first != second


def test_the_split_depends_on_the_context_alone(store):
    for each in store:
        context, _ = least_form(each.actions, (1 << each.context_length) - 1)
        assert is_held_out(each._replace(actions=context, goals=())) == is_held_out(each)


def test_the_long_policy_sees_each_length_equally_often(store):
    lengths = {len(c.actions) // 5 - c.context_length for c in store if not is_held_out(c)}
    draws = Stream(Source(store, Filters()), CLASSES["long_policy"], "0").draw(5 * len(lengths))
    assert len(lengths) > 3
    assert Counter(map(length, draws)) == dict.fromkeys(lengths, 5)
    assert [n for n in range(1, 40) if n in CLASSES["long_policy"][-1]] == list(range(14, 40))


def test_the_value_model_sees_each_label_equally_often(store):
    draws = Stream(Source(store, Filters()), CLASSES["value"], "0").draw(50)
    assert Counter(draw.label for draw in draws) == dict.fromkeys(range(5), 10)
    assert all(length(draw) > draw.label for draw in draws)


@pytest.mark.parametrize("role", CLASSES)
def test_a_stream_resumes_from_its_state(store, role):
    stream, other = (Stream(Source(store, Filters()), CLASSES[role], "0") for _ in range(2))
    stream.draw(333)
    other.resume(stream.state)
    assert other.draw(200) == stream.draw(200)


def test_an_excluded_problem_is_never_drawn_or_admitted(store, stored_problems):
    chosen = [each for each in stored_problems if not is_held_out(each.configuration)][:20]
    source = Source(store, Filters.of(False, [each.problem() for each in chosen]))
    drawn = {draw.problem.name for draw in Stream(source, CLASSES["policy"], "0").draw(2000)}
    admitted = {each.name for each in stored_problems if source.admits(each)}
    assert drawn == admitted
    assert len(admitted) > 50
    assert not admitted & {each.name for each in chosen}
