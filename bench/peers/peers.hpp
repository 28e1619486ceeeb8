#pragma once

#include "harness/peer.hpp"

namespace bench {

// Each is a `PeerSource::load`, and is linked into the program of its scope.

Peer load_fftw(const Settings& settings, const Arena& arena);
Peer load_mkl(const Settings& settings, const Arena& arena);
Peer load_ducc0(const Settings& settings, const Arena& arena);

Peer load_fftw_mpi(const Settings& settings, const Arena& arena);
Peer load_mkl_cluster(const Settings& settings, const Arena& arena);

Peer load_cufft(const Settings& settings, const Arena& arena);
Peer load_cupy(const Settings& settings, const Arena& arena);

}  // namespace bench
