"""The transcript file format: a header, a blank line, and a run with its typed answers marked."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from autograder.child.protocol import ANSWER, NOTE, OUTPUT, STEP, VALUE, Event
from autograder.errors import InputError

_FIELDS = ("title", "task", "reaches")
_HEADER_LINE = re.compile(r"\s*([A-Za-z_]+)\s*:(.*)")
_ANSWERED = re.compile(r"([^«]*)«(.*)»\s*|((?:(?!<<).)*)<<(.*)>>\s*")
_NOTE = re.compile(r"\[\[(.*)\]\]\s*")
_VALUE_START = re.compile(r"""['"\[({]|-?\d|True|False|None""")
_MARKS = re.compile(r"^\\|^\s*>>>|^\[\[|«|»|<<")
_MAX_LINES = 20_000


@dataclass
class Transcript:
    name: str
    title: str
    task: str
    settings: dict[str, str] = field(default_factory=dict)
    """`seed` and the rig's own header lines."""
    reaches: str = ""
    """What the run is meant to show; regeneration warns when it no longer does."""
    events: list[Event] = field(default_factory=list)
    hidden: bool = False

    @property
    def steps(self) -> list[str]:
        return [text for kind, text in self.events if kind == STEP]

    @property
    def answers(self) -> list[str]:
        return [text for kind, text in self.events if kind == ANSWER]


def parse(text: str, name: str, where: str, settings: Collection[str], program: str) -> Transcript:
    """Read a transcript. A body without `>>>` lines is a run of `program`."""
    lines = text.split("\n")
    if len(lines) > _MAX_LINES:
        raise InputError(f"{where}:{_MAX_LINES}: a transcript has at most {_MAX_LINES:,} lines.")
    header, body_start = _parse_header(lines, where, [*_FIELDS, "seed", *settings])
    events = parse_body(lines[body_start:], where, body_start + 1)
    if not events or events[0][0] != STEP:
        events.insert(0, (STEP, program))
    title, task, reaches = (header.pop(key, "") for key in _FIELDS)
    return Transcript(name, title, task, header, reaches, events)


def _parse_header(lines: list[str], where: str, keys: list[str]) -> tuple[dict[str, str], int]:
    header: dict[str, str] = {}
    end = len(lines)
    for index, line in enumerate(lines):
        if not line.strip():
            if index and not lines[index - 1].strip():
                continue
            below = next((each for each in lines[index:] if each.strip()), "")
            if "task" in header and "title" in header and not _is_header_line(below, keys):
                end = index + 1
                break
            continue
        match = _HEADER_LINE.fullmatch(line)
        key = match[1].lower() if match else ""
        if not match or key not in keys:
            raise InputError(
                f"{where}:{index + 1}: expected a header line such as `title: ...`. The header "
                f"needs title and task, may have {', '.join(keys[2:])}, and ends at a blank line."
            )
        if key in header or not match[2].strip():
            raise InputError(f"{where}:{index + 1}: give `{key}` once, with a value.")
        header[key] = match[2].strip()
    for key in ("title", "task"):
        if key not in header:
            raise InputError(f"{where}:1: the header has no `{key}:` line.")
    return header, end


def _is_header_line(line: str, keys: Collection[str]) -> bool:
    """So that a setting below a stray blank line is not taken for output, and lost."""
    match = _HEADER_LINE.fullmatch(line)
    return bool(match and match[1].lower() in keys and not _ANSWERED.fullmatch(line))


def parse_body(lines: list[str], where: str, first_number: int) -> list[Event]:
    written = [index for index, line in enumerate(lines) if line.strip()]
    events: list[Event] = []
    output: list[str] = []

    def add(kind: str, text: str) -> None:
        if any(output):
            events.append((OUTPUT, "".join(output)))
        output.clear()
        events.append((kind, text))

    is_example = any(line.startswith(">>>") for line in lines)
    for index, following in zip(written, [*written[1:], None], strict=False):
        line, place = lines[index], f"{where}:{first_number + index}"
        ends_step = is_example and (following is None or lines[following].startswith(">>>"))
        if line.startswith(">>>"):
            add(STEP, checked_step(line[3:].strip(), place))
        elif is_example and not events:
            raise InputError(f"{place}: this line comes before the first `>>>` line.")
        elif line.startswith("\\"):
            output.append(line[1:] + "\n")
        elif ends_step and is_value(line):
            add(VALUE, line.strip())
        elif note := _NOTE.fullmatch(line):
            add(NOTE, note[1])
        elif answered := _ANSWERED.fullmatch(line):
            output.append(answered[1] or answered[3] or "")
            add(ANSWER, answered[2] or answered[4] or "")
        elif _MARKS.search(line):
            raise InputError(
                f"{place}: write an answer as «text» or <<text>> at the end of its line, "
                "and `>>>` at the very start of one."
            )
        else:
            output.append(line + "\n")
        output.append("\n" * ((following or len(lines) - 1) - index - 1))
    if any(output):
        events.append((OUTPUT, "".join(output)))
    return events


def checked_step(source: str, place: str) -> str:
    try:
        if "\n" in source or not ast.parse(source).body:
            raise SyntaxError("it has no statement, or several lines")
        compile(source, place, "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        reason = getattr(error, "msg", error)
        raise InputError(f"{place}: this is not one line of Python: {reason}.") from error
    return source


def is_value(line: str) -> bool:
    """The last line of a step is its value if it reads as a Python literal."""
    if not _VALUE_START.match(line):
        return False
    try:
        ast.literal_eval(line.strip())
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return False
    return True


def rows(events: Iterable[Event]) -> Iterator[tuple[str, str, str | None]]:
    """Each screen line of a run: its kind, its text, and the answer typed on it."""
    prompt: str | None = None
    for kind, text in events:
        if kind == ANSWER:
            yield OUTPUT, prompt or "", text
            prompt = None
            continue
        if prompt:
            yield OUTPUT, prompt, None
        prompt = None
        if kind == OUTPUT:
            *lines, prompt = text.split("\n")
            for line in lines:
                yield OUTPUT, line, None
        else:
            yield kind, text, None
    if prompt:
        yield OUTPUT, prompt, None


def show_row(kind: str, text: str, answer: str | None) -> str:
    if kind == STEP:
        return f">>> {text}"
    if kind == NOTE:
        return f"[[{text}]]"
    return text if answer is None else f"{text}«{answer}»"


def format_transcript(transcript: Transcript, program: str, settings: Collection[str]) -> str:
    header = {"title": transcript.title, "task": transcript.task, **transcript.settings}
    if transcript.reaches:
        header["reaches"] = transcript.reaches
    is_program = transcript.steps == [program] and transcript.events[-1][0] != VALUE
    lines = [f"{key}: {value}" for key, value in header.items()] + [""]
    is_first = True
    for kind, text, answer in rows(transcript.events[is_program:]):
        # A carriage return would end the line in the file. The comparison leaves it out anyway.
        text = text.replace("\r", "")
        mistakable = _MARKS.search(text) or (not is_program and is_value(text))
        mistakable = mistakable or (
            is_first and _is_header_line(text, [*_FIELDS, "seed", *settings])
        )
        is_first = is_first and not text.strip() and answer is None
        if kind == OUTPUT and answer is None and mistakable:
            lines.append("\\" + text)
        elif kind == OUTPUT and answer is not None and _MARKS.search(text):
            lines += ["\\" + text, f"«{answer}»"]
        else:
            lines.append(show_row(kind, text, answer))
    return "\n".join(lines) + "\n"
