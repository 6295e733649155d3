"""Arrays of PyTorch and CuPy. A test is skipped without its library, or without a GPU."""

import hashlib
from collections.abc import Iterable
from typing import Any

import numpy
import pytest

import ccminer

needs_gpu = pytest.mark.skipif(ccminer.gpu_count() == 0, reason="no GPU")

# Keeps a stream busy for some 100 ms, so that work which is out of order with it sees stale messages.
DELAY_CYCLES = 200_000_000
DELAY_KERNEL = f"""extern "C" __global__ void delay() {{
    for (const long long start = clock64(); clock64() - start < {DELAY_CYCLES};) {{}}
}}"""

MESSAGES = numpy.random.default_rng(1).integers(0, 256, (1001, 48), dtype="u1")


def assert_digests(digests: Iterable[Any], messages: Iterable[Any]) -> None:
    assert [row.tobytes() for row in digests] == [
        hashlib.sha3_256(row.tobytes()).digest() for row in messages
    ]


def test_a_tensor_of_any_dtype_and_stride_stays_where_it_is(device: str) -> None:
    torch = pytest.importorskip("torch")
    source = torch.randn(101, 24, device=device, requires_grad=True)
    pairs = torch.complex(source, source + 1)
    for tensor in source, source.T, source[1::2, 3:], source[:0], source.half(), source > 0, pairs.conj():
        digests = ccminer.hash_batch("sha3-256", tensor)
        assert (digests.device, digests.dtype, digests.shape) == (
            tensor.device,
            torch.uint8,
            (len(tensor), 32),
        )
        assert_digests(digests.cpu().numpy(), tensor.numpy(force=True))
    for unreadable in source[0], source.detach().to_sparse(), torch.empty(2, 2, device="meta"):
        with pytest.raises(TypeError):
            ccminer.hash_batch("sha3-256", unreadable)


@needs_gpu
def test_pytorch_keeps_the_order_of_its_stream() -> None:
    torch = pytest.importorskip("torch")
    source = torch.from_numpy(MESSAGES).cuda()
    for stream in torch.cuda.Stream(), torch.cuda.default_stream():
        with torch.cuda.stream(stream):
            messages = torch.zeros_like(source)
            ccminer.hash_batch("sha3-256", messages)  # the first call waits for the kernel to be loaded
            torch.cuda._sleep(DELAY_CYCLES)
            messages.copy_(source)
            digests = ccminer.hash_batch("sha3-256", messages, device="cuda")
            assert not stream.query(), "the call waited for the stream"
            messages.zero_()
            assert_digests(digests.cpu().numpy(), MESSAGES)


@needs_gpu
def test_a_cupy_array_of_any_dtype_and_stride_stays_where_it_is() -> None:
    cupy = pytest.importorskip("cupy")
    source = cupy.asarray(MESSAGES)
    for array in source, source.view("u8"), source.T, source.view("i2")[::-3, 1:], source[1:], source[:0]:
        digests = ccminer.hash_batch("sha3-256", array)
        assert (type(digests), digests.shape) == (cupy.ndarray, (len(array), 32))
        assert_digests(digests.get(), array.get())


@needs_gpu
def test_cupy_keeps_the_order_of_its_stream() -> None:
    cupy = pytest.importorskip("cupy")
    source = cupy.asarray(MESSAGES)
    delay = cupy.RawKernel(DELAY_KERNEL, "delay")
    with cupy.cuda.Stream(non_blocking=True) as stream:
        messages = cupy.zeros_like(source)
        ccminer.hash_batch("sha3-256", messages)
        delay((1,), (1,), ())
        messages.data.copy_from_async(source.data, source.nbytes, stream)
        digests = ccminer.hash_batch("sha3-256", messages)
        assert not stream.done, "the call waited for the stream"
        messages.data.memset_async(0, messages.nbytes, stream)
        assert_digests(digests.get(), MESSAGES)


@needs_gpu
def test_another_library_is_waited_for_through_dlpack() -> None:
    torch = pytest.importorskip("torch")
    source = torch.from_numpy(MESSAGES).cuda()
    with torch.cuda.stream(torch.cuda.Stream()):
        messages = torch.zeros_like(source)

        class Foreign:
            __dlpack__, __dlpack_device__ = messages.__dlpack__, messages.__dlpack_device__

        torch.cuda._sleep(DELAY_CYCLES)
        messages.copy_(source)
        digests: Any = ccminer.hash_batch("sha3-256", Foreign())
    assert_digests(map(memoryview, digests), MESSAGES)


@needs_gpu
def test_an_array_on_the_gpu_is_not_read_as_host_memory() -> None:
    array = pytest.importorskip("cupy").zeros((2, 80), "u1")
    with pytest.raises(ValueError, match="is on cuda:0"):
        ccminer.hash_batch("sha3-256", array, device="cpu")
    with pytest.raises(TypeError, match="host memory"):
        ccminer.hash_headers("scrypt", array)


@needs_gpu
def test_managed_memory_is_read_by_the_gpu_or_by_the_cpu() -> None:
    cupy = pytest.importorskip("cupy")
    with cupy.cuda.using_allocator(cupy.cuda.malloc_managed):
        messages = cupy.asarray(MESSAGES)
        assert_digests(ccminer.hash_batch("sha3-256", messages).get(), MESSAGES)

    class Foreign:
        __dlpack__, __dlpack_device__ = messages.__dlpack__, messages.__dlpack_device__

    digests: Any = ccminer.hash_batch("sha3-256", Foreign(), device="cuda:0")
    assert_digests(map(memoryview, digests), MESSAGES)


def assert_same_trees(tree: ccminer.MerkleTree, judge: ccminer.MerkleTree) -> None:
    assert tree.root == judge.root
    for index in 0, 1, len(judge) // 3, len(judge) - 1:
        assert tree.proof(index) == judge.proof(index)


LEAVES = numpy.random.default_rng(2).integers(0, 256, (1 << 17, 32), dtype="u1")


@needs_gpu
@pytest.mark.parametrize("layout", ["binary", "openzeppelin"])
def test_a_tree_waits_for_pytorchs_stream_and_keeps_its_own_leaves(layout: str) -> None:
    torch = pytest.importorskip("torch")
    source = torch.from_numpy(LEAVES).cuda()
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        leaves = torch.zeros_like(source)
        ccminer.merkle_tree(leaves, layout)  # the next tree gets this one's memory, and allocates none
        torch.cuda._sleep(DELAY_CYCLES)
        leaves.copy_(source)
        tree = ccminer.merkle_tree(leaves, layout)
        leaves.zero_()
        torch.cuda.synchronize()
    ccminer.release()
    assert_same_trees(tree, ccminer.merkle_tree(LEAVES, layout, device="cpu"))


@needs_gpu
def test_a_tree_takes_a_cupy_array_of_any_dtype_and_stride() -> None:
    leaves = pytest.importorskip("cupy").asarray(LEAVES).view("u4")[::2]
    assert_same_trees(ccminer.merkle_tree(leaves, "binary"), ccminer.merkle_tree(LEAVES[::2], "binary"))
