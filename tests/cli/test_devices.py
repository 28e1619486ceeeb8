"""`brickfield devices` agrees with the system's own tools, and with mock drivers.

BRICKFIELD_MOCK_CUDA and BRICKFIELD_MOCK_HIP name the libraries to preload for those; see tests/device/.
"""

import json
import os
import platform
import re
import shutil
import subprocess
from pathlib import Path

from command import CommandTest, main

NO_GPUS = ["env", "CUDA_VISIBLE_DEVICES=", "HIP_VISIBLE_DEVICES=-1"]
KIB, MIB, GIB = 2**10, 2**20, 2**30


def output_of(*line):
    return subprocess.run(line, check=True, capture_output=True, text=True, timeout=120).stdout


class DevicesTest(CommandTest):
    def text(self, *flags, **options):
        result = self.run_command("devices", *flags, **options)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def listing(self, **options):
        return json.loads(self.text("--json", **options))

    def assert_has(self, actual, expected):
        self.assertEqual({key: actual.get(key) for key in expected}, expected)


class Host(DevicesTest):
    def host(self, *wrapper):
        return self.listing(wrapper=[*NO_GPUS, *wrapper])["devices"][0]

    def test_agrees_with_the_system(self):
        host = self.host()
        threads = [line for line in output_of("lscpu", "--parse=core,socket").splitlines() if line[0] != "#"]
        memory = re.search(r"MemTotal: +(\d+) kB", Path("/proc/meminfo").read_text())
        name = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
        expected = {
            "device": "host",
            "name": name[1] if name else "unknown processor",
            "architecture": platform.machine(),
            "memory_bytes": int(memory[1]) * KIB,
            "cores": len(set(threads)),
            "hardware_threads": len(threads),
            "usable_threads": len(os.sched_getaffinity(0)),
        }
        for key, cache in (("l1_bytes", "1_DCACHE"), ("l2_bytes", "2_CACHE"), ("l3_bytes", "3_CACHE")):
            size = output_of("getconf", f"LEVEL{cache}_SIZE").strip()
            expected[key] = int(size) if size.isdigit() else 0
        self.assert_has(host, expected)

    def test_usable_threads_follow_the_binding(self):
        self.assertEqual(self.host("taskset", "-c", str(min(os.sched_getaffinity(0))))["usable_threads"], 1)

    def test_simd_target_is_the_best_or_the_one_asked_for(self):
        flags = set(Path("/proc/cpuinfo").read_text().split())
        needs = {"avx512": {"avx512vl", "avx512bw", "avx512dq"}, "avx2": {"avx2", "fma"}, "baseline": set()}
        targets = [target for target, needed in needs.items() if needed <= flags]
        self.assertEqual(self.host("BRICKFIELD_SIMD=")["simd_target"], targets[0])
        for target in targets:
            self.assertEqual(self.host(f"BRICKFIELD_SIMD={target}")["simd_target"], target)

    def test_without_a_gpu_gives_both_reasons(self):
        listing = self.listing(wrapper=NO_GPUS)
        self.assertEqual([entry["device"] for entry in listing["devices"]], ["host"])
        self.assertRegex(listing["why_no_gpu"], r"(?i)cuda.*; .*hip")
        self.assertTrue(self.text(wrapper=NO_GPUS).endswith(f"\n\nno GPU is available: {listing['why_no_gpu']}\n"))

    def test_several_ranks_print_one_listing(self):
        self.assertEqual(self.text(wrapper=NO_GPUS, ranks=3).count("host: "), 1)

    def test_failures(self):
        self.assert_fails("--xml", "devices", "--xml", status=2)
        self.assert_fails("standard output", "devices", wrapper=["sh", "-c", '"$@" >/dev/full', "sh"])
        for ranks in (1, 2):
            self.assert_fails("BRICKFIELD_SIMD", "devices", wrapper=["env", "BRICKFIELD_SIMD=mmx"], ranks=ranks)


