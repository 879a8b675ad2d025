"""The child's working folder: the submission's own files, put back whenever they change."""

import os
import shutil


class Scratch:
    def __init__(self, folder: str, files: dict[str, bytes]) -> None:
        self._folder = folder
        self._files = files
        self._clean: dict[str, tuple[int, int]] | None = None

    def reset(self) -> None:
        os.chdir(self._folder)
        entries = list(os.scandir("."))
        if {entry.name: _state(entry) for entry in entries} == self._clean:
            return
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                shutil.rmtree(entry.name)
            else:
                os.unlink(entry.name)
        for name, data in self._files.items():
            with open(name, "wb") as file:
                file.write(data)
            os.utime(name, ns=(0, 0))
        self._clean = {name: (len(data), 0) for name, data in self._files.items()}


def _state(entry: os.DirEntry[str]) -> tuple[int, int]:
    status = entry.stat(follow_symlinks=False)
    return status.st_size, status.st_mtime_ns
