"""What must work however brickfield was installed."""

import numpy as np
from shell import CHECKOUT, TWO_RANKS, binaries, dynamic_entries, run


def check_command(command, folder, launcher=TWO_RANKS, **variables):
    values = np.random.default_rng(1).standard_normal((12, 10, 9))
    np.save(folder / "in.npy", values)
    run(*launcher, command, "fft", "in.npy", "out.npy", "--real", cwd=folder, **variables)
    np.testing.assert_allclose(np.load(folder / "out.npy"), np.fft.rfftn(values), rtol=0, atol=1e-13)
    # Processes that each ran alone would each print it.
    assert run(*launcher, command, "--version", **variables).count("brickfield ") == 1


def check_example(*command, **options):
    """An example verifies its own results, but processes that each ran alone would do so too."""
    assert "on 2 ranks" in run(*TWO_RANKS, *command, **options)


def check_search_paths(folder):
    """No binary looks for libraries in the checkout, in the working folder or among CUDA's stand-ins."""
    searched = [
        place
        for binary in binaries(folder)
        for paths in dynamic_entries(binary, "RPATH|RUNPATH")
        for place in paths.split(":")
    ]
    assert searched
    for place in searched:
        assert place.startswith(("$ORIGIN", "/"))
        assert not place.startswith(str(CHECKOUT))
        assert "stubs" not in place
