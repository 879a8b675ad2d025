"""Turns one student's files into a submission, and accounts for every one of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from autograder.errors import InputError
from autograder.grading.entry import Work
from autograder.intake import naming
from autograder.intake.choice import Choice, choose
from autograder.intake.modules import Source, choose_modules, resolve_imports
from autograder.intake.tree import Folder, Item, from_disk
from autograder.intake.walk import NOT_USED, Handed, Walk
from autograder.intake.wanted import Wanted, WantedFile
from autograder.kit.kit import Kit
from autograder.running.submission import DATA_SUFFIXES, MAX_FILE_BYTES, MAX_FILES, Submission

MAX_NOTEBOOK_BYTES = 50_000_000
MAX_SOURCES = 300
MAX_SOURCE_BYTES = 10_000_000
MAX_DATA_BYTES = 2_000_000
_MAX_LISTED = 5
_KINDS = {
    "a PDF": "pdf",
    "a picture": "png jpg jpeg gif heic bmp webp tif tiff",
    "a word processor file": "doc docx odt rtf pages",
    "an archive that is not a zip": "rar 7z tar gz tgz bz2 xz",
    "a web page, a link or a typed entry": "html htm url webloc",
    "a shortcut": "lnk",
    "compiled Python": "pyc",
    "an editor's project file": "sln pyproj iml",
}
_KIND_OF = {ending: kind for kind, endings in _KINDS.items() for ending in endings.split()}


def find_work(folder: Path, kit: Kit, phase: int) -> Work:
    """The work in one student's folder or zip."""
    return load_work([as_folder(from_disk(folder))], Wanted.of(kit, phase))


def as_folder(item: Item) -> Folder:
    return item if isinstance(item, Folder) else Folder("", [item])


def load_work(
    attempts: Sequence[Folder],
    wanted: Wanted,
    attention: Sequence[str] = (),
    files: dict[str, str] | None = None,
) -> Work:
    """`attempts` has the last one first. `attention` and `files` are what is already known."""
    try:
        work = _Search(attempts, wanted).work()
    except InputError as error:
        refused = dict.fromkeys(
            (item.label or item.name for item in attempts[0].items()), "refused"
        )
        work = Work(None, [f"Not graded. {error}"], refused)
    return Work(work.submission, [*attention, *work.attention], {**work.files, **(files or {})})


@dataclass(eq=False)
class _Notebook:
    handed: Handed
    submission: Submission
    doubts: list[str]
    progress: int

    @property
    def content(self) -> str:
        return self.submission.fingerprint


