#include "peers/mkl_library.hpp"

#include <fmt/format.h>

#include <cstdlib>

namespace bench {
namespace {

/// Makes MKL share the OpenMP runtime that this program has loaded. Its own would spin against the others' work.
const std::string& with_gnu_threads(const std::string& path) {
  setenv("MKL_THREADING_LAYER", "GNU", 1);
  return path;
}

}  // namespace

MklLibrary::MklLibrary(const std::string& path) : SharedLibrary(with_gnu_threads(path)) {
  require<void(int)>("MKL_Set_Dynamic")(0);
}

std::string MklLibrary::version() const {
  struct Version {
    int major, minor, update, patch;
    const char *status, *build, *processor, *platform;
  } facts{};
  // A library that holds MKL statically may export only the inner name.
  auto* describe = find<void(Version*)>("MKL_Get_Version");
  (describe != nullptr ? describe : require<void(Version*)>("mkl_serv_get_version"))(&facts);
  return fmt::format("{}.{}, code path: {}", facts.major, facts.update, facts.processor);
}

void MklLibrary::check(long status) const {
  if (status == 0) return;
  throw std::runtime_error(fmt::format("{} (status {})", require<char*(long)>("DftiErrorMessage")(status), status));
}

void MklLibrary::change_threads(int threads) {
  require<int(int)>("MKL_Set_Num_Threads_Local")(threads);
  const int granted = require<int()>("MKL_Get_Max_Threads")();
  if (granted != threads) throw std::runtime_error(fmt::format("MKL takes {} threads, not {}", granted, threads));
  threads_ = threads;
}

}  // namespace bench
