// How the blocks of a cluster hand one another parts of a tile. Each counts the bytes that arrive in its shared memory,
// and goes on when it has all of its own. Clusters are NVIDIA's, from compute capability 9.0 on; other GPUs compile
// none of this.

BF_INLINE unsigned cluster_rank() { return blockIdx.x % shape.cluster; }

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900

BF_INLINE unsigned shared_address(const void* pointer) {
  return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

BF_INLINE unsigned in_block(unsigned rank, const void* own) {
  unsigned address = 0;
  asm("mapa.shared::cluster.u32 %0, %1, %2;" : "=r"(address) : "r"(shared_address(own)), "r"(rank));
  return address;
}

/// Says that this block is ready for so many bytes.
BF_INLINE void expect_parts(void* counter, unsigned bytes) {
  if (threadIdx.x == 0) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], 1;" ::"r"(shared_address(counter)));
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(shared_address(counter)), "r"(bytes));
    asm volatile("fence.mbarrier_init.release.cluster;");
  }
  asm volatile("barrier.cluster.arrive.relaxed;");
}

/// Waits until all blocks have said so.
BF_INLINE void await_blocks() { asm volatile("barrier.cluster.wait;"); }

/// Stores to the place in a block's shared memory that `own` has in this block's.
template <class Value>
BF_INLINE void send_part(unsigned rank, void* own, void* counter, Value x) {
  if constexpr (sizeof x == 8) {
    asm volatile("st.async.weak.shared::cluster.mbarrier::complete_tx::bytes.v2.f32 [%0], {%1, %2}, [%3];" ::"r"(
                     in_block(rank, own)),
                 "f"(x.re), "f"(x.im), "r"(in_block(rank, counter)));
  } else {
    asm volatile("st.async.weak.shared::cluster.mbarrier::complete_tx::bytes.v2.f64 [%0], {%1, %2}, [%3];" ::"r"(
                     in_block(rank, own)),
                 "d"(x.re), "d"(x.im), "r"(in_block(rank, counter)));
  }
}

BF_INLINE void await_parts(void* counter) {
  for (unsigned done = 0; done == 0;) {
    asm volatile("{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], 0; selp.u32 %0, 1, 0, p; }"
                 : "=r"(done)
                 : "r"(shared_address(counter))
                 : "memory");
  }
}

#else

static_assert(shape.cluster == 1, "This GPU has no clusters.");
__device__ void expect_parts(void* counter, unsigned bytes);
__device__ void await_blocks();
__device__ void send_part(unsigned rank, void* own, void* counter, Number x);
__device__ void await_parts(void* counter);

#endif
