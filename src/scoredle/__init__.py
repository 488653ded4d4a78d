"""Wordle with the words left after each guess, bots, an exact solver and game reviews.

The names in `__init__.pyi` are the public interface. Every submodule is private.
"""

import lazy_loader

__version__ = "0.1.0"

# Names load on first use: some need NumPy and Numba, which take half a second.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
