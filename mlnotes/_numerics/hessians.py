"""The linear models' Hessians, kept as the sums that define them.

A matrix with a row for each word and class may not fit in memory. These give a part of
it, its diagonal, or its product with a vector, which is enough to solve with it.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np

from mlnotes._checks import Array
from mlnotes._numerics.loops import blocks, row_blocks

Chosen: TypeAlias = Array | slice
ALL = slice(None)


def _blocks(rows: int, width: int) -> list[slice]:
    """Blocks that fit the cache, or else are tall enough to repay adding them up."""
    return row_blocks(rows, width) if width < 100 else blocks(rows, 4 * width)


@dataclass(frozen=True)
class SumOfOuterProducts:
    """Σₙ factorₙ·xₙxₙᵀ + diag(plus_diagonal), over the rows xₙ of X."""

    X: Array
    factors: Array
    plus_diagonal: Array

    def stored(self, chosen: Chosen = ALL) -> Array:
        """The matrix itself, in the chosen rows and columns."""
        matrix, roots = np.diag(self.plus_diagonal[chosen]), np.sqrt(self.factors)
        for rows in _blocks(len(roots), max(len(matrix), 1)):
            rooted = self.X[rows, chosen] * roots[rows, None]
            matrix += rooted.T @ rooted
        return matrix

    def own_blocks(self) -> Array:
        """The matrix as its own single block, (1, d, d)."""
        return self.stored()[None]

    def diagonal(self) -> Array:
        squares = np.einsum("n,nj,nj->j", self.factors, self.X, self.X)
        return squares + self.plus_diagonal

    def __matmul__(self, v: Array) -> Array:
        change = self.X @ v.astype(self.X.dtype)
        return (self.factors * change) @ self.X + self.plus_diagonal * v

    def over(self, X: Array) -> "SumOfOuterProducts":
        """The same sum over a copy of X, in that copy's precision."""
        return replace(self, X=X, factors=self.factors.astype(X.dtype))


@dataclass(frozen=True)
class ClassBlocks:
    """Σₙ wₙ·pₖₙ(⟦k = l⟧ − pₗₙ)·xₙxₙᵀ in block (k, l), plus diag(plus_diagonal)."""

    X: Array
    p: Array
    weights: Array
    plus_diagonal: Array

    def stored(self, chosen: Chosen = ALL) -> Array:
        """The matrix itself, in the chosen rows and columns."""
        entries = np.arange(len(self.plus_diagonal))[chosen]
        classes, columns = np.divmod(entries, self.X.shape[1])
        matrix = np.zeros((len(entries), len(entries)))
        roots = self.p * np.sqrt(self.weights)
        for rows in _blocks(len(self.X), len(entries)):
            rooted = self.X.T[columns, rows] * roots[classes, rows]
            matrix -= rooted @ rooted.T
        ends = np.searchsorted(classes, np.arange(len(self.p) + 1))
        for own, factors in zip(map(slice, ends, ends[1:]), self._own_factors):
            features = self.X.T[columns[own]]
            matrix[own, own] = (features * factors) @ features.T
        return matrix + np.diag(self.plus_diagonal[chosen])

    def diagonal(self) -> Array:
        return (self._own_factors @ self.X**2).ravel() + self.plus_diagonal

    def __matmul__(self, v: Array) -> Array:
        change = v.reshape(len(self.p), -1).astype(self.X.dtype) @ self.X.T
        change -= np.einsum("kn,kn->n", self.p, change)
        change *= self.p
        change *= self.weights
        return (change @ self.X).ravel() + self.plus_diagonal * v

    def over(self, X: Array) -> "ClassBlocks":
        """The same sum over a copy of X, in that copy's precision."""
        p, weights = self.p.astype(X.dtype), self.weights.astype(X.dtype)
        return replace(self, X=X, p=p, weights=weights)

    def own_blocks(self) -> Array:
        """Roughly each class's block (k, k), with an exact diagonal; (classes, d, d).

        Most of a class's curvature is in a few rows, which are summed as they are. The
        others are taken to be correlated as all the rows are.
        """
        X, factors = self.X, self._own_factors
        heavy = factors > factors.mean(axis=1, keepdims=True) / 3
        sample = X[:: 1 + len(X) // (20 * X.shape[1])]
        gram = sample.T @ sample + 1e-30 * np.eye(X.shape[1])
        lengths = np.sqrt(gram.diagonal())
        light = np.sqrt((factors * ~heavy) @ X**2)
        blocks = gram / lengths / lengths[:, None] * light[:, None] * light[..., None]
        for block, factor, rows in zip(blocks, factors, map(np.flatnonzero, heavy)):
            rooted = X.take(rows, 0) * np.sqrt(factor[rows, None])
            block += rooted.T @ rooted
        own = np.arange(X.shape[1])
        blocks[:, own, own] += self.plus_diagonal.reshape(len(blocks), -1)
        return blocks

    @cached_property
    def _own_factors(self) -> Array:
        """w·p·(1 − p), where 1 − p is the sum of the other classes if p is near 1."""
        minor = self.p <= 0.75
        rest = np.where(minor, 1 - self.p, (self.p * minor).sum(axis=0))
        return self.weights * self.p * rest


Unstored: TypeAlias = SumOfOuterProducts | ClassBlocks
