"""A cache from token to player, so that a player can be throttled before any database work.

It grants nothing: the transaction that acts on a token checks it again.
"""

from collections import OrderedDict

MOST_KNOWN = 50_000


class KnownTokens:
    def __init__(self) -> None:
        self._holders: OrderedDict[str, str] = OrderedDict()

    def holder(self, token_hash: str | None) -> str | None:
        return self._holders.get(token_hash or "")

    def remember(self, token_hash: str, player_id: str) -> None:
        self._holders[token_hash] = player_id
        if len(self._holders) > MOST_KNOWN:
            self._holders.popitem(last=False)

    def forget(self, token_hash: str) -> None:
        self._holders.pop(token_hash, None)
