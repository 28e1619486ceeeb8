"""CuPy and PyTorch on a GPU. It needs only unittest, and exits with 77 if there is nothing to test.

In the tests of order, a slow kernel holds up the stream that produces the input. A transform on another stream that
did not wait for it would read zeros, and a reader that did not wait for the transform would too.
"""

import importlib
import importlib.util
import sys
import unittest

import brickfield as bf
import numpy as np
import scipy.fft
from support import assert_close, noise

SHAPE = (32, 48, 40)
CYCLES = 400_000_000  # About a fifth of a second.
SPIN = """extern "C" __global__ void spin(long long cycles) {
  const long long start = clock64();
  while (clock64() - start < cycles) {}
}"""


def usable(name):
    if not bf.gpu_available() or importlib.util.find_spec(name) is None:
        return None
    library = importlib.import_module(name)
    return library if library.cuda.is_available() else None


cupy, torch = usable("cupy"), usable("torch")


def gpu_plan(dtype=complex, **options):
    return bf.Fft(bf.Field.whole(SHAPE, device=bf.gpu()), dtype, **options).commit()


class Producer:
    """Hides the library behind DLPack, as JAX would be."""

    def __init__(self, array):
        self.__dlpack_device__ = array.__dlpack_device__
        self.array = array

    def __dlpack__(self, **options):
        return self.array.__dlpack__(**options)


class Cases:
    def assert_in_order(self, work, values, expected, is_queued=True):
        """Runs `work` on a late input, on a stream that is not the default one."""
        stream, data = self.new_stream(), self.upload(values)
        self.synchronize()
        with self.using(stream):
            # Planning, and loading kernels or allocating, may wait for the GPU, so a first round does them.
            for is_delayed in False, True:
                x = data * 0
                if is_delayed:
                    self.delay()
                x += data
                y = work(x)
                is_busy = not self.is_done(stream)
                del x
                litter = [data * 0 for _ in range(2)]  # It takes the input's memory, if that is free.
                self.assertIsInstance(y, type(data))
                result = y * 1
                y *= 0
                actual = self.download(result)
                result *= 0
                del y, result, litter
                self.synchronize()
        assert_close(actual, expected)
        if is_queued:
            self.assertTrue(is_busy, "the call waited for the stream")

    def test_a_plan_takes_the_current_stream(self):
        for dtype in np.float32, np.float64, np.complex64, np.complex128:
            with self.subTest(dtype=dtype):
                x = noise(SHAPE, dtype)
                expected = (np.fft.fftn if x.dtype.kind == "c" else np.fft.rfftn)(x)
                self.assert_in_order(gpu_plan(dtype).forward, x, expected)

    def test_a_supplied_output(self):
        plan, x, y = gpu_plan(), noise(SHAPE), self.upload(np.zeros(SHAPE, complex))
        self.assert_in_order(lambda x: plan.backward([x], [y])[0], x, np.fft.ifftn(x) * x.size)

    def test_in_place(self):
        x = noise(SHAPE)
        self.assert_in_order(gpu_plan(in_place=True).forward, x, np.fft.fftn(x))

    def test_another_stream_waits_and_is_waited_for(self):
        plan, x, other = gpu_plan(), noise(SHAPE), self.new_stream()
        for stream in other, self.handle(other), 0:
            with self.subTest(stream=stream):
                self.assert_in_order(lambda x, stream=stream: plan.forward(x, stream=stream), x, np.fft.fftn(x))

    def test_a_slow_other_stream_is_waited_for(self):
        plan, x, other = gpu_plan(), noise(SHAPE), self.new_stream()

        def work(x):
            with self.using(other):
                self.delay()
                self.delay()
            return plan.forward(x, stream=other)

        self.assert_in_order(work, x, np.fft.fftn(x))

    def test_an_unknown_library_gets_the_handshake(self):
        plan, x, y = gpu_plan(), noise(SHAPE), self.upload(np.zeros(SHAPE, complex))
        self.assert_in_order(lambda x: plan.forward(Producer(x), Producer(y)).array, x, np.fft.fftn(x), is_queued=False)

    def test_fft_functions(self):
        for name in "fftn", "ifftn", "rfftn", "irfftn", "hfftn", "ihfftn", "dctn", "idstn":
            for options in {}, {"s": (20, 64), "norm": "ortho"}:
                with self.subTest(name=name, options=options):
                    x = noise(SHAPE, np.complex64 if name in ("ifftn", "irfftn", "hfftn") else np.float32)
                    function, expected = getattr(bf.fft, name), getattr(scipy.fft, name)(x, **options)
                    self.assert_in_order(lambda x, f=function, options=options: f(x, **options), x, expected)

    def test_a_strided_input(self):
        x = noise(SHAPE)
        self.assert_in_order(lambda x: bf.fft.fft2(x[1:, ::2, 3:]), x, np.fft.fft2(x[1:, ::2, 3:]))

    def test_a_descriptor_on_another_stream(self):
        descriptor, x = bf.Descriptor(float, "complex", SHAPE), noise(SHAPE)
        descriptor.commit(bf.gpu(), self.new_stream())
        self.assert_in_order(descriptor.compute_forward, x, np.fft.fftn(x))

    def test_a_lent_workspace(self):
        x = noise(SHAPE, float)
        plan = bf.Fft(bf.Field.whole(SHAPE, device=bf.gpu()), float).commit(external_workspace=True)
        areas = [np.zeros(need.nbytes, np.uint8) for need in plan.describe().external_workspace]
        needs = zip(areas, plan.describe().external_workspace, strict=True)
        workspace = [self.upload(area) if need.device.is_gpu else area for area, need in needs]
        self.assert_in_order(lambda y: plan.backward(y, workspace=workspace), np.fft.rfftn(x), x * x.size)

    def test_from_the_host_to_the_gpu_and_back(self):
        x = noise(SHAPE)
        plan = bf.Fft(bf.Field.whole(SHAPE), complex, bf.Field.whole(SHAPE, device=bf.gpu())).commit()
        y = plan.forward(x, self.upload(np.zeros(SHAPE, complex)))
        assert_close(self.download(y), np.fft.fftn(x))
        assert_close(plan.backward(y), x * x.size)

    def test_views_for_a_real_transform_in_place(self):
        plan, values = gpu_plan(float, in_place=True), noise(SHAPE, float)
        data = self.upload(values)
        x, y = plan.allocate(data)
        x[...] = data
        assert_close(self.download(plan.forward(x, y)), np.fft.rfftn(values))

    def test_an_array_is_shared(self):
        plan, x = gpu_plan(), noise(SHAPE)
        array = bf.Array(plan.input, complex)
        array.write(x)
        spectrum = plan.forward(array)
        assert_close(spectrum.read(), np.fft.fftn(x))
        assert_close(self.download(self.library.from_dlpack(spectrum)), np.fft.fftn(x))

    def test_the_device_is_checked(self):
        x = noise(SHAPE)
        with self.assertRaisesRegex(bf.Error, "output buffer 0 is on host, but has to be on gpu 0"):
            gpu_plan().forward(self.upload(x), x)
        with self.assertRaisesRegex(bf.Error, "input buffer 0 is on gpu 0, but has to be on host"):
            bf.Fft(bf.Field.whole(SHAPE)).commit().forward(self.upload(x), x)


