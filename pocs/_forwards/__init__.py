"""Import paths that released programs and pickles use, for code that now lives elsewhere.

`_forwards/calibration/scaling.py`, for instance, is imported as `pocs.calibration.scaling`.
"""

from collections.abc import Callable, MutableSequence
from importlib import import_module
from pathlib import Path
from types import ModuleType


def keep_old_modules(package: str, path: MutableSequence[str]) -> Callable[[str], ModuleType]:
    """Add a package's forwards to its `path`, and return a `__getattr__` that finds them too."""
    folder = Path(__file__).parent / package.removeprefix("pocs.")
    path.append(str(folder))

    def find(name: str) -> ModuleType:
        if not (folder / f"{name}.py").is_file():
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return import_module(f"{package}.{name}")

    return find
