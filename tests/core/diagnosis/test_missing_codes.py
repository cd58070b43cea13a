import numpy as np
import pytest

from core.diagnosis.missing_codes import codes_in

AGES = list(range(18, 80)) * 3


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        ([*AGES, 999999], (999999,)),
        (AGES + [998, 999] * 3, (998, 999)),
        (AGES + [-1] * 5, (-1,)),
        (AGES + [-9999] * 5 + [999] * 5, (-9999, 999)),
        (AGES + [365243] * 9, (365243,)),
        ([1, 2, 3, 4, 5] * 20 + [9] * 6, (9,)),
        ([1, 2, 3] * 20 + [99] * 6, (99,)),
        ([*range(30)] * 3 + [-1] * 40, (-1,)),
        (AGES + [99] * 9, (99,)),
        ([*AGES, 99], ()),
        ([*AGES, 4321], ()),
        ([*range(-1, 30)] * 4, ()),
        ([*range(100)] * 4, ()),
        ([0] * 90 + [*range(200, 900)], ()),
        ([99, 149, 199, 299, 399, 499, 999] * 9, ()),
        ([1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024] * 9, ()),
        ([-1, 0, 1] * 30, ()),
        ([0, 1] * 30, ()),
    ],
)
def test_codes_are_told_from_true_extremes(values, codes):
    assert codes_in(np.array(values, float)) == codes
