#pragma once

// The test kernels, for CUDA and HIP and for any kind of kernel team.

#include "brickfield/kernel.hpp"
#include "team/kernels/launch.hpp"

namespace brickfield::test {

/// With plain loads, and by other threads than those that put the bytes.
__device__ inline void log_bytes(char* to, const char* from, long long bytes) {
  const int threads = blockDim.x * blockDim.y * blockDim.z;
  const int thread = (threadIdx.x * blockDim.y + threadIdx.y) * blockDim.z + threadIdx.z;
  for (long long i = thread; i < bytes; i += threads) to[i] = from[i];
}

template <By Who, class Team>
__device__ void run_round(const Team& team, const Launch& launch, int round) {
  char* const own = static_cast<char*>(team.data());
  const long long outbox = Map::outbox + round * Map::slot + launch.skew;
  char* const log = own + Map::log + round * Map::slot + launch.skew;
  if (launch.program == Program::gets) {
    team.template get<Who>(log, outbox, launch.bytes, (team.rank() + round) % team.size());
  } else if (launch.program == Program::ring) {
    const long long inbox = Map::inbox + launch.skew;
    team.template put_signal<Who>(inbox, own + outbox, launch.bytes, 0, 1, SignalOp::add,
                                  (team.rank() + 1) % team.size());
    team.template wait_until<Who>(0, Compare::greater, round);
    log_bytes(log, own + inbox, launch.bytes);
    team.template signal<Who>(8, 10 * (round + 1), SignalOp::set, (team.rank() + team.size() - 1) % team.size());
    team.template wait_until<Who>(8, Compare::equal, 10 * (round + 1));
  } else {
    const long long inbox = Map::inbox + round % 2 * Map::slot + launch.skew;
    for (int rank = 0; rank < team.size(); ++rank) {
      team.template put<Who>(inbox + team.rank() * launch.bytes, own + outbox, launch.bytes, rank);
    }
    team.template barrier<Who>();
    log_bytes(log, own + inbox, team.size() * launch.bytes);
  }
}

template <By Who, class Team>
__global__ void run_program(Team team, Launch launch) {
  for (int round = 0; round < Map::rounds; ++round) run_round<Who>(team, launch, round);
}

template <class Team>
__global__ void write_translations(Team from, Team to) {
  int* out = static_cast<int*>(from.data());
  *out++ = from.rank();
  *out++ = from.size();
  for (int rank = -1; rank <= from.size(); ++rank) *out++ = from.translate(rank, to);
}

template <class Team, class NativeStream>
void queue_on(const Team& team, const Launch& launch, NativeStream stream) {
  if (launch.by_block) {
    run_program<By::block><<<1, dim3(8, 4, 3), 0, stream>>>(team, launch);
  } else {
    run_program<By::thread><<<1, 1, 0, stream>>>(team, launch);
  }
}

}  // namespace brickfield::test
