"""Multinomial naive Bayes: each class draws a text's terms from one distribution."""

from collections.abc import Iterable
from dataclasses import field

import numpy as np
from numpy.typing import ArrayLike

from mlnotes._checks import Array, as_labels, as_real, same_length
from mlnotes._labels import encode_classes
from mlnotes._notices import invalid
from mlnotes._numerics.codes import cross_table
from mlnotes._results import result
from mlnotes.models.bayes import (
    BayesClassifier,
    class_probabilities,
    log_or_minus_infinity,
    smoothed,
)
from mlnotes.text.arguments import as_texts, check_size
from mlnotes.text.tokens import Tokenizer, sparse_counts, tokenize


@result
class TextBayes(BayesClassifier):
    """The ``priors`` (classes,), and ``frequencies`` (classes, terms) of the terms.

    ``terms`` gives the column of each term that the training texts had.
    """

    classes: Array
    priors: Array
    frequencies: Array = field(repr=False)
    terms: dict[str, int] = field(repr=False)
    tokenizer: Tokenizer = field(repr=False)

    def log_joint(self, X: Iterable[str]) -> Array:
        """ln P(class) + Σ count × ln P(term given class), shape (texts, classes)."""
        texts = as_texts(X, "texts")
        check_size(len(texts), len(self.classes))
        found, (rows, places, tf) = sparse_counts(texts, self.tokenizer)
        columns = np.array([self.terms.get(term, -1) for term in found], int)[places]
        rows, columns, tf = (part[columns >= 0] for part in (rows, columns, tf))
        sums = [
            np.bincount(rows, tf * log_or_minus_infinity(p[columns]), len(texts))
            for p in self.frequencies
        ]
        return np.log(self.priors) + np.transpose(sums)

    def likelihood(self, term: str) -> Array:
        """P(``term`` given class) for each class; 1 for a term that is left out."""
        if term not in self.terms:
            return np.ones(len(self.classes))
        return self.frequencies[:, self.terms[term]].copy()


def fit_text_bayes(
    texts: Iterable[str],
    y: ArrayLike,
    *,
    smoothing: float = 1,
    tokenizer: Tokenizer = tokenize,
) -> TextBayes:
    """Count how often each term occurs in the texts of each class.

    ``smoothing`` is added to every count, those of the classes too. A term that no
    training text had is left out, so a text with no known term gets the priors.

    >>> model = fit_text_bayes(["boil the rice", "kick the ball"], ["food", "sport"])
    >>> model.predict_proba(["rice, more rice"]).round(2).tolist()
    [[0.8, 0.2]]
    """
    documents, labels = as_texts(texts, "texts"), as_labels(y, "y")
    smoothing = as_real(smoothing, "smoothing", 0, 1e100)
    same_length(texts=documents, y=labels)
    classes, y = encode_classes(labels)
    terms, (rows, columns, tf) = sparse_counts(documents, tokenizer)
    if not terms:
        raise invalid("texts holds no terms; pass texts that contain words.")
    check_size(len(classes), len(terms))
    counts = cross_table(y[rows], columns, tf, len(classes), len(terms))
    return TextBayes(
        classes,
        smoothed(np.bincount(y), smoothing),
        class_probabilities(counts, smoothing),
        dict(zip(terms, range(len(terms)))),
        tokenizer,
    )
