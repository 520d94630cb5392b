"""Cryptarithms whose words mean something.

The names in `__all__` are the public Python interface. Every submodule is private.
"""

__version__ = "0.1.0"
__all__ = ["__version__"]
