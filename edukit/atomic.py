"""Write a file whole or not at all, so that an interruption never leaves half of one."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


def replace_file(path: Path, content: bytes) -> None:
    """Write a file. One that is already there stays intact until the new one is complete."""
    path = path.resolve()
    with _draft(path, content) as draft:
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)


def create_file(path: Path, content: bytes) -> None:
    """Write a file, unless something already has its name."""
    if os.path.lexists(path):
        return
    with _draft(path, content) as draft:
        try:
            # Unlike a rename, a link fails if the name was taken while we were writing.
            path.hardlink_to(draft)
        except OSError:
            # Memory sticks and some network drives have no links.
            if not os.path.lexists(path):
                draft.rename(path)


@contextmanager
def _draft(path: Path, content: bytes) -> Iterator[Path]:
    """A complete, hidden copy on the same disk as `path`."""
    with TemporaryDirectory(prefix=".edukit-", dir=path.parent) as folder:
        draft = Path(folder, path.name)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        yield draft
