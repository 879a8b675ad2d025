"""The child's working folder: the submission's own files, put back whenever they change."""

import itertools
import os


class Scratch:
    def __init__(self, folder: str, files: dict[str, bytes]) -> None:
        self._folder = folder
        self._files = files
        self._has_data = not all(name.endswith(".py") for name in files)
        self._clean: set[str] | None = None

    def reset(self) -> None:
        """Modules are imported from memory, so only a data file's contents can matter."""
        os.chdir(self._folder)
        if not self._has_data and set(os.listdir()) == self._clean:
            return
        empty(self._folder)
        for name, data in self._files.items():
            with open(name, "wb") as file:
                file.write(data)
        self._clean = set(self._files)


def empty(folder: str) -> None:
    """Delete all that is in a folder. Subfolders are moved up first, so depth is no obstacle."""
    spare_names = (os.path.join(folder, f".{number}") for number in itertools.count())
    while entries := list(os.scandir(folder)):
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                os.unlink(entry.path)
                continue
            for inner in os.listdir(entry.path):
                spare = next(name for name in spare_names if not os.path.lexists(name))
                os.rename(os.path.join(entry.path, inner), spare)
            os.rmdir(entry.path)
