"""Puts reference parts in the place of a student's, fitted to how their other code uses them."""

import contextlib
from collections.abc import Callable
from functools import partial
from types import CodeType, FunctionType, MemberDescriptorType, ModuleType
from typing import Any

from autograder.child.classes import is_standard
from autograder.child.own_attributes import own_assignments


class StandIns:
    def __init__(self, work: dict[str, Any]) -> None:
        self.code: dict[str, tuple[CodeType, list[str]]] = work["provided"]
        self.property_was_called = False
        self._returns: dict[str, str] = work["returns"]
        self._sources: dict[str, str] = work["sources"]

    def put_into(self, module: ModuleType, file: str) -> dict[str, Any]:
        """The reference parts run in a namespace of their own, which is returned."""
        code, parts = self.code[file]
        namespace = dict(vars(module))
        exec(code, namespace)
        for part in parts:
            owner, _, method = part.partition(".")
            if method and owner in vars(module):
                theirs, ours = vars(module)[owner], vars(namespace[owner])[method]
                # super() in the reference method must start from the student's class.
                if "__class__" in (free := getattr(ours, "__code__", code).co_freevars):
                    ours.__closure__[free.index("__class__")].cell_contents = theirs
                own = self._own_assignments(file, part, namespace[owner])
                if (returned := self._returns.get(f"{file}:{part}")) or own:
                    ours = _fitted(ours, own, returned or "", vars(module))
                setattr(theirs, method, ours)
            else:
                self._let_properties_be_called(namespace[owner])
                _keep_additions(vars(module).get(owner), namespace[owner])
                setattr(module, owner, namespace[owner])
        for owner in {part.partition(".")[0] for part in parts}:
            namespace[owner] = vars(module)[owner]
        for name, value in namespace.items():
            vars(module).setdefault(name, value)
        return namespace

    def _own_assignments(self, file: str, part: str, reference: type) -> list[CodeType]:
        methods = [each for each in vars(reference).values() if isinstance(each, FunctionType)]
        names = frozenset(name for each in methods for name in each.__code__.co_names)
        return own_assignments(self._sources.get(file, ""), part, names)

    def _let_properties_be_called(self, provided: Any) -> None:
        """A student who took a property for a method calls it everywhere. That is one mistake."""
        for name, member in list(vars(provided).items()):
            if isinstance(member, property):
                setattr(provided, name, property(partial(self._callable_value, member)))

    def _callable_value(self, member: property, owner: object) -> object:
        value = member.__get__(owner)
        if type(value) is int:
            value = _CallableInt(value)
            value.stand_ins = self
        return value


class _CallableInt(int):
    stand_ins: StandIns

    def __call__(self) -> int:
        self.stand_ins.property_was_called = True
        return int(self)


def _fitted(
    method: Any, assignments: list[CodeType], returned: str, names: dict[str, Any]
) -> Callable[..., object]:
    """After its work, it sets what it can of the student's own attributes, and returns a value."""

    def fitted(self: object, *args: object, **kwargs: object) -> object:
        value = method(self, *args, **kwargs)
        for assignment in assignments:
            with contextlib.suppress(Exception):  # It needs one of their local variables.
                exec(assignment, {**names, "self": self})
        return eval(returned, {"self": self}) if returned else value

    return fitted if isinstance(method, FunctionType) else method


def _keep_additions(theirs: object, ours: object) -> None:
    """Our class gets the student's own helpers and constants, and their name for its one list."""
    if not (isinstance(theirs, type) and isinstance(ours, type)):
        return
    for base in theirs.__mro__:
        if not is_standard(base):
            for name, member in vars(base).items():
                added = not (name.startswith("__") or hasattr(ours, name))
                if added and not isinstance(member, MemberDescriptorType):
                    setattr(ours, name, member)
    constructor = getattr(theirs.__init__, "__code__", None)  # type: ignore[misc]

    def their_list(self: object, name: str) -> object:
        lists = [value for value in vars(self).values() if type(value) is list]
        if constructor and name in constructor.co_names and len(lists) == 1:
            return lists[0]
        return object.__getattribute__(self, name)

    if not hasattr(ours, "__getattr__"):
        ours.__getattr__ = their_list  # type: ignore[attr-defined]