class _Search:
    def __init__(self, attempts: Sequence[Folder], wanted: Wanted) -> None:
        self._wanted = wanted
        self._earlier = list(attempts[1:])
        self._walks = [Walk(attempts[0])]
        self._fates: dict[str, str] = {}
        self._attention: list[str] = []
        self._undecided = False
        self._sources: list[Source] = []
        self._notebooks: list[_Notebook] = []
        self._chosen: dict[WantedFile, Choice[Source]] = {}

    def work(self) -> Work:
        self._search(self._walks[0], self._wanted.files)
        for attempt in self._earlier:
            self._search_earlier(attempt)
        notebook = self._notebook_to_grade()
        submission = self._from_notebook(notebook) if notebook else self._from_files()
        fates = {shown: fate for walk in self._walks for shown, fate in walk.fates.items()}
        refusals = [refusal for walk in self._walks for refusal in walk.refusals]
        attention = [*self._attention, *refusals[:_MAX_LISTED]]
        return Work(None if self._undecided else submission, attention, fates | self._fates)

    def _missing(self) -> list[WantedFile]:
        return [file for file in self._wanted.files if file.required and file not in self._chosen]

    def _search(self, walk: Walk, files: Sequence[WantedFile]) -> None:
        sources = self._read_code(walk)
        self._sources += sources
        for file, choice in choose_modules(sources, self._wanted).items():
            if file in files:
                self._chosen[file] = choice

    def _search_earlier(self, attempt: Folder) -> None:
        """An earlier attempt counts only for a required file that the later ones lack."""
        missing = [] if self._notebooks else self._missing()
        if not missing:
            shown = (item.label or item.name for item in attempt.items())
            self._fates |= dict.fromkeys(shown, "not used: an earlier attempt")
            return
        self._walks.append(walk := Walk(attempt))
        self._search(walk, missing if self._chosen else self._wanted.files)
        taken = [self._chosen[file].best.handed for file in missing if file in self._chosen]
        for handed in taken or [notebook.handed for notebook in self._notebooks]:
            self._attention.append(
                f"{handed.shown} is from an earlier attempt, since the last one has no such "
                "file. The time of handing in is the last attempt's."
            )

    def _read_code(self, walk: Walk) -> list[Source]:
        code = [handed for handed in walk.files if naming.is_code(handed.file.name)]
        plain = [handed for handed in code if not naming.is_notebook(handed.file.name)]
        total = sum(min(handed.file.size, MAX_FILE_BYTES) for handed in plain)
        if len(code) > MAX_SOURCES or total > MAX_SOURCE_BYTES:
            raise InputError(
                f"The code is over the limit of {MAX_SOURCES} files or {MAX_SOURCE_BYTES:,} bytes."
            )
        sources = []
        for handed in code:
            notebook = naming.is_notebook(handed.file.name)
            data = walk.read(handed, MAX_NOTEBOOK_BYTES if notebook else MAX_FILE_BYTES)
            if data is None:
                continue
            if notebook or (data.startswith(b"{") and b'"cell_type"' in data):
                self._read_notebook(walk, handed, data)
            else:
                sources.append(Source(handed, data))
        return sources + self._code_in_text_files(walk, sources)

    def _code_in_text_files(self, walk: Walk, sources: list[Source]) -> list[Source]:
        """`objects.txt`, or a file with no ending, if it defines what no source file does."""
        defined = set().union(*(source.defines for source in sources))
        lacking = {
            name
            for file in self._wanted.files
            if not file.defines & defined
            for name in file.defines
        }
        texts = [
            Source(handed, walk.read(handed, MAX_FILE_BYTES) or b"")
            for handed in walk.files[: MAX_SOURCES if lacking else 0]
            if Path(handed.file.name).suffix.lower() in ("", ".txt")
            and not naming.is_code(handed.file.name)
            and handed.file.size <= MAX_FILE_BYTES
        ]
        return [text for text in texts if text.defines & lacking]

    def _read_notebook(self, walk: Walk, handed: Handed, data: bytes) -> None:
        from autograder.notebooks.extract import read_notebook

        try:
            kit = _kit(self._wanted.kit_root)
            found = read_notebook(data, kit, self._wanted.phase)
        except InputError as error:
            walk.refuse(handed.shown, str(error).rstrip("."))
        else:
            started = sum(map(found.program.is_started, found.program.starter.to_write))
            self._notebooks.append(_Notebook(handed, found.submission, found.doubts, started))

    def _notebook_to_grade(self) -> Choice[_Notebook] | None:
        """Of files and a notebook, the one with more written."""
        if not self._notebooks:
            return None
        choice = choose(self._notebooks, self._wanted.phase, lambda each: each.progress)
        graded = {file: each.best for file, each in self._chosen.items() if file.graded}
        in_files = sum(source.progress(file, self._wanted) for file, source in graded.items())
        notebook = choice.best
        use_notebook = notebook.progress > in_files or (not in_files and bool(self._missing()))
        if in_files and notebook.progress:
            used = "the notebook, which has more written" if use_notebook else "the files"
            self._attention.append(
                f"There is work both in {notebook.handed.shown} and in "
                f"{_listed([source.handed for source in graded.values()])}. Graded: {used}."
            )
        return choice if use_notebook else None

    def _from_notebook(self, choice: Choice[_Notebook]) -> Submission:
        notebook = choice.best
        self._settle("the notebook", choice)
        files = dict(notebook.submission.files)
        self._attention += notebook.doubts
        if not notebook.progress:
            self._attention.append(self._untouched([notebook.handed]))
        modules = {
            file: Source(notebook.handed, files[file.name])
            for file in self._wanted.files
            if file.name in files
        }
        for file, other in self._chosen.items():
            usable = not other.best.unreadable and other.best.progress(file, self._wanted)
            if file not in modules and usable:
                self._settle(file.name, other, file.required)
                modules[file] = other.best
        submission = self._assemble(modules)
        return Submission(
            files | submission.files, notebook.submission.aliases | submission.aliases
        )

    def _from_files(self) -> Submission | None:
        modules = {}
        for file, choice in self._chosen.items():
            source = choice.best
            if source.unreadable:
                self._fates[source.handed.shown] = f"refused: {source.unreadable}"
                self._attention.append(f"{source.handed.shown} was refused: {source.unreadable}.")
            elif file.required or not self._is_leftover(file, source):
                self._settle(file.name, choice, file.required)
                modules[file] = source
        if missing := self._missing():
            self._attention.insert(0, self._absence(missing))
        graded = {file: source for file, source in modules.items() if file.required}
        if not graded:
            return None
        for file, source in graded.items():
            if file.defines and not (source.defines & file.defines or source.imports):
                what = "is empty" if not source.content.strip() else "has none of the assignment"
                self._attention.append(f"{source.handed.shown} {what}.")
            elif source.defines & file.defines and self._is_untouched(file, source):
                self._attention.append(self._untouched([source.handed]))
        return self._assemble(modules)

    def _is_leftover(self, file: WantedFile, source: Source) -> bool:
        """A file that is not asked for and has nothing of the kit's in it, such as an empty one."""
        return bool(file.defines) and not source.defines & file.defines and not source.imports

    def _is_untouched(self, file: WantedFile, source: Source) -> bool:
        could_be = "NotImplementedError" in source.content or len(source.content) == file.starter
        return could_be and not source.progress(file, self._wanted)

    def _untouched(self, handed: list[Handed]) -> str:
        phase = self._wanted.phase
        return f"{_listed(handed)} has nothing written for Phase {phase}. It may be the wrong copy."

    def _settle(self, role: str, choice: Choice[Any], required: bool = True) -> None:
        best = choice.best.handed
        earlier = self._fates.get(best.shown)
        self._fates[best.shown] = f"{earlier} and {role}" if earlier else f"graded as {role}"
        rivals = [rival.handed for rival in choice.rivals]
        if not rivals:
            return
        if choice.reason or not required:
            why = f", since {choice.reason}" if choice.reason else ""
            message = f"Graded {best.shown} as {role}{why}. It differs from {_listed(rivals)}."
        else:
            self._undecided = True
            self._fates |= {each.shown: f"undecided: may be {role}" for each in [best, *rivals]}
            message = (
                f"Not graded: {_listed([best, *rivals])} differ, and each could be {role}. "
                "Keep only one and grade again, or enter a score as an adjustment."
            )
        self._attention.append(message)

    def _absence(self, missing: list[WantedFile]) -> str:
        files = [handed for walk in self._walks for handed in walk.files]
        if not files and not any(walk.refusals for walk in self._walks):
            return "No files were handed in."
        taken = {choice.best.handed.shown for choice in self._chosen.values()}
        others = [handed for handed in files if handed.shown not in taken]
        others.sort(key=lambda handed: not _kind(handed))
        names = " or ".join(file.name for file in missing)
        instead = f" Handed in: {_listed(others)}." if others else ""
        return f"No {names} was found.{instead}"

    def _assemble(self, modules: dict[WantedFile, Source]) -> Submission:
        helpers, aliases = resolve_imports(modules, self._sources, self._wanted)
        files = {file.name: source.data for file, source in modules.items()}
        for name, helper in helpers.items():
            files[name] = helper.data
            self._fates.setdefault(helper.handed.shown, f"imported as {name}")
        users = [*modules.values(), *helpers.values()]
        needed = {aliases.get(name, name) for user in users for name in user.imports}
        for file in self._wanted.files:
            if file.given and file.module in needed and file.name not in files:
                files[file.name] = self._wanted.starter(file).encode()
        for source in self._sources:
            imported = any(source.answers_to(name) for user in users for name in user.imports)
            if imported and source.handed.shown not in self._fates and source.unreadable:
                self._attention.append(f"{source.handed.shown} was refused: {source.unreadable}.")
        return Submission(self._data_files(users) | files, aliases)

    def _data_files(self, users: list[Source]) -> dict[str, bytes]:
        """Small data files that lie beside the code."""
        folders = {user.handed.folder for user in users}
        files: dict[str, bytes] = {}
        room = MAX_DATA_BYTES
        walk = self._walks[0]
        for handed in walk.files:
            name, size = Path(handed.file.name), handed.file.size
            unused = handed.shown not in self._fates and walk.fates[handed.shown] == NOT_USED
            data_like = name.suffix.lower() in DATA_SUFFIXES and not naming.is_code(name.name)
            fits = size <= min(room, MAX_FILE_BYTES) and len(files) < MAX_FILES // 2
            if not (unused and data_like and fits and handed.folder in folders):
                continue
            if handed.file.upload:  # Canvas numbers a name that the student has used before.
                name = name.with_stem(naming.without_copy_mark(name.stem) or name.stem)
            if (data := walk.read(handed, MAX_FILE_BYTES)) is not None:
                files[name.name] = data
                room -= size
                self._fates[handed.shown] = "kept as a data file"
        return files


@lru_cache(maxsize=1)
def _kit(root: Path) -> Kit:
    return Kit(root)


def _kind(handed: Handed) -> str:
    return _KIND_OF.get(handed.file.name.rpartition(".")[2].lower(), "")


def _listed(files: list[Handed]) -> str:
    names = [f"{each.shown} ({_kind(each)})" if _kind(each) else each.shown for each in files]
    more = f" and {len(names) - _MAX_LISTED} more" if len(names) > _MAX_LISTED else ""
    return ", ".join(names[:_MAX_LISTED]) + more
