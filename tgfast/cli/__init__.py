"""The command line. A command is a module with an `Options` dataclass and `run(options)`.

Commands import the engine inside `run`, so that help and usage errors do not wait for Numba.
"""
