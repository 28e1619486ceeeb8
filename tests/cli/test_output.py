"""The output file is replaced whole or not at all."""

import os
import signal
import stat
import subprocess

import numpy as np
import scipy.fft
from command import COMMAND, CommandTest, main, random_array


class Output(CommandTest):
    def setUp(self):
        super().setUp()
        self.array = random_array((6, 5))
        np.save(self.source, self.array)
        self.target.write_text("earlier result")

    def wrapper_bound_by_permissions(self):
        if os.geteuid() != 0:
            return []
        wrapper = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
        probe = self.folder / "probe"
        probe.touch(0o444)
        if subprocess.run(["env", *wrapper, "test", "!", "-w", probe], capture_output=True).returncode != 0:
            self.skipTest("root cannot give up its right to write everywhere")
        return wrapper

    def test_input_is_replaced_through_a_link_and_keeps_its_permissions(self):
        self.source.chmod(0o640)
        self.target.unlink()
        self.target.symlink_to("in.npy")
        self.assert_same(self.transform(self.source), scipy.fft.fftn(self.array))
        self.assertTrue(self.target.is_symlink())
        self.assertEqual(stat.S_IMODE(self.source.stat().st_mode), 0o640)
        self.assertEqual(set(self.folder.iterdir()), {self.source, self.target})

    def test_only_a_regular_file_is_replaced(self):
        os.mkfifo(self.folder / "pipe")
        self.assert_fails("pipe: is not a regular file", "fft", "in.npy", "pipe")
        self.assert_fails("not a regular file", "fft", "in.npy", ".", ranks=2)

    def test_missing_folder(self):
        self.assert_fails("absent/out.npy: cannot be written: No such file", "fft", "in.npy", "absent/out.npy")

    def test_write_protection(self):
        wrapper = self.wrapper_bound_by_permissions()
        (self.folder / "locked").mkdir(0o555)
        self.target.chmod(0o444)
        for name in ("locked/out.npy", "out.npy"):
            self.assert_fails(f"{name}: cannot be written: Permission denied", "fft", "in.npy", name, wrapper=wrapper)

    def test_room_runs_out_while_writing(self):
        # The output has 64 MB. The limit leaves room for MPI's own files, and for the part of rank 0 of 2.
        np.save(self.source, random_array((2000, 1)))
        for ranks in (1, 2):
            self.assert_fails(
                "out.npy: cannot be written: File too large",
                *("fft", "in.npy", "out.npy", "--shape", "2000"),
                wrapper=["prlimit", "--fsize=48000000"],
                ranks=ranks,
            )

    def test_termination_while_writing(self):
        with subprocess.Popen(
            [COMMAND, "fft", "in.npy", "out.npy", "--shape", "2048,4096"], cwd=self.folder
        ) as process:
            while process.poll() is None and not self.temporary_has_data():
                pass
            process.terminate()
        if process.returncode == 0 or self.target.stat().st_size == 128 + 2048 * 4096 * 16:
            self.skipTest("the command finished before the signal came")
        self.assertEqual(process.returncode, -signal.SIGTERM)
        self.assertEqual(self.target.read_text(), "earlier result")
        self.assertEqual(set(self.folder.iterdir()), {self.source, self.target})

    def temporary_has_data(self):
        try:
            return any(path.stat().st_size > 0 for path in self.folder.glob(".*"))
        except FileNotFoundError:
            return False


if __name__ == "__main__":
    main()
