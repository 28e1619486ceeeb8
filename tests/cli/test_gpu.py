"""`--device gpu` gives the same answers. A process takes seconds to start on a GPU, so choose cases with `-k`."""

import unittest

import numpy as np
import samples
from command import CommandTest, main, random_array


class Gpu(CommandTest):
    why_no_gpu = None

    def setUp(self):
        super().setUp()
        if Gpu.why_no_gpu is None:
            np.save(self.source, np.zeros((0, 1)))
            message = self.run_command("fft", self.source, self.target, "--axes", "1", "--device", "gpu").stderr
            Gpu.why_no_gpu = message.strip() if "no GPU is available" in message else ""
        if Gpu.why_no_gpu:
            self.skipTest(Gpu.why_no_gpu)

    def check_generated(self, ranks):
        fortran = np.asfortranarray(random_array((10, 6, 9), np.float32))
        self.check("rfftn", fortran, ranks, "gpu", s=(12, 7), axes=(2, 0), norm="ortho")
        self.check("irfftn", random_array((2, 17, 9), np.complex128), ranks, "gpu")

    def check_samples(self, ranks):
        for name in samples.NAMES:
            samples.check_sample(self, name, "--device", "gpu", ranks=ranks)

    def test_generated_on_1_rank(self):
        self.check_generated(1)

    def test_generated_on_3_ranks(self):
        self.check_generated(3)

    @unittest.skipUnless(samples.FOLDER, samples.ABSENT)
    def test_samples_on_1_rank(self):
        self.check_samples(1)

    @unittest.skipUnless(samples.FOLDER, samples.ABSENT)
    def test_samples_on_3_ranks(self):
        self.check_samples(3)


if __name__ == "__main__":
    main()
