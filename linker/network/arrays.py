"""The array types of this package."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[Any]  # of any width
Floats = NDArray[np.float64]
