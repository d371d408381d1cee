"""Remember what Textual works out afresh for every message: who handles it, and with how many arguments."""

from collections.abc import Callable, Iterator
from functools import cache
from types import FunctionType, MethodType
from typing import Any

from textual import _callback
from textual.message import Message
from textual.message_pump import MessagePump

_search = MessagePump._get_dispatch_methods
_inspect = _callback._count_parameters


@cache
def _handlers(node: type, kind: type, name: str) -> tuple[tuple[type, str], ...] | None:
    """Each class that has a handler, and its name there. None where `@on` may pick by a selector."""
    found = []
    for owner in node.__mro__:
        members = vars(owner)
        if any(issubclass(kind, handled) for handled in members.get("_decorated_handlers") or ()):
            return None
        key = f"_{name}" if members.get(f"_{name}") else name
        if members.get(key) and not getattr(members[key], "_textual_on", None):
            found.append((owner, key))
    return tuple(found)


def _get_dispatch_methods(node: MessagePump, name: str, message: Message) -> Iterator[tuple[type, Any]]:
    handlers = _handlers(type(node), type(message), name)  # type: ignore[arg-type]
    if handlers is None:
        yield from _search(node, name, message)
        return
    for owner, key in handlers:
        if message._no_default_action:
            return
        yield owner, vars(owner)[key].__get__(node, owner)


def _count_parameters(function: Callable[..., Any]) -> int:
    """Textual keeps a function's count, but not that of a method within a `partial`, as in `call_later`."""
    if isinstance(function, MethodType) and isinstance(function.__func__, FunctionType):
        return _of_method(function.__func__)
    return _inspect(function)


@cache
def _of_method(function: FunctionType) -> int:
    return _inspect(MethodType(function, object))


def remember_handlers() -> None:
    MessagePump._get_dispatch_methods = _get_dispatch_methods  # type: ignore[assignment]
    _callback._count_parameters = _count_parameters  # type: ignore[assignment]
