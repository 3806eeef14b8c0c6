"""What is renamed into place before it is synced may be an empty file after a power cut."""

import os

import pytest

from companion.files.durable import replacing
from companion.files.lens import Lens, lens_path, write_lens
from companion.store.maps import save_approved_map


@pytest.fixture
def is_synced(monkeypatch):
    inodes = set()
    monkeypatch.setattr(os, "fsync", lambda descriptor: inodes.add(os.fstat(descriptor).st_ino))
    return lambda path: path.stat().st_ino in inodes


def test_what_is_taught_is_on_the_disk_once_it_is_saved(is_synced):
    folder = save_approved_map("heath", b"pixels", 600, replace=False)
    assert all(map(is_synced, [*folder.iterdir(), folder, folder.parent]))


def test_so_is_a_lens_profile(is_synced):
    lens = Lens(width_px=640, height_px=480, fx=500, fy=500, cx=320, cy=240, distortion=[0] * 5)
    write_lens(lens, path := lens_path("webcam"))
    assert is_synced(path) and is_synced(path.parent)


def test_a_write_that_fails_leaves_the_old_file_and_no_draft(tmp_path):
    (target := tmp_path / "kept.txt").write_text("old")
    with pytest.raises(OSError, match="full"), replacing(target) as draft:
        draft.write_text("ne")
        raise OSError("The disk is full")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
