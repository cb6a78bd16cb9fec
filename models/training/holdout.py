"""Which stored problems a model may learn from."""

from hashlib import blake2b

from tgfast.store.records import ACTION_WIDTH, Configuration

HELD_OUT_ONE_IN = 16


def is_held_out(configuration: Configuration) -> bool:
    """Decided by the canonical context alone, so every store agrees, and no context is on both
    sides with other goals or auxiliaries."""
    context = configuration.actions[: configuration.context_length * ACTION_WIDTH]
    digest = blake2b(context, digest_size=8, person=b"held out").digest()
    return int.from_bytes(digest, "little") % HELD_OUT_ONE_IN == 0
