#pragma once

#include <cuda_runtime_api.h>

#include <cstring>
#include <memory>
#include <vector>

#include "brickfield/error.hpp"
#include "support/trial.hpp"

namespace brickfield::test {

inline void cuda(cudaError_t result) {
  if (result != cudaSuccess) throw Error(cudaGetErrorString(result));
}

/// Puts a trial's buffers in memory from the CUDA runtime. Its copies go through pinned memory, so they only queue
/// work.
class CudaMemory {
 public:
  /// The GPU's memory starts as zeros.
  explicit CudaMemory(Trial& trial) {
    for (Buffer& buffer : trial.buffers()) {
      void* on_gpu = nullptr;
      void* on_host = nullptr;
      cuda(cudaMalloc(&on_gpu, buffer.image_bytes()));
      cuda(cudaMallocHost(&on_host, buffer.image_bytes()));
      cuda(cudaMemset(on_gpu, 0, buffer.image_bytes()));
      images_.push_back({{on_gpu, cudaFree}, {on_host, cudaFreeHost}, static_cast<std::size_t>(buffer.image_bytes())});
      buffer.relocate(on_gpu);
    }
    cuda(cudaDeviceSynchronize());
  }

  /// From any trial of the same description.
  void queue_upload(Trial& trial, cudaStream_t stream) {
    for (std::size_t k = 0; k < images_.size(); ++k) {
      const auto& [on_gpu, on_host, bytes] = images_[k];
      std::memcpy(on_host.get(), trial.buffers()[k].image(), bytes);
      cuda(cudaMemcpyAsync(on_gpu.get(), on_host.get(), bytes, cudaMemcpyHostToDevice, stream));
    }
  }

  /// After the work on `stream`, and on no other.
  void download(Trial& trial, cudaStream_t stream) {
    for (std::size_t k = 0; k < images_.size(); ++k) {
      const auto& [on_gpu, on_host, bytes] = images_[k];
      cuda(cudaMemcpyAsync(on_host.get(), on_gpu.get(), bytes, cudaMemcpyDeviceToHost, stream));
      cuda(cudaStreamSynchronize(stream));
      std::memcpy(trial.buffers()[k].image(), on_host.get(), bytes);
    }
  }

 private:
  struct Image {
    std::shared_ptr<void> on_gpu;
    std::shared_ptr<void> on_host;
    std::size_t bytes;
  };

  std::vector<Image> images_;
};

}  // namespace brickfield::test
