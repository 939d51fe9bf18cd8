"""Run a student's function so that it can neither hang the notebook nor flood it.

The function runs on the calling thread, under `sys.settrace`, which hands us control before each
of the student's lines. That needs no signal, thread or process, so it works on every system and
leaves nothing running. It cannot stop one endless call into C, such as `sum(itertools.count())`.
"""

import dis
import io
import os
import sys
import sysconfig
import time
import traceback
import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

import numpy as np
import psutil

MAX_SECONDS = 2.0
MAX_BYTES = 150_000_000
MAX_PRINTED = 400
SECONDS_BETWEEN_LOOKS = 0.005

LIBRARIES = (
    sysconfig.get_path("stdlib"),
    sysconfig.get_path("purelib"),
    str(Path(np.__file__).parents[1]),
    str(Path(__file__).parent) + os.sep,
    "<frozen",
)

Place = tuple[CodeType, int]


@dataclass
class Outcome:
    """What came of one call."""

    value: Any = None
    error: BaseException | None = None
    endless: bool = False
    printed: str = ""
    stack: list[Place] = field(default_factory=list)  # where it failed, outermost call first
    called: set[str] = field(default_factory=set)  # the student's functions that ran

    @property
    def finished(self) -> bool:
        return self.error is None and not self.endless


def run(function: Callable[..., Any], arguments: Sequence[Any] = ()) -> Outcome:
    """Call the function, and keep what it returned, raised and printed."""
    outcome, page, earlier_trace = Outcome(), Page(), sys.gettrace()
    watch = Watch(outcome)
    with redirect_stdout(page), redirect_stderr(page), warnings.catch_warnings(action="ignore"):
        sys.settrace(watch.on_call)
        try:
            outcome.value = function(*arguments)
        except (Exception, SystemExit, Stop) as error:
            watch.active = False
            if not outcome.endless:
                outcome.stack = students_lines(traceback.walk_tb(error.__traceback__))
                # A traceback would keep all of the function's variables alive.
                outcome.error = error.with_traceback(None)
        finally:
            watch.active = False
            sys.settrace(earlier_trace)
    outcome.printed = page.getvalue()
    return outcome


def is_students(code: CodeType) -> bool:
    return not code.co_filename.startswith(LIBRARIES)


@lru_cache(maxsize=64)
def spins(code: CodeType) -> bool:
    """Find a jump to itself, as in `while True: pass`, which never starts a new line."""
    return any(
        step.opname == "JUMP_BACKWARD" and step.argval == step.offset
        for step in dis.get_instructions(code)
    )


def students_lines(calls: Iterable[tuple[FrameType, int]]) -> list[Place]:
    return [(frame.f_code, line) for frame, line in calls if is_students(frame.f_code)]


class Page(io.StringIO):
    """Keeps only the start of what is printed."""

    def write(self, text: str) -> int:
        super().write(text[: MAX_PRINTED - self.tell()])
        return len(text)


class Watch:
    """Stops the student's code, between two lines, once it has used too much time or memory."""

    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome
        self.active = True
        self.memory_at_first_look = 0
        self.next_look = time.monotonic() + SECONDS_BETWEEN_LOOKS
        self.deadline = self.next_look + MAX_SECONDS

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        # Libraries are never interrupted, since they may be holding a lock.
        if not is_students(frame.f_code):
            return None
        self.outcome.called.add(frame.f_code.co_name)
        if spins(frame.f_code):
            frame.f_trace_opcodes = True
        return self.on_line

    def on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        if time.monotonic() >= self.next_look and event in ("line", "opcode") and self.active:
            self.look(frame)
        return self.on_line

    def look(self, frame: FrameType) -> None:
        if not self.outcome.endless:
            now, memory = time.monotonic(), psutil.Process().memory_info().rss
            self.memory_at_first_look = self.memory_at_first_look or memory
            if now < self.deadline and memory - self.memory_at_first_look < MAX_BYTES:
                self.next_look = now + SECONDS_BETWEEN_LOOKS
                return
            self.outcome.endless = True
            calls = traceback.walk_stack(frame)  # from the innermost outward
            since_run = takewhile(lambda call: call[0].f_code is not run.__code__, calls)
            self.outcome.stack = students_lines(since_run)[::-1]
        raise Stop(self, frame)


class Stop(BaseException):
    """Ends an endless loop. `except Exception` lets it through."""

    def __init__(self, watch: Watch, frame: FrameType) -> None:
        self.watch, self.frame = watch, frame

    def __del__(self) -> None:
        # Python stops tracing when a trace function raises. If a bare `except:` has just thrown
        # this Stop away, trace again, so that the first line after the `try` raises another.
        if self.watch.active:
            self.frame.f_trace = self.watch.on_line
            sys.settrace(self.watch.on_call)
