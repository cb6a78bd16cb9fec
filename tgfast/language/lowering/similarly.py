"""`similarly`: a definition again, with some points in place of others."""

from dataclasses import replace
from functools import partial

from tgfast.language.facts import renamed
from tgfast.language.lowering.draft import HERE, Curve, Definition, Draft, canonical
from tgfast.language.problem import Call


class Analogy:
    """A substitution of points, which grows as definitions are repeated under it."""

    def __init__(self, draft: Draft, images: dict[str, str]) -> None:
        self._draft, self._images = draft, {HERE: HERE, **images}
        self._repeated: list[tuple[int, set[str]]] = []  # a clause, and whose images it made

    def repeat(self, model: str | Curve, model_clause: int) -> str | Curve:
        """What is made by the model's own clause is made anew, even if it is free."""
        self._repeated.append((self._draft.clause, set()))
        image = partial(self._image, own_clause=model_clause)
        result = image(model) if isinstance(model, str) else model.renamed(image)
        for fact in [*self._draft.noted]:
            if self._images.keys() >= {*fact.points}:
                self._draft.note(fact.name, *map(self._images.__getitem__, fact.points))
        return result

    def repeat_suppositions(self) -> None:
        """What was supposed of a new point before `similarly` is supposed of its image too."""
        draft = self._draft
        for clause, sources in [*self._repeated]:
            self._repeated.append((clause, sources))
            waiting = [each for at, each in draft.supposed if at <= clause]
            while ready := [each for each in waiting if self._last(each.points) in sources]:
                draft.clause, waiting = clause, [each for each in waiting if each not in ready]
                draft.suppose(*(renamed(each, self._image) for each in ready))

    def _last(self, points: tuple[str, ...]) -> str:
        """Of the points that these stand for: an unnamed one without an image for its inputs."""
        draft, found = self._draft, list(points)
        for point in found:
            if draft.is_unnamed(point) and point not in self._images:
                found += [each for each in draft.action_of(point).inputs if each not in found]
        kept = {each for each in found if each in self._images or not draft.is_unnamed(each)}
        return next((each for each in reversed(draft.builder.points) if each in kept), "")

    def _image(self, point: str, own_clause: int = -1) -> str:
        if point not in self._images:
            draft = self._draft
            model = next(each for each in reversed(draft.definitions) if point in each.outputs)
            image = partial(self._image, own_clause=own_clause)
            calls = [replace(call, inputs=(*map(image, call.inputs),)) for call in model.calls]
            conditions = [renamed(condition, image) for condition in model.conditions]
            is_own = model.clause == own_clause
            outputs = None if model.is_unique or is_own else self._existing(model, calls)
            if outputs is None:
                count = len(draft.builder.points)
                outputs = draft.points(calls, conditions)
                if len(draft.builder.points) > count:
                    self._repeated[-1][1].update(model.outputs)
            for source, target in zip(model.outputs, outputs, strict=True):
                self._images.setdefault(source, target)
        return self._images[point]

    def _existing(self, model: Definition, calls: list[Call]) -> tuple[str, ...] | None:
        """For a point that its definition leaves a choice: itself, or the only one like it."""
        draft = self._draft
        if set(map(canonical, calls)) == set(map(canonical, model.calls)):
            return model.outputs
        alike = [
            each.outputs for each in draft.find(calls) if each.outputs[0] in draft.known.values()
        ]

        return alike[0] if len(alike) == 1 else None
