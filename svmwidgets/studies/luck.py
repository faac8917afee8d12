"""Whether one model's lead over another on the same held-out points could be luck."""

from itertools import accumulate

from ..arrays import Mask

LUCK = 0.05  # a chance above this could well be luck


def wins_and_losses(right: Mask, rival_right: Mask) -> tuple[int, int]:
    return int((right & ~rival_right).sum()), int((rival_right & ~right).sum())


def sign_test(wins: int, losses: int) -> float:
    """The chance that a fair coin splits as unevenly as this, either way."""
    tosses, fewer = wins + losses, range(min(wins, losses))
    ways = accumulate(fewer, lambda last, heads: last * (tosses - heads) // (heads + 1), initial=1)
    return min(1.0, 2 * sum(ways) / (1 << tosses))
