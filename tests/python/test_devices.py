"""Descriptions of devices, and launch geometry."""

import os
import platform
from pathlib import Path

import brickfield as bf
import pytest


def test_the_host_is_what_the_system_says():
    info = bf.device_info(bf.host)
    assert (info.device, info.architecture, info.gpu) == (bf.host, platform.machine(), None)
    assert info.memory_bytes == os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    assert 1 <= info.cpu.cores <= info.cpu.hardware_threads == os.cpu_count()
    assert info.cpu.usable_threads == len(os.sched_getaffinity(0))
    assert info.cpu.simd_target in bf.simd_targets()


def test_a_missing_gpu_is_refused():
    with pytest.raises(bf.Error, match="(?i)gpu"):
        bf.device_info(bf.gpu(len(bf.devices())))


def test_a_lone_rank_gets_the_first_gpu():
    if bf.gpu_available():
        assert bf.gpu_for(bf.Team()) == bf.gpu(0)
    else:
        with pytest.raises(bf.Error, match="GPU"):
            bf.gpu_for(bf.Team())


def test_versions():
    assert bf.decode_version(bf.Vendor.nvidia, 12040) == (12, 4, 0)
    assert bf.decode_version(bf.Vendor.amd, 60241134) == (6, 2, 41134)
    with pytest.raises(bf.Error, match="-1"):
        bf.decode_version(bf.Vendor.amd, -1)


def test_geometry():
    assert bf.cover(1000, 256) == ((4, 1, 1), (256, 1, 1))
    assert bf.cover((33, 0), [16, 8], bf.LaunchLimits()) == ((3, 1, 1), (16, 8, 1))
    assert bf.LaunchLimits().block == (1024, 1024, 64)
    bf.check_launch((1, 65535), (32, 32))
    with pytest.raises(bf.Error, match="y must be from 1 to 65535"):
        bf.check_launch((1, 65536), 32)
    with pytest.raises(bf.Error, match="1024 threads at most"):
        bf.cover(1, (32, 33))
    with pytest.raises(bf.Error, match="items has 4 axes"):
        bf.cover((1, 1, 1, 1), 32)


def test_the_header_for_kernels_is_there():
    folder = Path(bf.get_include())
    assert "using KernelTeam" in (folder / "brickfield/kernel.hpp").read_text()
    assert "struct KernelHandle" in (folder / "brickfield/kernel_handle.hpp").read_text()
