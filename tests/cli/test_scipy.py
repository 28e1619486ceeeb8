"""On one process, every flag means what its argument to scipy.fft means."""

import numpy as np
import scipy.fft
from command import CommandTest, main, random_array

INPUT_TYPES = {"fftn": np.complex128, "ifftn": np.complex128, "rfftn": np.float64, "irfftn": np.complex128}


class AsScipy(CommandTest):
    def check_all_functions(self, shape, **arguments):
        for function, dtype in INPUT_TYPES.items():
            self.check(function, random_array(shape, dtype), **arguments)

    def test_shapes(self):
        for shape in [(1,), (2,), (97,), (6, 1), (1, 6), (5, 6, 7), (2, 3, 1, 4, 3)]:
            self.check_all_functions(shape)

    def test_axes(self):
        for axes in [(0,), (1,), (0, 2), (2, 0), (-1, -3), (1, 2, 0)]:
            self.check_all_functions((5, 6, 7), axes=axes)

    def test_norms(self):
        for norm in ["backward", "ortho", "forward"]:
            self.check_all_functions((5, 6, 7), axes=(0, 2), norm=norm)

    def test_shape_pads_and_crops(self):
        for s in [(13,), (4,), (1,), (9, 3), (3, 8, 20), (-1, 4, -1)]:
            self.check_all_functions((5, 6, 7), s=s, norm="ortho")
        self.check_all_functions((5, 6, 7), s=(4, 9), axes=(2, 0))

    def test_types_and_byte_orders(self):
        for code in ["b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8", "c8", "c16"]:
            self.check("fftn", random_array((4, 5), "<" + code))
            self.check("irfftn", random_array((4, 5), ">" + code))
        for code in ["b1", "i2", "f2", "f4"]:
            self.check("rfftn", random_array((4, 5), code))

    def test_fortran_order(self):
        for function, dtype in INPUT_TYPES.items():
            array = np.asfortranarray(random_array((5, 6, 7), dtype))
            self.check(function, array)
            self.check(function, array, s=(9, 4), axes=(2, 0))

    def test_empty_arrays(self):
        self.check_all_functions((0, 6), axes=(1,))
        self.check_all_functions((3, 0), s=(4, 5))

    def test_format_versions(self):
        array = random_array((4, 5))
        for version in [(2, 0), (3, 0)]:
            with self.source.open("wb") as file:
                np.lib.format.write_array(file, array, version)
            self.assert_same(self.transform(self.source), scipy.fft.fftn(array))

    def test_flags_may_come_first_and_are_decimal(self):
        array = random_array((4, 5))
        np.save(self.source, array)
        self.assertEqual(self.run_command("fft", "--shape=010", "--axes", "-2", "in.npy", "out.npy").returncode, 0)
        self.assert_same(np.load(self.target), scipy.fft.fftn(array, [10], [-2]))


if __name__ == "__main__":
    main()
