"""Decorators that compile with Numba. Their options stand here, in the fingerprint of every kernel.

Code that cannot allocate counts no references to its arrays, which makes it quicker both to compile and to run.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from puzzletables.compiled.cache import cached

Function = TypeVar("Function", bound=Callable[..., Any])


def _compiled(function: Function, **options: bool) -> Function:
    return cast(Function, numba.njit(error_model="numpy", no_cfunc_wrapper=True, **options)(function))


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep it on disk. It may allocate arrays; it must not be recursive."""
    return cached(_compiled(function))


def in_place(function: Function) -> Function:
    """A `kernel` that works in the arrays that it is given, and cannot allocate."""
    return cached(_compiled(function, _nrt=False))


def helper(function: Function) -> Function:
    """Compile a function that only compiled code calls. It cannot allocate."""
    return _compiled(function, _nrt=False, no_cpython_wrapper=True)


def inlined(function: Function) -> Function:
    """A `helper` that LLVM always inlines."""
    return _compiled(function, _nrt=False, no_cpython_wrapper=True, forceinline=True)
