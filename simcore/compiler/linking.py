"""Compiles a kernel and all that it calls as one program.

Left to itself, numba optimises each function together with everything beneath it, and makes machine code of it. Most
of that work is thrown away, since only the entry points are ever called from outside.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

import llvmlite.binding as llvm
from numba.core.codegen import JITCodeLibrary

_USUAL_INLINING = {"inline-threshold": 250, "inline-cold-callsite-threshold": 45}
"""LLVM's own, at its highest level of optimisation."""
_FREE_INLINING = dict.fromkeys(_USUAL_INLINING, 1500)
"""Even a call that is seldom made keeps the values around it out of the registers."""
_USUAL_UNROLLING, _NO_UNROLLING = {"unroll-runtime": 1}, {"unroll-runtime": 0}
"""Of a loop whose length is not known in advance."""


class Part(JITCodeLibrary):  # type: ignore[misc]
    """Of a kernel that only other compiled code calls. It stays as LLVM's text until an entry point needs it."""

    _shared_module: Any
    environment: tuple[str, Any] | None = None
    """Of a user's function, with its symbol. `print` and `raise` reach Python's objects through it."""
    is_a_kernel = True

    @property
    def codegen(self) -> Any:
        # numba would store its environment in machine code that is not made yet.
        return SimpleNamespace(set_env=self._keep_environment) if self._finalized else self._codegen

    def _keep_environment(self, symbol: str, environment: Any) -> None:
        self.environment = None if self.is_a_kernel else (symbol, environment)

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _get_module_for_linking(self) -> Any:
        """For numba's own functions, which it links in its own way."""
        if self._shared_module is None:
            self._shared_module = self._final_module.clone()
            _link_in_parts(self._shared_module, self, kept=set(), linkage="linkonce_odr")
        return self._shared_module


class Program(JITCodeLibrary):  # type: ignore[misc]
    """Of an entry point."""

    def finalize(self) -> None:
        own = {function.name for function in self._final_module.functions if not function.is_declaration}
        _link_in_parts(self._final_module, self, kept=own, linkage="internal")
        parts = list(_beneath(self, set()))
        environments = [each.environment for each in parts if getattr(each, "environment", None)]
        if environments:
            # A user's code counts references, and it takes numba's two rounds to drop most of that.
            self._optimize_final_module()
        else:
            has_short_loops = any(getattr(each, "has_short_loops", False) for each in (self, *parts))
            with _optimising(has_short_loops):
                passes, builder = self._codegen._module_pass_manager(loop_vectorize=not has_short_loops)
                passes.run(self._final_module, builder)
        self._final_module.verify()
        self._finalize_final_module()
        for symbol, environment in environments:
            self._codegen.set_env(symbol, environment)


def _set_options(options: Mapping[str, int]) -> None:
    for name, value in options.items():
        llvm.set_option("evenmatch", f"-{name}={value}")


@contextmanager
def _optimising(has_short_loops: bool) -> Iterator[None]:
    """These options hold for the whole process, so they are put back for a user's own numba code.

    LLVM cannot unset one. Unrolling stays allowed even where LLVM would not choose it, which changes no result.
    """
    _set_options(_FREE_INLINING | (_NO_UNROLLING if has_short_loops else _USUAL_UNROLLING))
    try:
        yield
    finally:
        _set_options(_USUAL_INLINING | _USUAL_UNROLLING)


def _link_in_parts(module: Any, library: Any, kept: set[str], linkage: str) -> None:
    """LLVM is free to reshape an internal function to suit its callers."""
    # Callers come first, since a shared function is linked only where it is already asked for.
    for part in reversed(list(_beneath(library, set()))):
        module.link_in(part._final_module if isinstance(part, Part) else part._get_module_for_linking(), preserve=True)
    for function in module.functions:
        if not function.is_declaration and function.name not in kept and function.linkage != llvm.Linkage.internal:
            function.linkage = linkage


def _beneath(library: Any, seen: set[Any]) -> Iterator[Any]:
    """Each once, after all that it calls."""
    for part in library._linking_libraries:
        if part not in seen:
            seen.add(part)
            if isinstance(part, Part):
                yield from _beneath(part, seen)
            yield part
