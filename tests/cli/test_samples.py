"""The sample files give their known values."""

import unittest

import samples
from command import CommandTest, main


@unittest.skipUnless(samples.FOLDER, samples.ABSENT)
class Samples(CommandTest):
    def test_every_file(self):
        for ranks in (1, 2, 5):
            for name in samples.NAMES:
                samples.check_sample(self, name, ranks=ranks)


if __name__ == "__main__":
    main()
