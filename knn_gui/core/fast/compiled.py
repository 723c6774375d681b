"""Turning plain functions into machine code with numba, which is imported only when needed."""

import hashlib
import inspect
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, update_wrapper
from pathlib import Path
from types import FunctionType
from typing import Any, Generic, ParamSpec, TypeVar

from knn_gui.messages import Progress, unwatched

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_OPTIONS = {"nogil": True, "error_model": "numpy"}
# `_nrt` is private, and has no public equal. Counting references to arrays in the helpers would
# make the regions two to five times as slow.
_HELPER_OPTIONS = {"_nrt": False, "forceinline": True}


class _DamagedCache(Exception):
    """A kernel's cache could not be read, and is now gone."""


class Kernel(Generic[_Arguments, _Result]):
    """A function that is compiled, or loaded from numba's cache, by `load_kernels`."""

    def __init__(self, function: Callable[_Arguments, _Result], variant: str = "") -> None:
        update_wrapper(self, function)
        self._plain = FunctionType(function.__code__, function.__globals__)
        self._plain.__name__ += variant
        self._compiled: Any = None
        self._starting = threading.Lock()
        self._was_repaired = False

    def __call__(self, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        try:
            result: _Result = self._dispatcher()(*args, **kwargs)
        except Exception as error:
            # A file that was cut short fails in many ways, and numba never writes it again.
            if self.is_loaded() or self._was_repaired or not self._cache_files("nb[ci]"):
                raise
            self._was_repaired = True
            for file in self._cache_files("nb[ci]"):
                file.unlink(missing_ok=True)
            raise _DamagedCache from error
        return result

    def is_loaded(self) -> bool:
        """Whether a call would run at once."""
        return self._compiled is not None and bool(self._compiled.signatures)

    def awaits_caching(self) -> bool:
        """Whether the cache lacks this kernel, and could hold it."""
        return self._dispatcher().stats.cache_path is not None and not self._cache_files("nbc")

    def _cache_files(self, suffix: str) -> list[Path]:
        dispatcher = self._dispatcher()
        folder, name = dispatcher.stats.cache_path, dispatcher.py_func.__qualname__
        return list(Path(folder).glob(f"*{name}*.{suffix}")) if folder else []

    def _dispatcher(self) -> Any:
        with self._starting:
            if self._compiled is None:
                import numba

                function = self._plain
                for helper in _helpers_of(function):
                    _let_kernels_call(helper)
                # numba names its cache files after the function, and watches only that one file.
                function.__qualname__ = f"{function.__name__}_{_fingerprint(function)}"
                try:
                    self._compiled = numba.njit(cache=True, **_OPTIONS)(function)
                except RuntimeError:  # No folder is writable.
                    self._compiled = numba.njit(**_OPTIONS)(function)
            return self._compiled


def kernel(
    function: Callable[_Arguments, _Result], variant: str = ""
) -> Kernel[_Arguments, _Result]:
    """Compile a function, to run without the GIL.

    The plain functions that it calls by name are compiled into it. Those may not allocate arrays.
    Of a `singledispatch` function it takes the form for the named tuple that it is given. A kernel
    has one set of types, so the same function for another is a `variant` of it.
    """
    return Kernel(function, variant)


def load_kernels(
    kernels: Sequence[Kernel[..., Any]],
    rehearse: Callable[[], None],
    progress: Progress = unwatched,
) -> None:
    """Make the kernels ready, by way of a module's function that calls each of them once.

    A compiler on any thread would make a window stutter, and could not be stopped. So for work
    whose `progress` is watched, a child process fills the cache.
    """
    while not all(each.is_loaded() for each in kernels):
        if progress is not unwatched and any(each.awaits_caching() for each in kernels):
            _rehearse_in_child(rehearse, progress)
        with suppress(_DamagedCache):
            rehearse()
            return


def _rehearse_in_child(rehearse: Callable[[], None], progress: Progress) -> None:
    code = f"from {rehearse.__module__} import {rehearse.__name__} as rehearse; rehearse()"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    quiet = subprocess.DEVNULL
    command = [sys.executable, "-P", "-c", code]
    with subprocess.Popen(command, env=environment, stdout=quiet, stderr=quiet) as child:
        try:
            while child.poll() is None:
                progress(0.0)
                time.sleep(0.02)
        finally:
            child.kill()


def _globals_used(function: Callable[..., Any]) -> dict[str, Any]:
    known = function.__globals__
    return {name: known[name] for name in function.__code__.co_names if name in known}


def _helpers_of(function: Callable[..., Any]) -> list[Callable[..., Any]]:
    """Every function that it calls by name, or that those do."""
    found = [function]
    for caller in found:
        for form in _forms(caller):
            called = filter(inspect.isfunction, _globals_used(form).values())
            found += [helper for helper in called if helper not in found]
    return found[1:]


def _forms(helper: Callable[..., Any]) -> list[Callable[..., Any]]:
    """The functions behind a `singledispatch` one, or else the function itself."""
    return list(getattr(helper, "registry", {object: helper}).values())


@cache
def _let_kernels_call(helper: Callable[..., Any]) -> None:
    from numba.extending import overload

    def form_for(*types: Any) -> Any:
        dispatch = getattr(helper, "dispatch", lambda kind: helper)
        return dispatch(getattr(types[0], "instance_class", object))

    overload(helper, jit_options=_OPTIONS | _HELPER_OPTIONS, strict=False)(form_for)


def _fingerprint(function: Callable[..., Any]) -> str:
    """Changes with any function or constant that is compiled in, wherever it stands."""
    import numba

    parts: list[object] = [sys.version, numba.__version__, _OPTIONS, _HELPER_OPTIONS]
    helpers = [form for helper in _helpers_of(function) for form in _forms(helper)]
    for each in dict.fromkeys([function, *helpers]):
        parts.append(Path(each.__code__.co_filename).read_bytes())
        for value in _globals_used(each).values():
            if not (inspect.isfunction(value) or inspect.ismodule(value)):
                parts.append(getattr(value, "_fields", value))
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]
