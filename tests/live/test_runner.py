"""The limits of Python in WebAssembly, and what it cannot reach."""

import socket

import pytest

from mlnotes.book.notebooks import printed
from mlnotes.live.kernel.dependencies import Cell
from mlnotes.live.runner import Runner

SENTENCE = "Figures cannot be drawn in the page; download the notebook for that."


def run(runner, source):
    ending = runner.run([Cell("cell", source)])
    return ending.status, [o.get("ename") or printed(o) for o in ending.outputs["cell"]]


def test_a_loop_a_hog_and_a_crash_end_only_their_run(files):
    with Runner(files, seconds=4, megabytes=100) as runner:
        assert run(runner, "print(1)\nwhile True: pass") == ("time", ["1\n"])
        assert run(runner, "x = []\nwhile True: x.append(bytes(10**7))")[0] == "memory"
        fill = "with open('big', 'wb') as f:\n while True: f.write(bytes(10**6))"
        assert run(runner, fill) == ("error", ["OSError"])
        assert run(runner, "import os; os.abort()")[0] == "crashed"
        assert run(runner, "1 + 1") == ("ok", ["2"])


def test_check_stops_a_loop_by_itself(python):
    source = """from mlnotes.exercises import check
def precision(y_true, y_pred):
    while True: pass
check("metrics.precision", precision)"""
    status, [verdict] = run(python, source)
    assert status == "ok" and "never ends" in verdict


@pytest.mark.parametrize(
    ("source", "rest"),
    [
        ("plt.plot([1]); plt.title('a'); plt.show(); print(1)", ["1\n"]),
        ("fig, (a, b) = plt.subplots(1, 2); a.plot([1]); print(1)", ["1\n"]),
        ("plt.plot([1])", []),
        ("from mlnotes.plots import show; plt.plot([1]); show('A line.')", []),
        ("heights, edges, bars = plt.hist([1]); print(heights)", []),
        (
            "from mlnotes.plots import *; draw_confusion(plt.gca(), [[1]], ['a'])",
            [],
        ),
    ],
)
def test_drawing_gets_one_sentence(python, source, rest):
    status, outputs = run(python, f"import matplotlib.pyplot as plt\n{source}")
    assert outputs == [SENTENCE, *rest]


def test_the_standard_library_is_there(python):
    modules = (
        "csv, decimal, doctest, fractions, heapq, pydoc, sqlite3, timeit, unittest"
    )
    source = (
        f"import {modules}, numpy as np\nnp.fft.fft([1]).real + np.polyfit([1], [1], 0)"
    )
    status, [value] = run(python, source)
    assert (status, value) == ("ok", "array([2.])")


def test_nothing_of_the_machine_is_within_reach(files, tmp_path, monkeypatch):
    monkeypatch.setenv("MLNOTES_MINE", "mine")
    mine = tmp_path / "mine.txt"
    mine.write_text("mine")
    with socket.create_server(("127.0.0.1", 0)) as server, Runner(files) as runner:
        server.setblocking(False)
        address = f"127.0.0.1:{server.getsockname()[1]}"
        assert run(runner, f"open({str(mine)!r})") == ("error", ["FileNotFoundError"])
        assert run(runner, "import os; 'MLNOTES_MINE' in os.environ")[1] == ["False"]
        javascript = "import pyodide_js; js = pyodide_js.runPython.constructor\n"
        assert run(runner, f"{javascript}js('return typeof Deno')()")[1] == [
            "'undefined'"
        ]
        connect = f"js('new WebSocket(`ws://{address}`)')()"
        assert run(runner, javascript + connect) == ("error", ["JsException"])
        with pytest.raises(BlockingIOError):
            server.accept()


def test_long_labels_are_counted_rightly_in_32_bits(python):
    source = """import numpy as np
from mlnotes.metrics import confusion_counts, confusion_matrix
y = np.arange(100_001) % 5
for x in y, y * 1.0, y.astype(str), y.astype(str).tolist():
    print(confusion_matrix(x, x[::-1]).trace())
print(confusion_counts((y < 2) * 1.0, (y < 1) * 1.0))"""
    counts = "ConfusionCounts(tp=20001, fp=0, fn=20000, tn=60000)\n"
    status, outputs = run(python, source)
    assert (status, "".join(outputs)) == ("ok", "20001\n" * 4 + counts)
