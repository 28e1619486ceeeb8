"""A pytest plug-in that sends SciPy's own tests through brickfield, and counts where the calls end."""

import json
import multiprocessing
import os
from collections import Counter
from pathlib import Path

import brickfield as bf
import numpy as np
import scipy.fft

served, declined = Counter(), Counter()


class Counting:
    __ua_domain__ = bf.fft.__ua_domain__

    @staticmethod
    def __ua_function__(method, args, kwargs):
        result = bf.fft.__ua_function__(method, args, kwargs)
        if result is not NotImplemented:
            served[method.__name__] += 1
        elif method.__name__ in ("fht", "ifht"):
            declined["Hankel"] += 1
        elif kwargs.get("plan") is not None:
            declined["plan"] += 1
        else:
            declined["long double" if np.asarray(args[0]).dtype.char in "gG" else "other"] += 1
        return result


scipy.fft.set_global_backend(Counting)
scipy.fft.register_backend("scipy")
# SciPy's tests compare the bits of worker processes with their parent's, so the workers need the back end too.
multiprocessing.set_forkserver_preload([__name__])


def pytest_terminal_summary(terminalreporter):
    info = bf.fft.cache_info()
    passed = len(terminalreporter.stats.get("passed", []))
    counts = {"passed": passed, "served": served, "declined": declined, "plans_run": info.hits + info.misses}
    Path(os.environ["BRICKFIELD_COUNTS"]).write_text(json.dumps(counts))
