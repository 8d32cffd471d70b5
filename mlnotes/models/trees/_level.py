"""The training rows, as they are spread over the nodes of one depth."""

from typing import NamedTuple

import numpy as np

from mlnotes._checks import Array
from mlnotes._numerics.codes import cross_table
from mlnotes._numerics.nodes import LEAF, fan_out
from mlnotes.models.trees._training import Training


class Level:
    """Entry i puts the row ``rows[i]``, with target ``y[i]``, into ``nodes[i]``.

    A row has several entries if several trees use it, or a gap has divided it. There
    are ``count`` nodes; ``classes`` is how many codes y has, or 0 for a quantity.

    Each node has a total ``weight``, and ``is_mixed`` if its rows differ in y. Its
    column of ``summary`` holds its weight in each class, or its mean and variance.
    """

    def __init__(
        self,
        rows: Array,
        nodes: Array,
        weights: Array,
        y: Array,
        count: int,
        classes: int,
    ) -> None:
        self.rows, self.nodes, self.weights, self.y = rows, nodes, weights, y
        self.count, self.classes = count, classes
        self.weight = np.bincount(nodes, weights, count)
        self._proportions = parts = weights / self.weight[nodes]
        if classes:
            self.summary = cross_table(y, nodes, weights, classes, count)
            self.is_mixed = np.add.reduce(self.summary > 0) > 1
            return
        origin = np.zeros(count)
        origin[nodes] = y  # exact if y is constant, and safe from offsets
        deviations = y - origin[nodes]
        mean = np.bincount(nodes, parts * deviations, count)
        deviations -= mean[nodes]
        self._moments = parts * deviations
        variance = np.bincount(nodes, self._moments * deviations, count)
        self.summary, self.is_mixed = np.array([origin + mean, variance]), variance > 0

    def candidates(self, wanted: Array) -> "Candidates":
        """The nodes with these ascending numbers, which are mixed, numbered afresh."""
        kept: Array | slice = slice(None)
        nodes = self.nodes
        if len(wanted) < self.count:
            number = np.zeros(self.count, np.intp)
            number[wanted] = np.arange(1, len(wanted) + 1)
            nodes = number[nodes]
            (kept,) = nodes.nonzero()
            nodes = nodes[kept] - 1
        if self.classes:
            y = self.y[kept]
        else:
            y = self._moments[kept] / np.sqrt(self.summary[1][wanted])[nodes]
        rows, parts = self.rows[kept], self._proportions[kept]
        return Candidates(rows, nodes, parts, y, self.weight[wanted], self.classes)

    def children(self, data: Training, splits: "Splits") -> "Level":
        """The next level. A row with a gap takes every branch, each in part."""
        ends = np.add.accumulate(splits.branches)
        count, (going,) = int(ends[-1]), splits.branches[self.nodes].nonzero()
        rows, nodes, weights = self.rows[going], self.nodes[going], self.weights[going]
        feature, child = splits.feature[nodes], (ends - splits.branches)[nodes]
        rank = data.ranks.take(feature * len(data.X) + rows)
        branch = rank > splits.below[nodes]
        if data.has_categories:
            branch = np.where(data.kinds[feature], rank, branch)
        if data.has_gaps and np.count_nonzero(gap := rank == data.gap):
            child += branch * ~gap
            known = weights * ~gap
            in_child = np.bincount(child, known, count)
            in_node = np.bincount(nodes, known)[nodes]
            whose, child = fan_out(child, np.where(gap, splits.branches[nodes], 1))
            parts = np.where(gap[whose], in_child[child] / in_node[whose], 1)
            weights = weights[whose] * parts
            (kept,) = weights.nonzero()
            going, child, weights = going[whose[kept]], child[kept], weights[kept]
            rows = self.rows[going]
        else:
            child += branch
        return Level(rows, child, weights, self.y[going], count, self.classes)


class Candidates(NamedTuple):
    """The nodes of a ``Level`` that are to be split, as the search reads them.

    ``proportions`` are the entries' parts of their node's weight. A quantity ``y`` is
    multiplied by them, after it is standardised in its node: so all nodes have numbers
    of one size, and none drowns another.
    """

    rows: Array
    nodes: Array
    proportions: Array
    y: Array
    weight: Array
    classes: int

    def sums(self, cells: Array, size: int) -> Array:
        """What each cell's entries add up to; ``cells`` has a column for each entry.

        Row 0 is their weight, as a part of their node's. The other rows are the weight
        in each class, or the weighted sum of y. ``cells`` may be overwritten.
        """
        weights = self.proportions[None].repeat(len(cells), axis=0).ravel()
        if self.classes:
            cells += (self.y + 1) * size
            sums = np.bincount(cells.ravel(), weights, (self.classes + 1) * size)
            sums = sums.reshape(-1, size)
            np.add.reduce(sums[1:], out=sums[0])
            return sums
        cells, y = cells.ravel(), self.y[None].repeat(len(cells), axis=0).ravel()
        return np.array([np.bincount(cells, weights), np.bincount(cells, y)])


class Splits(NamedTuple):
    """Each node's test. A leaf has no ``branches``, and its other fields mean nothing.

    A threshold lies between the values of the ``feature`` that have the ranks ``below``
    and ``above``.
    """

    branches: Array
    feature: Array
    below: Array
    above: Array

    def tests(self, data: Training) -> tuple[Array, Array]:
        """Each node's feature and threshold, in the terms of ``Nodes``."""
        start, is_leaf = self.feature * (data.gap + 1), self.branches == 0
        low = data.values.take(start + self.below)
        high = data.values.take(start + self.above)
        middle = 0.5 * low + 0.5 * high
        threshold = np.where(middle < high, middle, low)  # for neighbouring floats
        if data.has_categories:
            threshold[data.kinds[self.feature] > 0] = np.nan
        threshold[is_leaf] = np.inf
        return np.where(is_leaf, LEAF, self.feature), threshold


def roots(y: Array, weights: Array, classes: int) -> Level:
    """A root for each tree. ``y`` and ``weights`` broadcast to (trees, rows)."""
    zeros = np.zeros(np.broadcast(y, weights).shape, np.intp).reshape(-1, y.shape[-1])
    y, weights = y + zeros, (weights + zeros).astype(float, copy=False)
    present = weights > 0
    trees, rows = present.nonzero()
    return Level(rows, trees, weights[present], y[present], len(y), classes)
