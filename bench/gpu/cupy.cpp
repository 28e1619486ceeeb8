#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <sstream>

#include "gpu/child.hpp"
#include "peers/peers.hpp"

namespace bench {
namespace {

bool has_kinds(const Case& job) {
  const auto is_known = [](bf::Kind kind) {
    return kind == bf::Kind::dct2 || kind == bf::Kind::dct3 || kind == bf::Kind::dst2 || kind == bf::Kind::dst3;
  };
  return job.is_real() && std::all_of(job.kinds.begin(), job.kinds.end(), is_known);
}

Contender plan(const std::shared_ptr<const Child>& cupy, const Request& request, std::uint64_t seed) {
  const Case& job = request.job;
  std::vector<std::string> kinds(job.kinds.size());
  for (std::size_t i = 0; i < kinds.size(); ++i) kinds[i] = bf::name_of(job.directed_kind(i));
  std::istringstream answer(
      cupy->ask(fmt::format("plan {} {} {} {} {}", fmt::join(job.shape, ","), bf::name_of(job.type),
                            fmt::join(job.axes, ","), fmt::join(kinds, ","), seed)));
  Fingerprint fingerprint;
  if (!(answer >> fingerprint.energy >> fingerprint.first >> fingerprint.second)) {
    throw std::runtime_error("its result is not finite");
  }
  const auto seconds = [cupy](Index repeats) { return std::stod(cupy->ask(fmt::format("time {}", repeats))); };
  return {.bricks = request.bricks,
          .buffers = request.buffers,
          .run = [seconds] { seconds(1); },
          .remote = Remote{fingerprint, seconds}};
}

}  // namespace

Peer load_cupy(const Settings& settings, const Arena& /*arena*/) {
  const auto cupy = std::make_shared<const Child>(std::vector{settings.python, settings.cupy});
  return {cupy->ask("version"),
          [cupy, seed = settings.seed](const Request& request) { return plan(cupy, request, seed); }, has_kinds};
}

}  // namespace bench
