"""Time the library beside scikit-learn at its defaults."""

import argparse
import time
import warnings
from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from sklearn.exceptions import ConvergenceWarning

from benchmarks import (
    comparison_cases,
    metric_cases,
    model_cases,
    other_cases,
    svm_network_cases,
    table_cases,
    text_cases,
    tree_cases,
)
from benchmarks.measure import Case, Clock, peak_megabytes, processor_time, timed

GROUPS = {
    "Metrics on 100 rows": [partial(metric_cases.arrays, 100)],
    "Metrics on 10⁶ rows": [
        partial(metric_cases.arrays, 10**6),
        partial(metric_cases.label_types, 10**6),
        partial(metric_cases.many_classes, 10**6),
        partial(metric_cases.other_rivals, 10**6),
    ],
    "Metrics on lists of 100": [partial(metric_cases.lists, 100)],
    "Metrics on lists of 10⁵": [partial(metric_cases.lists, 10**5)],
    "Fits on the book's data": [model_cases.book_fits, table_cases.book_tables],
    "Fits on 10⁵ rows": [
        partial(model_cases.large_fits, 10**5),
        partial(table_cases.large_tables, 10**5),
    ],
    "Trees and ensembles": [
        tree_cases.book_fits,
        partial(tree_cases.large_fits, 10**4),
        tree_cases.predictions,
    ],
    "SVMs and networks": [svm_network_cases.book_fits],
    "Splits, searches and significance tests": [
        model_cases.book_selection,
        comparison_cases.significance_tests,
    ],
    "Texts": [text_cases.book_texts, partial(text_cases.many_texts, 10**4)],
}
UNRIVALLED = {
    "No rival, the book's sizes": [other_cases.book_work],
    "No rival, 10⁵ rows": [partial(other_cases.resampling, 10**5)],
    "No rival, 10⁶ rows": [partial(other_cases.long_vectors, 10**6)],
}
GROWING = {
    metric_cases.every_metric: 10**6,
    model_cases.large_fits: 10**5,
    text_cases.many_texts: 10**4,
    other_cases.resampling: 10**5,
    other_cases.long_vectors: 10**6,
}


def _short(value: float) -> str:
    return f"{value:.0f}" if value >= 10 else f"{value:.2g}"


def _seconds(case: Case, clock: Clock) -> list[float]:
    """Our time, and then the rival's if there is one."""
    results, seconds = timed(*case.calls, clock=clock)
    if case.theirs and not case.as_good(*results):
        raise SystemExit(f"{case.name}: the results differ, so the times mean nothing.")
    return seconds


def _print_times(title: str, cases: Iterable[Case], clock: Clock, memory: bool) -> None:
    for count, case in enumerate(cases):
        if count == 0:
            print(f"\n{title}")
        ours, *theirs = _seconds(case, clock)
        line = f"{_short(1000 * ours):>8} ms"
        line += f"{_short(theirs[0] / ours):>7}×" if theirs else " " * 8
        if memory:
            peaks = " / ".join(_short(peak_megabytes(call)) for call in case.calls)
            line += f"{peaks:>17} MB"
        print(f"{line}  {case.name}", flush=True)


def _print_markdown(title: str, cases: Iterable[Case], clock: Clock) -> None:
    """A row for each kind of work, with its ratio on each kind of data."""
    rows = defaultdict(list)
    for case in cases:
        if case.theirs:
            ours, theirs = _seconds(case, clock)
            work, _, data = case.name.partition(", ")
            ratio = _short(theirs / ours)
            ratio = f"**{ratio}×**" if float(ratio) < 1 else f"{ratio}×"
            rows[work].append(f"{ratio} {data}")
    if rows:
        print(f"### {title}\n\n| Work | Times as fast |\n|---|---|")
        for work, ratios in rows.items():
            print(f"| {work} | {'; '.join(ratios)} |")
        print(flush=True)


def _print_growth(words: str, clock: Clock) -> None:
    for cases, n in GROWING.items():
        print(f"\nTime and memory, from {n:,} to {10 * n:,} rows")
        for small, large in zip(cases(n), cases(10 * n)):
            if words in small.name:
                before, after = timed(small.ours, large.ours, clock=clock)[1]
                memory = peak_megabytes(large.ours) / peak_megabytes(small.ours)
                print(f"{_short(after / before):>7}×{_short(memory):>7}×  {small.name}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="?", default="", help="run only matching rows")
    parser.add_argument("--cpu", action="store_true", help="count processor time")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--markdown", action="store_true", help="docs/speed.md's tables")
    mode.add_argument("--memory", action="store_true", help="add peak memory")
    mode.add_argument("--growth", action="store_true", help="try 10 times the rows")
    options = parser.parse_args()
    # At its defaults the rival does not always converge.
    warnings.simplefilter("ignore", ConvergenceWarning)
    clock = processor_time if options.cpu else time.perf_counter
    if options.growth:
        _print_growth(options.words, clock)
        return
    for title, makers in (GROUPS if options.markdown else GROUPS | UNRIVALLED).items():
        cases = (case for make in makers for case in make())
        chosen = (case for case in cases if options.words in f"{title} {case.name}")
        if options.markdown:
            _print_markdown(title, chosen, clock)
        else:
            _print_times(title, chosen, clock, options.memory)


if __name__ == "__main__":
    main()
