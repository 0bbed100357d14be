"""How honest a model's confidence is. Both models are judged by this one measure."""

import numpy as np
from numpy.typing import NDArray


def calibration_error(confidences: NDArray[np.floating], right: NDArray[np.bool_], asked: int = 0) -> float:
    """The mean gap between confidence and accuracy, in points, over ten bands of confidence.

    `asked` also counts the questions that got no answer, which claim nothing and so leave no gap.
    """
    bands = np.minimum(confidences * 10, 9).astype(int)
    return float(100 * np.abs(np.bincount(bands, confidences - right)).sum() / (asked or len(right)))
