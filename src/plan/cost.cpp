#include "plan/cost.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "layout/box.hpp"

namespace brickfield {
namespace {

double number(Index value) { return static_cast<double>(value); }

/// What memory traffic costs in runs of this length, where long runs cost 1.
double run_penalty(const Engine& engine, Index bytes) {
  if (engine.is_gpu) return bytes > 256 ? 1 : 0.96 + 20 / number(bytes);
  return 1 + knob("RUNPEN", 128) / number(bytes);
}

/// What a tile of this size adds to the cost of memory traffic.
double size_penalty(const Engine& engine, Index bytes) {
  const double share = number(bytes) / number(engine.tile_bytes);
  // The fewer blocks share a multiprocessor, the less of one's arithmetic hides behind another's traffic.
  if (engine.is_gpu) return share <= 0.16 ? 1 : share <= 0.31 ? 1.03 : share <= 0.47 ? 1.08 : 1.2;
  return 1 + knob("SIZEPEN", 0.25) * std::max(0.0, std::log2(share / knob("SHARE", 0.3)));
}

double cpu_time(const Engine& engine, const PassSketch& pass, Index tile_bytes, double penalty) {
  const Index bytes = pass.elements * size_of(pass.type);
  const double bytes_per_ns = bytes <= engine.tile_bytes / 2 ? 200 : bytes <= engine.shared_cache_bytes / 4 ? 60 : 20;
  const double traffic = 2 * number(bytes) / bytes_per_ns * penalty;
  const double arithmetic = number(pass.elements) * pass.work / number(engine.lanes(pass.type)) / 6;
  // Work that could keep several threads busy should come in enough tiles for them.
  const bool starves = bytes > Index{256} << 10 && tile_bytes > bytes / 8;
  return 30 + (traffic + arithmetic) * (starves ? 1.3 : 1);
}

double gpu_time(const Engine& engine, const PassSketch& pass, Index tile_bytes, double penalty) {
  const Index bytes = pass.elements * size_of(pass.type);
  const double bytes_per_ns = (bytes <= engine.shared_cache_bytes / 4 ? 40.0 : 22.0) * engine.units;
  const double traffic = 2 * number(bytes) / bytes_per_ns * penalty;
  const Index waves = ceil_div(ceil_div(bytes, tile_bytes), engine.units);
  const double share = number(tile_bytes) / number(engine.tile_bytes);
  const double work = number(waves * tile_bytes) * pass.work * (0.9 + 0.3 * share) / 1000;
  return 2000 + std::pow(std::pow(traffic, 4) + std::pow(work, 4), 0.25);
}

}  // namespace

bool fits(const Engine& engine, Type type, Index points, bool is_lines) {
  if (engine.is_gpu) return points <= engine.tile_bytes * 15 / 16 / size_of(type);
  return points <= 4 * engine.tile_bytes / size_of(type) / (is_lines ? engine.lanes(type) : 1);
}

Index run_length(const Engine& engine, Type type, Index points) {
  const Index least = engine.lanes(type);
  const auto penalty = [&](Index run) {
    return run_penalty(engine, run * size_of(type)) * size_penalty(engine, points * run * size_of(type));
  };
  Index best = least;
  for (Index run = 2 * least; run * size_of(type) <= 4096 && fits(engine, type, points * run, false); run *= 2) {
    if (penalty(run) < penalty(best)) best = run;
  }
  if (knob("RUN", 0) != 0) return static_cast<Index>(knob("RUN", 0)) / size_of(type);
  return best;
}

double pass_time(const Engine& engine, const PassSketch& pass) {
  const Index lines = pass.is_lines ? engine.lanes(pass.type) : 1;
  const Index run = pass.has_rows ? lines : run_length(engine, pass.type, pass.points);
  const Index tile_bytes = std::min(pass.points * run, std::max(pass.points, pass.elements)) * size_of(pass.type);
  const double penalty =
      size_penalty(engine, tile_bytes) * (pass.has_rows ? 1 : run_penalty(engine, run * size_of(pass.type)));
  return engine.is_gpu ? gpu_time(engine, pass, tile_bytes, penalty) : cpu_time(engine, pass, tile_bytes, penalty);
}

}  // namespace brickfield
