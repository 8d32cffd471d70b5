"""Sums over groups of rows, for groups that are numbered 0, 1, 2, …"""

import numpy as np

from mlnotes._checks import Array
from mlnotes._numerics.loops import CACHED_ENTRIES, row_blocks


def row_sums(table: Array) -> Array:
    """``table.sum(axis=-1)``; thrice as fast on a large table, as a product."""
    if table.size < 10_000:
        return np.add.reduce(table, axis=-1)
    return table @ np.ones(table.shape[-1], table.dtype)


def group_means(X: Array, groups: Array, count: int) -> Array:
    """The mean row of each of ``count`` groups, (count, d); 0 for an empty group."""
    return Groups(X, count).means(groups)


class Groups:
    """Rows in ``count`` groups, few of which change group from one call to the next.

    A stack of groupings, (runs, n), gives a stack of answers.
    """

    def __init__(self, X: Array, count: int) -> None:
        self._X, self._groups = X, np.array([])
        self._numbers = np.arange(count, dtype=np.min_scalar_type(count))[:, None]

    def means(self, groups: Array) -> Array:
        """The mean row of each group, (count, d); 0 for an empty group.

        It leaves the number of rows in each in ``sizes``.
        """
        if not self._updated(groups):
            self._add_up(groups)
        self._groups = groups
        means = self._sums / np.maximum(self.sizes, 1)[:, None]
        return means.reshape(*groups.shape[:-1], len(self._numbers), means.shape[1])

    def _members(self, groups: Array) -> Array:
        """A row of booleans for each group of each grouping."""
        members = groups[..., None, :] == self._numbers
        return members.reshape(-1, groups.shape[-1])

    def _add_up(self, groups: Array) -> None:
        X = self._X
        count = len(self._numbers) * (groups.size // len(X))
        self._sums = np.zeros((count, X.shape[1]), X.dtype)
        self.sizes = np.zeros(count, X.dtype)
        self._largest_moved = 0.0
        for rows in row_blocks(len(X), count):
            self._add(self._members(groups[..., rows]).astype(X.dtype), X[rows])

    def _add(self, shares: Array, rows: Array) -> None:
        self._sums += shares @ rows
        self.sizes += row_sums(shares)

    def _updated(self, groups: Array) -> bool:
        """Read only the rows that moved, and say whether that was enough."""
        X, old = self._X, self._groups
        if not old.size or X.size * len(self.sizes) <= CACHED_ENTRIES:
            return False
        (moved,) = (groups != old).reshape(-1, len(X)).any(axis=0).nonzero()
        if len(moved) > len(X) / 4:
            return False
        if len(moved):
            rows, joined = X[moved], self._members(groups.take(moved, -1))
            left = self._members(old.take(moved, -1))
            self._add(np.subtract(joined, left, dtype=X.dtype), rows)
            self._largest_moved = np.abs(rows).max(initial=self._largest_moved)
        # A row that outweighs a group leaves its rounding behind when it goes.
        return bool(self._largest_moved <= np.abs(self._sums).max(axis=1).min())


def scatters(centred: Array, groups: Array, noise: Array) -> tuple[Array, Array]:
    """Each column's sum of squares between the groups, and within them.

    The second is 0 if it is no more than rounding errors of the size ``noise`` give.
    """
    means = group_means(centred, groups, groups.max() + 1)[groups]
    between, within = (means**2).sum(axis=0), ((centred - means) ** 2).sum(axis=0)
    rounding = 1e-20 * between + len(centred) * noise**2
    return between, np.where(within > rounding, within, 0)