class Mocked(DevicesTest):
    def mocks(self, *vendors, gpus="0"):
        libraries = [os.environ.get(f"BRICKFIELD_MOCK_{vendor}") for vendor in vendors]
        if not all(libraries):
            self.skipTest(f"there is no mock of {' and '.join(vendors)}")
        return [*NO_GPUS, f"LD_PRELOAD={':'.join(libraries)}", f"MOCK_GPUS={gpus}"]

    def test_cuda(self):
        listing = self.listing(wrapper=self.mocks("CUDA", gpus="3"))
        self.assertIsNone(listing["why_no_gpu"])
        _, gpu = listing["devices"]
        self.assertRegex(gpu.pop("runtime_version"), r"\A1[2-9]\.\d\Z")
        expected = {
            "device": "gpu 0",
            "name": "Mock H100",
            "architecture": "sm_90",
            "memory_bytes": 81008 * MIB,
            "vendor": "NVIDIA",
            "uuid": "03132333-4353-6373-8393-a3b3c3d3e3f3",
            "pci_address": "0000:13:00.0",
            "multiprocessors": 132,
            "warp_size": 32,
            "largest_grid": [2**31 - 1, 65535, 65535],
            "largest_block": [1024, 1024, 64],
            "threads_per_block": 1024,
            "threads_per_axis": None,
            "threads_per_multiprocessor": 2048,
            "registers_per_block": 65536,
            "shared_bytes_per_block": 227 * KIB,
            "shared_bytes_per_multiprocessor": 228 * KIB,
            "l2_bytes": 50 * MIB,
            "core_clock_khz": 1980000,
            "memory_clock_khz": 2619000,
            "memory_bus_bits": 5120,
            "is_integrated": False,
            "maps_host_memory": True,
            "has_fp64": True,
            "has_clusters": True,
            "peers": [],
            "driver_version": "12.4",
        }
        self.assertEqual(gpu, expected)

    def test_hip_is_used_when_cuda_finds_no_gpu(self):
        _, gpu = self.listing(wrapper=self.mocks("HIP"))["devices"]
        expected = {
            "name": "Mock MI210",
            "architecture": "gfx90a:sramecc+:xnack-",
            "memory_bytes": 64 * GIB,
            "vendor": "AMD",
            "multiprocessors": 104,
            "warp_size": 64,
            "largest_grid": [2**31 - 1, 65536, 65536],
            "largest_block": [1024, 1024, 1024],
            "threads_per_axis": 2**32 - 1,
            "shared_bytes_per_block": 64 * KIB,
            "core_clock_khz": 1700000,
            "memory_clock_khz": 1600000,
            "has_fp64": True,
            "has_clusters": False,
            "driver_version": "6.2.41134",
            "runtime_version": "5.2.21153",
        }
        self.assert_has(gpu, expected)

    def test_cuda_comes_first(self):
        self.assertEqual(self.listing(wrapper=self.mocks("HIP", "CUDA"))["devices"][1]["vendor"], "NVIDIA")

    def test_drivers_without_gpus(self):
        listing = self.listing(wrapper=self.mocks("CUDA", "HIP", gpus=""))
        self.assertEqual(listing["why_no_gpu"], "CUDA finds no GPU; HIP finds no GPU")

    def test_peers(self):
        for vendor in ("CUDA", "HIP"):
            with self.subTest(vendor):
                gpus = self.listing(wrapper=self.mocks(vendor, gpus="0412"))["devices"][1:]
                self.assertEqual([gpu["peers"] for gpu in gpus], [[2, 3], [], [0, 3], [0, 2]])

    def test_text_has_binary_units(self):
        _, paragraph, *_ = self.text(wrapper=self.mocks("CUDA", gpus="012")).split("\n\n")
        title, *rows = paragraph.splitlines()
        self.assertEqual(title, "gpu 0: Mock H100")
        expected = {
            "memory": "79.11 GiB",
            "L2 cache": "50 MiB",
            "shared memory per block": "227 KiB",
            "largest block": "1024 x 1024 x 64",
            "threads per axis": "no limit",
            "core clock": "1980 MHz",
            "integrated": "no",
            "peer access": "gpu 1, 2",
        }
        self.assert_has(dict(re.split("  +", row.strip()) for row in rows), expected)


class NvidiaSmi(DevicesTest):
    def setUp(self):
        super().setUp()
        self.gpus = [entry for entry in self.listing()["devices"] if entry.get("vendor") == "NVIDIA"]
        if not self.gpus or not shutil.which("nvidia-smi"):
            self.skipTest("there is no NVIDIA GPU, or no nvidia-smi")

    def test_lists_every_gpu(self):
        if "CUDA_VISIBLE_DEVICES" in os.environ:
            self.skipTest("CUDA_VISIBLE_DEVICES may hide some")
        uuids = output_of("nvidia-smi", "--query-gpu=uuid", "--format=csv,noheader").split()
        self.assertCountEqual([f"GPU-{gpu['uuid']}" for gpu in self.gpus], uuids)

    def test_properties(self):
        fields = "name,compute_cap,pci.bus_id,clocks.max.sm,clocks.max.memory,memory.total,memory.reserved"
        version = re.search(r"CUDA Version *: (\S+)", output_of("nvidia-smi", "--query"))[1]
        for gpu in self.gpus:
            row = output_of(
                "nvidia-smi", f"--id=GPU-{gpu['uuid']}", f"--query-gpu={fields}", "--format=csv,noheader,nounits"
            )
            name, capability, address, core_mhz, memory_mhz, total_mib, reserved_mib = row.strip().split(", ")
            expected = {
                "name": name,
                "architecture": "sm_" + capability.replace(".", ""),
                "core_clock_khz": int(core_mhz) * 1000,
                "memory_clock_khz": int(memory_mhz) * 1000,
                "driver_version": version,
            }
            with self.subTest("values"):
                self.assert_has(gpu, expected)
            with self.subTest("address"):
                self.assertEqual(gpu["pci_address"].upper().zfill(len(address)), address)
            with self.subTest("memory"):  # nvidia-smi rounds both of its figures.
                self.assertAlmostEqual(gpu["memory_bytes"] / MIB, int(total_mib) - int(reserved_mib), delta=2)


if __name__ == "__main__":
    main()
