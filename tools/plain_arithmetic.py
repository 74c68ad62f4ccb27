"""Run a command with the arithmetic of an old processor: `python -m tools.plain_arithmetic CMD`.

numba, OpenBLAS and NumPy each pick instructions to suit the processor, and the choice changes the
last bits of a result. A test that passes both with and without this is unlikely to hang on them.
"""

import os
import platform
import subprocess
import sys

import numpy as np


def environment() -> dict[str, str]:
    """The variables that hold each library to the instructions that every processor has."""
    extensions = np.show_config(mode="dicts")["SIMD Extensions"]
    is_x86 = platform.machine().lower() in ("x86_64", "amd64")
    return {
        "NUMBA_CPU_NAME": "generic",
        "OPENBLAS_CORETYPE": "Nehalem" if is_x86 else "ARMV8",
        "NPY_DISABLE_CPU_FEATURES": " ".join(extensions.get("found", [])),
    }


if __name__ == "__main__":
    sys.exit(subprocess.call(sys.argv[1:], env=os.environ | environment()))
