import os
from pathlib import Path

import pytest

from edukit.atomic import create_file, replace_file


def interrupt(*_):
    raise KeyboardInterrupt


@pytest.mark.parametrize("write", [create_file, replace_file])
def test_an_interrupted_write_leaves_nothing(write, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write(tmp_path / "file", b"new")
    assert not list(tmp_path.iterdir())


def test_an_interrupted_replacement_keeps_the_old_file(tmp_path, monkeypatch):
    (tmp_path / "file").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        replace_file(tmp_path / "file", b"new")
    assert (tmp_path / "file").read_bytes() == b"old"


def test_a_private_file_stays_private_when_replaced_through_a_link(tmp_path):
    file, link = tmp_path / "file", tmp_path / "link"
    file.touch(mode=0o600)
    link.symlink_to(file)
    replace_file(link, b"new")
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (b"new", 0o600)


def test_a_file_that_appears_during_the_write_is_kept(tmp_path, monkeypatch):
    file = tmp_path / "file"
    monkeypatch.setattr(os, "fsync", lambda _: file.write_bytes(b"theirs"))
    create_file(file, b"ours")
    assert file.read_bytes() == b"theirs"


def test_a_file_is_created_on_a_disk_without_links(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(Path, "hardlink_to", refuse)
    create_file(tmp_path / "file", b"new")
    assert (tmp_path / "file").read_bytes() == b"new"
