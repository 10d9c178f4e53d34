"""Finds what a word means in a view, where the word is known only once the code runs."""

from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numba import njit

from simcore.compiler.jit import ALLOCATING
from simcore.contract.views import View
from simcore.errors import KernelError

_READERS: WeakKeyDictionary[View, Any] = WeakKeyDictionary()
_FACTOR, _MODULUS = 1009, 2**53 - 111


def _number_for(text: str) -> int:
    number = 0
    for letter in text:
        number = (number * _FACTOR + ord(letter)) % _MODULUS
    return number


_compiled_number_for = njit(**ALLOCATING)(_number_for)


def word_reader(view: View) -> Any:
    """A compiled function from a word to its subject. Besides the table's own spelling it knows the usual cases."""
    if view not in _READERS:
        cases = (str.upper, str.title, str.lower, str)
        known = {_number_for(case(word)): subject for case in cases for word, subject in view.words.items()}
        numbers, subjects = np.array(list(known), np.int64), np.array(list(known.values()), np.int64)
        message = f"a word that is kept in a variable or a list is not the name of any {view.name}"

        def read(text: str) -> int:
            number = _compiled_number_for(text)
            for place in range(len(numbers)):
                if numbers[place] == number:
                    return int(subjects[place])
            raise KernelError(message)

        _READERS[view] = njit(**ALLOCATING)(read)
    return _READERS[view]
