"""Files that other programs wrote, and what they are known to hold."""

import os
from pathlib import Path

import numpy as np
import scipy.fft

# From EMDB and the NGL viewer: the shape as stored, then F[0, 0, 0] and F[1, 2, 3] by NumPy in double precision.
MAPS = {
    "EMD-3197.map": ((20, 20, 20), 6268.89627, -28.3162733 - 15.422669j),
    "EMD-3001.map": ((25, 43, 73), 41.8245604, 13.7868032 - 46.97363j),
    "3pqr-mode0.ccp4": ((59, 100, 69), -14814921, -17856.7683 + 147363.519j),
}

# From the test data of ndarray-npy, NPZ.jl, NumPy and npyio.
ARRAYS = {
    "example_c64_big_endian_fortran.npy": np.arange(24).reshape(2, 3, 4) * (1 - 1j),
    "linspace.npy": np.linspace(0, 1, 11),
    "win64python2.npy": np.ones(2),
    "data_float32_2x3_forder.npy": np.array([[0, 2, 4], [1, 3, 5]], np.float32),
}

NAMES = [*MAPS, *ARRAYS]
FOLDER = Path(data, "files").resolve() if (data := os.environ.get("BRICKFIELD_TEST_DATA")) else None
ABSENT = "BRICKFIELD_TEST_DATA is not set"


def check_sample(test, name, *flags, ranks=1):
    with test.subTest(name, ranks=ranks):
        spectrum = test.transform(FOLDER / name, *flags, ranks=ranks)
        if name in ARRAYS:
            test.assert_same(spectrum, scipy.fft.fftn(ARRAYS[name]))
            return
        shape, *values = MAPS[name]
        test.assertEqual(spectrum.shape, shape)
        tolerance = 2e-5 if spectrum.dtype == np.complex64 else 1e-8
        np.testing.assert_allclose([spectrum[0, 0, 0], spectrum[1, 2, 3]], values, rtol=tolerance)
