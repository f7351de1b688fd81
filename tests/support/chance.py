"""Chance that is the same in every run."""

import random


class SeededSecrets(random.Random):
    """Stands in for the module `secrets`."""

    def randbelow(self, limit):
        return self.randrange(limit)

    def token_hex(self, size):
        return self.randbytes(size).hex()
