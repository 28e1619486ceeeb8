"""The plan cache of `brickfield.fft`: its bounds, threads and forks."""

import multiprocessing
import threading
from concurrent.futures import ThreadPoolExecutor

import brickfield as bf
import numpy as np
import pytest
from support import assert_close, noise


@pytest.fixture(autouse=True)
def empty_cache():
    before = bf.fft.cache_info()
    bf.fft.cache_clear()
    yield
    bf.fft.set_cache_limits(plans=before.max_plans, nbytes=before.max_bytes)


def test_the_least_recently_used_plan_goes():
    bf.fft.set_cache_limits(plans=2)
    misses = []
    for n in 4, 5, 4, 6, 4, 5:
        bf.fft.fft(noise(n))
        misses.append(bf.fft.cache_info().misses)
    assert misses == [1, 2, 2, 3, 3, 4]
    assert bf.fft.cache_info()[:3] == (2, 4, 2)


def test_memory_is_bounded():
    bf.fft.rfftn(noise((16, 16, 16), float))
    size = bf.fft.cache_info().nbytes
    assert size > 0
    bf.fft.set_cache_limits(nbytes=size)
    bf.fft.rfftn(noise((128, 128, 128), float))
    assert bf.fft.cache_info()[2:4] == (1, size)
    bf.fft.set_cache_limits(nbytes=size - 1)
    assert bf.fft.cache_info()[2:4] == (0, 0)
    with pytest.raises(ValueError, match="negative"):
        bf.fft.set_cache_limits(plans=-1)


@pytest.mark.parametrize("plans", [0, 3, 64])
def test_threads(plans):
    bf.fft.set_cache_limits(plans=plans)
    inputs = [noise((20 + seed % 3, 32, 16), float, seed) for seed in range(60)]
    with ThreadPoolExecutor(6) as pool:
        for x, y in zip(inputs, pool.map(bf.fft.rfftn, inputs), strict=True):
            assert_close(y, np.fft.rfftn(x))
    assert bf.fft.cache_info().plans <= plans


@pytest.mark.filterwarnings("ignore:.*fork")
def test_fork_while_other_threads_plan_and_run():
    x = noise((48, 48, 48))
    expected = np.fft.fftn(x)
    stop = threading.Event()

    def run():
        assert_close(bf.fft.fftn(x, workers=2), expected)

    def plan():
        y = noise(np.random.default_rng().integers(100, 5000))
        assert_close(bf.fft.fft(y), np.fft.fft(y))

    def repeat(work):
        while not stop.is_set():
            work()

    run()
    with ThreadPoolExecutor(2) as pool:
        busy = [pool.submit(repeat, work) for work in (run, plan)]
        codes = []
        try:
            for _ in range(10):
                child = multiprocessing.get_context("fork").Process(target=lambda: (run(), plan()))
                child.start()
                child.join(60)
                codes.append(child.exitcode)
                child.kill()
        finally:
            stop.set()
    assert codes == [0] * 10
    assert [future.exception() for future in busy] == [None, None]
