"""Shows each public check as a test when pytest runs in a folder of student work.

pytest loads this in every project, so it imports the engine only once it finds such a folder.
"""

from pathlib import Path

import pytest


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    folder = file_path.parent
    if file_path.suffix != ".py" or "phase" not in folder.name.lower():
        return None
    from autograder.pytest_items import collector_for

    return collector_for(file_path, parent)
