"""Endless loops are stopped, and leave nothing behind."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from edukit import guard

LOOPS = [
    "while True: pass",
    "while True:\n        pass",
    "while a < 99:\n        print('again', a)",
    "while True:\n        for i in range(50):\n            a += math.sqrt(i)",
    "while True:\n        np.linalg.norm([a, b])",
    "while True:\n        __import__('time').sleep(0.01)",
    "while True:\n        try:\n            a += 1\n        except Exception:\n            pass",
    "while True:\n        try:\n            sum(i for i in range(999))\n        except:\n"
    "            continue",
    "for x in (xs := [a]):\n        xs.append(x)",
]


@pytest.mark.usefixtures("impatient")
@pytest.mark.parametrize("loop", LOOPS)
def test_an_endless_loop_is_stopped_and_named(notebook, loop, capsys):
    before = threading.active_count(), sys.gettrace(), sys.stdout
    report = notebook.check("halfway", f"def halfway(a, b):\n    {loop}")
    assert "did not finish" in report.headline
    assert ("Stuck in", f"halfway, line 2: {loop.splitlines()[0]}") in report.facts
    assert len(repr(report)) < 600
    assert capsys.readouterr().out == ""
    assert (threading.active_count(), sys.gettrace(), sys.stdout) == before


@pytest.mark.usefixtures("impatient")
def test_an_endless_loop_is_stopped_off_the_main_thread(notebook):
    with ThreadPoolExecutor(1) as pool:
        source = "def halfway(a, b):\n    while True:\n        a += 1"
        assert "did not finish" in pool.submit(notebook.check, "halfway", source).result().headline


@pytest.mark.parametrize("step", ["xs.append([0] * 10_000)", "xs += xs"])
def test_a_growing_list_is_stopped_before_it_fills_the_memory(notebook, step, monkeypatch):
    monkeypatch.setattr(guard, "MAX_BYTES", 20_000_000)
    monkeypatch.setattr(guard, "MAX_SECONDS", 600)
    notebook.run(
        f"""
        def grow(xs):
            while len(xs) < {4000 if "append" in step else 40_000_000}:  # 320 MB
                {step}
        """
    )
    assert guard.run(notebook["grow"], [[0]]).endless


def test_an_interrupt_from_the_keyboard_gets_through():
    def interrupted():
        raise KeyboardInterrupt

    before = sys.gettrace()
    with pytest.raises(KeyboardInterrupt):
        guard.run(interrupted)
    assert sys.gettrace() is before
