"""Writes zips, and only ever over zips of our own making."""

import io
import time
import zipfile
from pathlib import Path

from autograder.errors import InputError
from autograder.files import write_whole

_MARK = b"Made by autograder"


def write_zip(path: Path, files: dict[str, bytes]) -> None:
    if path.exists() and not _is_ours(path):
        raise InputError(f"{path} was not made by this command. Move it away, and try again.")
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = _MARK
        for name, data in sorted(files.items()):
            entry = zipfile.ZipInfo(name, time.localtime()[:6])
            entry.create_system = 3  # Unix, so that the permissions count.
            entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    write_whole(path, buffer.getvalue())


def _is_ours(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment == _MARK
    except zipfile.BadZipFile:
        return False
