"""transcripts/derived.json: what the checker must know of the reference without holding it."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from autograder.errors import InputError
from autograder.files import read_text

FORMAT = 1


@dataclass
class Signature:
    """How a known mistake fails the public checks. It holds none of the mistake's code."""

    says: str
    hint: str
    part: str
    failures: dict[str, str]
    """Check name to the `Difference.fingerprint` at which the mistake first departs from it."""


@dataclass
class Derived:
    verdicts: dict[str, str] = field(default_factory=dict)
    """Messages that announce something, each with its `question/answer`, such as `round/win`."""
    mistakes: dict[str, Signature] = field(default_factory=dict)

    def dumps(self) -> str:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=1, ensure_ascii=False) + "\n"


def read_derived(path: Path) -> Derived:
    if not path.exists():
        return Derived()
    try:
        data = json.loads(read_text(path))
        if data["format"] != FORMAT:
            raise InputError(f"{path} was written by a newer autograder. Upgrade this one.")
        mistakes = {name: Signature(**fields) for name, fields in data["mistakes"].items()}
        return Derived(dict(data["verdicts"]), mistakes)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(
            f"{path} is damaged ({error}). Delete it and run `autograder transcripts`."
        ) from error
