"""Seeds come from what is being asked, never from the order or the thread that asks it."""

import hashlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np

DEFAULT_SEED = 1


def seed_for(seed: int, *labels: object) -> int:
    """Derive a 63-bit seed from a seed. Each list of labels gives an independent one."""
    text = "\x1f".join(str(part) for part in (seed, *labels))
    hashed = hashlib.blake2b(text.encode(), digest_size=8).digest()
    return int.from_bytes(hashed, "big") >> 1


def generator_for(seed: int, *labels: object) -> "np.random.Generator":
    """A numpy generator that is seeded by `seed_for`."""
    import numpy as np  # `--help` shows the default seed, and should not wait for numpy

    return np.random.Generator(np.random.SFC64(seed_for(seed, *labels)))
