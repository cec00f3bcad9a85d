"""Numba, set up for short-lived processes.

Kernels write into arrays that their callers make. Since they allocate nothing, they are compiled without
reference counting, which shortens both the time to compile them and the time to load them again.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit
from numba.core.caching import FunctionCache

Function = TypeVar("Function", bound=Callable[..., Any])

# Numba compiles a step once more for each literal number that reaches it. This zero is no literal.
ZERO = cast(int, np.int64(0))

_compile: Any = partial(njit, _nrt=False, no_cfunc_wrapper=True, error_model="numpy")


class _QuickCache(FunctionCache):
    """Loads machine code without importing the compiler and SciPy first, which takes 0.4 s a process."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)


def kernel(function: Function, checked: bool = False) -> Function:
    """Compile a function on first use, and keep its machine code on disk."""
    compiled = _compile(function, nogil=True, boundscheck=checked or None)
    compiled._cache = _QuickCache(function)
    return compiled


def checked_kernel(function: Function) -> Function:
    """A kernel that follows offsets read from a file. A bad one raises IndexError."""
    return kernel(function, checked=True)


def step(function: Function, checked: bool = False) -> Function:
    """Compile a function that only kernels in its own file call. It becomes part of each of them."""
    return _compile(function, forceinline=True, no_cpython_wrapper=True, boundscheck=checked or None)


def checked_step(function: Function) -> Function:
    return step(function, checked=True)
