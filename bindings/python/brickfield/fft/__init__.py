"""The transforms of `scipy.fft`, for arrays of NumPy, CuPy, PyTorch and JAX. It is also a SciPy back end:

with scipy.fft.set_backend(brickfield.fft):
    scipy.signal.fftconvolve(image, kernel)
"""

import os
from typing import Any

import numpy as np

from ._cache import CacheInfo, cache_clear, cache_info, set_cache_limits
from ._request import Unsupported
from ._signatures import all_axes, last_axes, one_axis, real_kind_all_axes, real_kind_one_axis

fft, fft2, fftn = one_axis("fft"), last_axes("fft"), all_axes("fft")
ifft, ifft2, ifftn = one_axis("ifft"), last_axes("ifft"), all_axes("ifft")
rfft, rfft2, rfftn = one_axis("rfft"), last_axes("rfft"), all_axes("rfft")
irfft, irfft2, irfftn = one_axis("irfft"), last_axes("irfft"), all_axes("irfft")
hfft, hfft2, hfftn = one_axis("hfft"), last_axes("hfft"), all_axes("hfft")
ihfft, ihfft2, ihfftn = one_axis("ihfft"), last_axes("ihfft"), all_axes("ihfft")
dct, dctn = real_kind_one_axis("dct"), real_kind_all_axes("dct")
idct, idctn = real_kind_one_axis("idct"), real_kind_all_axes("idct")
dst, dstn = real_kind_one_axis("dst"), real_kind_all_axes("dst")
idst, idstn = real_kind_one_axis("idst"), real_kind_all_axes("idst")

__all__ = [
    "fft", "fft2", "fftn", "ifft", "ifft2", "ifftn",
    "rfft", "rfft2", "rfftn", "irfft", "irfft2", "irfftn",
    "hfft", "hfft2", "hfftn", "ihfft", "ihfft2", "ihfftn",
    "dct", "dctn", "idct", "idctn", "dst", "dstn", "idst", "idstn",
    "CacheInfo", "cache_clear", "cache_info", "set_cache_limits",
]  # fmt: skip

__ua_domain__ = "numpy.scipy.fft"


def __ua_function__(method: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """Leaves long double, too many axes, a `plan` and the Hankel transforms to the next back end."""
    function = globals().get(method.__name__)
    if function is None:
        return NotImplemented
    x = args[0] if args else kwargs["x"]
    if type(x) is not np.ndarray and not os.environ.get("SCIPY_ARRAY_API"):  # As SciPy's own back end does.
        args, kwargs = ((np.asarray(x), *args[1:]), kwargs) if args else (args, kwargs | {"x": np.asarray(x)})
    try:
        return function(*args, **kwargs)
    except Unsupported:
        return NotImplemented
