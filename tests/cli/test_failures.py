"""Bad input and bad flags get one clear line, and leave an existing output alone."""

import gzip

import numpy as np
from command import CommandTest, main, random_array


class Failures(CommandTest):
    def setUp(self):
        super().setUp()
        np.save(self.source, random_array((4, 5)))
        self.target.write_text("earlier result")

    def assert_refused(self, words, *flags, **options):
        self.assert_fails(words, "fft", "in.npy", "out.npy", *flags, **options)

    def test_cut_off_file(self):
        self.source.write_bytes(self.source.read_bytes()[:-1])
        for ranks in (1, 2, 5):
            self.assert_refused("in.npy: is cut off", ranks=ranks)

    def test_header_that_claims_a_petabyte(self):
        with self.source.open("wb") as file:
            np.lib.format.write_array_header_1_0(file, {"descr": "<f8", "fortran_order": False, "shape": (50000,) * 3})
        self.assert_refused("cut off")

    def test_foreign_files(self):
        self.source.write_bytes(gzip.compress(self.source.read_bytes()))
        self.assert_refused("gzip")
        self.source.write_text("1, 2, 3\n" * 500)
        self.assert_refused("neither a .npy file nor an MRC")
        self.assert_fails("two lines: cannot be read: No such file", "fft", "two\nlines", "out.npy")

    def test_arrays_that_cannot_be_transformed(self):
        cases = {
            "object array": np.array([1, "a", None]),
            "structured array": np.zeros(3, [("x", "f4"), ("y", "i2")]),
            "dtype '<U3'": np.array(["abc"], "<U3"),
            "no axis to transform": np.array(1.0),
            "axis 1 has length 0": np.zeros((3, 0)),
        }
        if np.dtype(np.longdouble).itemsize > 8:
            cases["long double"] = np.zeros(3, np.longdouble)
        for words, array in cases.items():
            np.save(self.source, array)
            self.assert_refused(words)

    def test_flags_that_do_not_suit_the_array(self):
        self.assert_refused("(4, 5) has no axis 2", "--axes", "2")
        self.assert_refused("(4, 5) has no axis -3", "--axes", "-3")
        self.assert_refused("axis 1 is listed twice", "--axes", "1,-1")
        self.assert_refused("3 lengths are too many", "--shape", "2,2,2")
        self.assert_refused("one length for each", "--shape", "2,2", "--axes", "0")
        self.assert_refused("at least 1", "--shape", "0")
        self.assert_refused("impossibly large", "--shape", "4294967296,4294967296")
        np.save(self.source, random_array((4, 5), np.complex64))
        for ranks in (1, 2):
            self.assert_refused("the input is complex", "--real", ranks=ranks)

    def test_shape_beyond_memory(self):
        for ranks in (1, 2):
            self.assert_refused("memory", "--shape", "30000000,30000000", ranks=ranks)

    def test_malformed_command_lines(self):
        for flag, value in [("--axes", "x"), ("--axes", ""), ("--axes", ","), ("--shape", "1.5"), ("--norm", "none")]:
            self.assert_refused(flag, flag, value, status=2)
        self.assert_fails("OUT is required", "fft", "in.npy", status=2)
        self.assert_fails("command is required", status=2)
        self.assert_fails("ftt", "ftt", status=2)
        for ranks in (1, 5):
            self.assert_refused("--invert", "--invert", status=2, ranks=ranks)

    def test_no_gpu(self):
        hidden = ["env", "CUDA_VISIBLE_DEVICES=", "HIP_VISIBLE_DEVICES=-1"]
        for ranks in (1, 2):
            self.assert_refused("no GPU is available: ", "--device", "gpu", wrapper=hidden, ranks=ranks)


if __name__ == "__main__":
    main()
