"""Several ranks give the answer of one, however the file is shared out."""

import unittest

import numpy as np
import scipy.fft
from command import MPIEXEC, CommandTest, main, random_array


@unittest.skipUnless(MPIEXEC, "there is no MPI launcher")
class Ranks(CommandTest):
    def check_on_ranks(self, function, array, **arguments):
        for ranks in (2, 5):
            self.check(function, array, ranks=ranks, **arguments)

    def test_uneven_slabs(self):
        self.check_on_ranks("fftn", random_array((11, 6, 7), np.complex64))
        self.check_on_ranks("irfftn", random_array((11, 6, 7), np.complex128), s=(11, 6, 13), norm="forward")

    def test_fortran_order_halved_on_the_cut_axis(self):
        self.check_on_ranks("rfftn", np.asfortranarray(random_array((12, 5, 9), ">i2")), axes=(2, 0))

    def test_some_ranks_hold_only_padding(self):
        self.check_on_ranks("ifftn", random_array((4, 9)), s=(15, 6))

    def test_short_first_axis(self):
        self.check_on_ranks("rfftn", random_array((1, 3, 120, 150), np.float32), axes=(1, 2, 3))

    def test_more_ranks_than_elements(self):
        self.check("irfftn", random_array((3,), np.complex128), ranks=5)
        self.check("fftn", random_array((0, 3)), ranks=2, axes=(1,))

    def test_big_endian_map_without_tag_or_stamp(self):
        array = random_array((7, 6, 5), ">f4")
        header = np.zeros(256, ">i4")
        header[[0, 1, 2, 3, 16, 17, 18, 23]] = 5, 6, 7, 2, 2, 1, 3, 1001
        self.source.write_bytes(header.tobytes() + bytes(1001) + array.tobytes())
        self.assert_same(self.transform(self.source, ranks=2), scipy.fft.fftn(array))

    def test_output_may_be_the_input(self):
        array = random_array((10, 8))
        np.save(self.target, array)
        self.assert_same(self.transform(self.target, ranks=5), scipy.fft.fftn(array))

    def test_help_is_printed_once(self):
        result = self.run_command("fft", "--help", ranks=2)
        self.assertEqual((result.returncode, result.stdout.count("Usage:")), (0, 1))


if __name__ == "__main__":
    main()
