"""The process that libFuzzer drives: `target.py TARGET FLAGS...`. `run.py` starts it."""

import json
import random
import sys
from contextlib import suppress
from importlib import import_module
from tempfile import NamedTemporaryFile

import atheris

READERS = ("native", "alphageometry", "tong", "flat", "english")


def fuzz_reader(reader, flags):
    """Coverage of the other readers counts for nothing, so the corpus keeps to one language."""
    others = [f"tgfast.language.{other}" for other in READERS if other != reader]
    with atheris.instrument_imports(include=["tgfast"], exclude=others):
        import_module("tgfast.language")
    from fuzz.oracles import try_problems

    atheris.Setup(flags, lambda data: try_problems(data.decode(errors="replace")))
    atheris.Fuzz()


def fuzz_drawings(flags):
    import_module("tgfast.language")  # it has targets of its own
    with atheris.instrument_imports(include=["tgfast"]):
        import_module("tgfast.language.formats.geogebra.reader")
    from fuzz.oracles import try_drawing

    atheris.Setup(flags, try_drawing)
    atheris.Fuzz()


def fuzz_proofs(flags):
    import_module("tgfast.language")  # it has targets of its own
    with atheris.instrument_imports(include=["tgfast"]):
        import_module("tgfast.cli.proof_files")
    from fuzz.mutating import UNFIT, mutated
    from fuzz.oracles import try_proofs

    def mutate(data, most, seed):
        chance = random.Random(seed)
        if chance.random() < 0.9:
            with suppress(*UNFIT):
                return json.dumps(mutated(json.loads(data), chance)).encode()[:most]
        return atheris.Mutate(data, most)

    with NamedTemporaryFile(buffering=0) as file:

        def try_once(data):
            file.truncate(0)
            file.seek(0)
            file.write(data)
            try_proofs(file.name)

        atheris.Setup(flags, try_once, custom_mutator=mutate)
        atheris.Fuzz()


if __name__ == "__main__":
    program, target, *flags = sys.argv
    if target == "proofs":
        fuzz_proofs([program, *flags])
    elif target == "geogebra":
        fuzz_drawings([program, *flags])
    else:
        fuzz_reader(target, [program, *flags])
