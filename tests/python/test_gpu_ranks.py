"""Symmetric memory on GPUs, with CuPy. Every rank runs these tests. It needs only unittest, and exits with 77 if there
is nothing to test. A slow kernel holds up the stream that produces the values, as in test_gpu.py.
"""

import os
import sys
import unittest

import brickfield as bf
import numpy as np
from numpy.testing import assert_array_equal
from support import assert_close, noise
from test_gpu import CYCLES, SPIN, cupy

TEAM = bf.Team.world()
RANK, SIZE = TEAM.rank, TEAM.size
LEFT, RIGHT = (RANK - 1) % SIZE, (RANK + 1) % SIZE
IS_DIRECT = SIZE == 1 or os.environ.get("BRICKFIELD_TRANSPORT") != "messages"
SHIFT = """#include <brickfield/kernel.hpp>
namespace bf = brickfield;
extern "C" __global__ void shift(bf::KernelTeam team, const long long* mine) {
  team.put_signal<bf::By::block>(8, mine, 800, 0, 1, bf::SignalOp::add, (team.rank() + 1) % team.size());
  team.wait_until<bf::By::block>(0, bf::Compare::equal, 1);
}"""


def values_of(rank, shape=(6, 8)):
    return noise(shape, float, rank)


class Ranks(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.device = bf.gpu_for(TEAM)
        cupy.cuda.Device(cls.device.index).use()
        cls.spin = cupy.RawKernel(SPIN, "spin")
        cls.spin((1,), (1,), (np.int64(1),))

    def symmetric(self, shape, dtype=float):
        return bf.Symmetric(TEAM, shape, dtype, device=self.device)

    def late(self, values):
        """A CuPy array that has these values only after a while, on the current stream."""
        data, x = cupy.asarray(values), cupy.zeros(values.shape)
        x += data
        x *= 0
        self.spin((1,), (1,), (np.int64(CYCLES),))
        x += data
        return x

    def test_the_gpu_is_described_as_cupy_does(self):
        info, properties = bf.device_info(self.device), cupy.cuda.runtime.getDeviceProperties(self.device.index)
        self.assertEqual((info.name, info.cpu), (properties["name"].decode(), None))
        self.assertEqual(info.gpu.multiprocessors, properties["multiProcessorCount"])
        self.assertEqual(info.gpu.limits.grid, tuple(properties["maxGridSize"]))
        self.assertEqual(info.gpu.driver_version[0], cupy.cuda.runtime.driverGetVersion() // 1000)

    def test_a_host_call_waits_for_the_current_stream(self):
        for nonblocking in False, True:
            memory = self.symmetric((6, 16))
            with cupy.cuda.Stream(non_blocking=True):
                bf.put(memory.at[:, 1::2], self.late(values_of(RANK)), RIGHT, nonblocking=nonblocking)
                TEAM.barrier()
                assert_array_equal(cupy.from_dlpack(memory).get()[:, 1::2], values_of(LEFT))
                out = bf.get(memory.at[::-1, 1::2], RIGHT, cupy.zeros((8, 6)).T)
                assert_array_equal(out.get(), values_of(RANK)[::-1])
            TEAM.barrier()

    def test_a_signal_on_a_stream(self):
        memory, signal = self.symmetric((6, 8)), self.symmetric((), np.uint64)
        stream = cupy.cuda.Stream(non_blocking=True)
        view, result = cupy.from_dlpack(memory), cupy.zeros((6, 8))
        cupy.cuda.Device().synchronize()
        for step, producer in enumerate([stream, stream, cupy.cuda.Stream(non_blocking=True)], 1):
            with producer:
                bf.put_signal(memory, self.late(step * values_of(RANK)), signal, step, "set", RIGHT, stream=stream)
            bf.wait_until(signal, ">=", step, stream=stream)
            if IS_DIRECT and step == 2:  # The others load kernels or allocate, which may wait for the GPU.
                self.assertFalse(stream.done, "the calls waited for the stream")
            with stream:
                result[...] = view
            bf.barrier(memory, stream=stream)
            stream.synchronize()
            assert_array_equal(result.get(), step * values_of(LEFT))

    def test_collectives_with_and_without_a_stream(self):
        everyone = np.stack([values_of(rank) for rank in range(SIZE)])
        current = cupy.cuda.Stream(non_blocking=True)
        for stream in None, current:
            total, gathered = self.symmetric((6, 8)), self.symmetric(everyone.shape)
            with current:
                bf.all_reduce(total, self.late(values_of(RANK)), stream=stream)
                bf.all_gather(gathered, self.late(values_of(RANK)), stream=stream)
            current.synchronize()
            assert_close(bf.get(total, RANK), everyone.sum(0))
            assert_array_equal(bf.get(gathered, RANK), everyone)

    def test_a_kernel_takes_the_handle(self):
        memory = self.symmetric(101, np.int64)
        if not IS_DIRECT:
            self.assertRaisesRegex(bf.Error, "cannot reach", memory.kernel_handle)
            return
        shift = cupy.RawKernel(SHIFT, "shift", ("-std=c++17", f"-I{bf.get_include()}"))
        shift(*bf.cover(64, 64), (memory.kernel_handle(), cupy.arange(100, dtype=np.int64) + RANK))
        assert_array_equal(cupy.from_dlpack(memory).get(), [1, *np.arange(100) + LEFT])
        TEAM.barrier()

    def test_host_memory_refuses_a_gpu_array(self):
        with self.assertRaisesRegex(bf.Error, "put: the source is on gpu ., but has to be on host"):
            bf.put(bf.Symmetric(TEAM, 3), cupy.ones(3), RIGHT)

    def test_a_transform_between_arrays(self):
        x = noise((32, 48, 40))
        plan = bf.Fft(bf.Field.slabs(x.shape, TEAM, device=self.device)).commit(arrays_only=True)
        array = bf.Array(plan.input, complex)
        array.write(x[plan.input.bricks[0].slices])
        assert_close(plan.forward(array).read(), np.fft.fftn(x)[plan.output.bricks[0].slices])


if __name__ == "__main__":
    if not cupy:
        print(f"Skipped: {bf.why_no_gpu() or 'CuPy cannot use the GPU'}")
        sys.exit(77)
    unittest.main(failfast=True)
