"""The descriptor's properties, and its transforms against NumPy."""

import copy

import brickfield as bf
import numpy as np
import pytest
from support import assert_close, noise


def committed(precision, domain, lengths, **properties):
    descriptor = bf.Descriptor(precision, domain, lengths)
    for name, value in properties.items():
        setattr(descriptor, name, value)
    descriptor.commit()
    return descriptor


@pytest.mark.parametrize(
    "name, default, value",
    [
        ("number_of_transforms", 1, 3),
        ("forward_strides", (0, 6, 1), (1, 7, 1)),
        ("backward_strides", (0, 6, 1), (0, 1, 4)),
        ("forward_distance", 0, 24),
        ("backward_distance", 0, -24),
        ("forward_scale", 1, 0.5),
        ("backward_scale", 1, 2),
        ("placement", bf.Placement.in_place, bf.Placement.out_of_place),
        ("complex_storage", bf.ComplexStorage.interleaved, bf.ComplexStorage.planar),
        ("workspace_placement", bf.WorkspacePlacement.automatic, bf.WorkspacePlacement.external),
        ("device", bf.host, bf.pinned),
        ("threads", 0, 2),
    ],
)
def test_properties(name, default, value):
    descriptor = committed(np.float32, "complex", (4, 6))
    other = copy.copy(descriptor)
    setattr(descriptor, name, value)
    assert (getattr(descriptor, name), descriptor.is_committed) == (value, False)
    assert (getattr(other, name), other.is_committed) == (default, True)
    assert (other.precision, other.domain, other.lengths, other.dimension) == (bf.f32, bf.Domain.complex, (4, 6), 2)


def test_a_misspelt_property_is_refused():
    with pytest.raises(AttributeError):
        bf.Descriptor(float, "real", 4).fwd_strides = (0, 1)


def test_real_batches_in_place():
    descriptor = committed(float, "real", (4, 6), number_of_transforms=3, forward_distance=32, backward_distance=16)
    data = noise((3, 4, 8), float)
    x = data[..., :6].copy()
    assert descriptor.compute_forward(data) is data
    assert_close(data.view(complex), np.fft.rfft2(x))
    descriptor.compute_backward(data.view(complex))
    assert_close(data[..., :6], 24 * x)


def test_negative_strides_out_of_place():
    descriptor = committed(np.float32, "complex", 8, placement="out_of_place", forward_strides=(15, -2))
    x = noise(16, np.complex64)
    assert_close(descriptor.compute_forward(x, np.empty(8, np.complex64)), np.fft.fft(x[::-2]))


@pytest.mark.parametrize("placement", ["in_place", "out_of_place"])
def test_planar(placement):
    descriptor = committed(float, "complex", (4, 6), complex_storage="planar", placement=placement)
    x = noise((4, 6))
    output = None if placement == "in_place" else (np.empty((4, 6)), np.empty((4, 6)))
    real, imaginary = descriptor.compute_backward((x.real.copy(), x.imag.copy()), output)
    assert_close(real + 1j * imaginary, 24 * np.fft.ifftn(x))


def test_the_workspace_is_kept_alive():
    descriptor = committed(float, "complex", (64, 64, 64), workspace_placement="external")
    x = noise((64, 64, 64))
    with pytest.raises(bf.Error, match="none was supplied"):
        descriptor.compute_forward(x)
    with pytest.raises(bf.Error, match="the workspace has 1 bytes"):
        descriptor.set_workspace(bytearray(1))
    descriptor.set_workspace(np.empty(descriptor.workspace_external_bytes, np.uint8))
    assert_close(descriptor.compute_forward(x.copy()), np.fft.fftn(x))


@pytest.mark.parametrize(
    "arguments, message",
    [
        (
            [np.zeros((4, 6))],
            "the data has room for 24 elements of f64, but the forward strides reach from index 0 to 29",
        ),
        ([np.zeros(30)], "the data has room for 15 elements of c128, but the backward strides reach"),
        ([np.zeros(64, np.float32)], "the data has type f32, but the descriptor takes f64"),
        ([np.zeros(64)[::2]], "the data .* has to be contiguous"),
        ([np.zeros(32)[::-1]], "the data .* has to be contiguous"),
        ([np.frombuffer(bytes(256))], "the data is read-only"),
        ([np.zeros(32), np.zeros(16, complex)], "the placement is in_place, so pass no output"),
        ([(np.zeros(32), np.zeros(32))], "the data has 2 arrays"),
    ],
)
def test_bad_buffers(arguments, message):
    with pytest.raises(bf.Error, match=f"^Descriptor.compute_forward: {message}"):
        committed(float, "real", (4, 6)).compute_forward(*arguments)


def test_bad_parameters():
    descriptor = committed(float, "complex", 4)
    with pytest.raises(bf.Error, match="'nowhere' is not one of"):
        descriptor.placement = "nowhere"
    with pytest.raises(bf.Error, match="reach from index -3 to 0"):
        committed(float, "complex", 4, forward_strides=(0, -1), backward_strides=(0, -1)).compute_forward(noise(4))
    descriptor.number_of_transforms = 2
    with pytest.raises(bf.Error, match="Descriptor::commit"):
        descriptor.commit()
    with pytest.raises(bf.Error, match="not committed"):
        descriptor.compute_forward(noise(8))


def test_fortran_order_needs_the_descriptor_s_strides():
    values = noise((4, 6, 3))
    data = np.asfortranarray(values[..., 0])
    with pytest.raises(bf.Error, match=r"not in C order, and its strides \(1, 4\).* \(6, 1\)"):
        committed(float, "complex", (4, 6)).compute_forward(data)
    assert np.array_equal(data, values[..., 0])
    strides = {"forward_strides": (0, 1, 4), "backward_strides": (0, 1, 4)}
    assert_close(committed(float, "complex", (4, 6), **strides).compute_forward(data), np.fft.fft2(values[..., 0]))
    batch = committed(
        float, "complex", (4, 6), number_of_transforms=3, forward_distance=24, backward_distance=24, **strides
    )
    assert_close(batch.compute_forward(np.asfortranarray(values)), np.fft.fft2(values, axes=(0, 1)))