@unittest.skipUnless(cupy, "CuPy has no GPU")
class CuPy(Cases, unittest.TestCase):
    library = cupy

    def upload(self, values):
        return cupy.asarray(values)

    def download(self, array):
        cupy.cuda.get_current_stream().synchronize()
        return array.get()

    def new_stream(self):
        return cupy.cuda.Stream(non_blocking=True)

    def using(self, stream):
        return stream

    def handle(self, stream):
        return stream.ptr

    def is_done(self, stream):
        return stream.done

    def synchronize(self):
        cupy.cuda.Device().synchronize()

    @classmethod
    def setUpClass(cls):
        cls.spin = cupy.RawKernel(SPIN, "spin")
        cls.spin((1,), (1,), (np.int64(1),))

    def delay(self):
        self.spin((1,), (1,), (np.int64(CYCLES),))

    def test_negative_strides(self):
        x = noise(SHAPE)
        self.assert_in_order(lambda x: bf.fft.fftn(x[::-1, :, ::-1]), x, np.fft.fftn(x[::-1, :, ::-1]))
        output = bf.Field(SHAPE, [bf.Brick((0, 0, 0), SHAPE, (-48 * 40, 40, 1), device=bf.gpu())])
        self.assert_in_order(gpu_plan(output=output).forward, x, np.fft.fftn(x))


@unittest.skipUnless(torch, "PyTorch has no GPU")
class Torch(Cases, unittest.TestCase):
    library = torch

    def upload(self, values):
        return torch.tensor(values, device="cuda")

    def download(self, array):
        return array.cpu().numpy()

    def new_stream(self):
        return torch.cuda.Stream()

    def using(self, stream):
        return torch.cuda.stream(stream)

    def handle(self, stream):
        return stream.cuda_stream

    def is_done(self, stream):
        return stream.query()

    def synchronize(self):
        torch.cuda.synchronize()

    @classmethod
    def setUpClass(cls):
        torch.cuda._sleep(1)

    def delay(self):
        torch.cuda._sleep(CYCLES)

    @unittest.skipUnless(cupy, "CuPy has no GPU")
    def test_into_cupy_on_its_own_stream(self):
        plan, x, y = gpu_plan(), noise(SHAPE), cupy.zeros(SHAPE, complex)

        def work(x):
            with cupy.cuda.Stream(non_blocking=True):
                return self.upload(plan.forward(x, y).get())

        self.assert_in_order(work, x, np.fft.fftn(x), is_queued=False)


if __name__ == "__main__":
    if not cupy and not torch:
        print(f"Skipped: {bf.why_no_gpu() or 'neither CuPy nor PyTorch can use the GPU'}")
        sys.exit(77)
    unittest.main()
