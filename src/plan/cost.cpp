// The constants are fitted to timings on Zen 5, Sapphire Rapids and an H100. Only their ratios matter.

#include "plan/cost.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "layout/box.hpp"
#include "plan/recipe.hpp"

namespace brickfield {
namespace {

double number(Index value) { return static_cast<double>(value); }

/// What memory traffic costs in runs of this length, where long runs cost 1.
double run_penalty(const Engine& engine, Index bytes) {
  if (engine.is_gpu) return std::max(0.96 + 20 / number(bytes), engine.method.cluster > 1 ? 1.08 : 1);
  return 1 + 128 / number(bytes);
}

/// What a tile of this size adds to the cost of memory traffic.
double size_penalty(const Engine& engine, Index bytes) {
  const double share = number(bytes) / number(engine.tile_bytes * engine.method.cluster);
  // The fewer blocks share a multiprocessor, the less of one's arithmetic hides behind another's traffic.
  if (engine.method.cluster > 1) return share <= 0.16 ? 1.08 : share <= 0.47 ? 1.11 : 1.75;
  if (engine.is_gpu) return share <= 0.16 ? 1 : share <= 0.31 ? 1.03 : share <= 0.47 ? 1.08 : 1.2;
  return 1 + 0.25 * std::max(0.0, std::log2(share / 0.3));
}

/// A CPU tile without rows shares its cache with the source of the next, which is fetched meanwhile.
Index crowding(const Engine& engine) { return engine.is_gpu ? 1 : 2; }

/// The instructions for one point, in the units of `Recipe::cost`, idle lanes included.
double cpu_work(const Engine& engine, const PassSketch& pass) {
  const Index lanes = engine.lanes(pass.type);
  const double rows = pass.row.work + (pass.is_real ? 15 : 0);
  const double columns =
      (pass.column.work + (pass.joins ? 8 : 0)) / lane_use(pass.has_rows ? pass.row.length : pass.beside, lanes);
  if (engine.method.interleaves) {
    const double calls = pass.has_rows ? 150.0 * number(lanes) / number(pass.row.length) : 0;
    return (rows + columns) * 1.1 + calls;
  }
  const double transposes = pass.has_rows || pass.turns ? 24 : 0;
  return columns + (rows + transposes) / lane_use(pass.column.length > 1 ? pass.column.length : pass.beside, lanes);
}

double cpu_time(const Engine& engine, const PassSketch& pass, Index tile_bytes, double penalty) {
  const Index bytes = pass.elements * size_of(pass.type);
  const bool is_far = pass.is_far || bytes > engine.shared_cache_bytes / 4;
  const double bytes_per_ns = bytes <= engine.tile_bytes / 2 && !pass.is_far ? 200 : is_far ? 20 : 60;
  const double traffic = 2 * number(bytes) / bytes_per_ns * penalty;
  const double arithmetic =
      number(pass.elements) * (cpu_work(engine, pass) + pass.woven_work) / number(engine.with({}).lanes(pass.type)) / 6;
  // Work that could keep several threads busy should come in enough tiles for them.
  const bool starves = bytes > Index{256} << 10 && tile_bytes > bytes / 8;
  const bool is_one_tile = tile_bytes > bytes / 2;
  return 30 + (traffic + arithmetic) * (!starves ? 1 : pass.is_far && is_one_tile ? 2 : 1.3);
}

/// Fitted to an H100: a launch, and the longer of the times for traffic and for work, which overlap imperfectly.
double gpu_time(const Engine& engine, const PassSketch& pass, Index tile_bytes, double penalty) {
  const Index bytes = pass.elements * size_of(pass.type);
  const double bytes_per_ns = (bytes <= engine.shared_cache_bytes / 4 ? 40.0 : 22.0) * engine.units;
  const double traffic = 2 * number(bytes) / bytes_per_ns * penalty;
  const Index block_bytes = ceil_div(tile_bytes, engine.method.cluster);
  const Index waves = ceil_div(ceil_div(bytes, block_bytes), engine.units);
  const double crossing = engine.method.cluster > 1 ? 15 : 0;
  const double steps =
      pass.row.work + pass.column.work + pass.woven_work + (pass.is_real ? 15 : 0) + (pass.joins ? 4 : 0) + crossing;
  const double work =
      number(waves * block_bytes) * steps * (0.9 + 0.3 * number(block_bytes) / number(engine.tile_bytes)) / 1000;
  return 2000 + std::pow(std::pow(traffic, 4) + std::pow(work, 4), 0.25);
}

}  // namespace

bool fits(const Engine& engine, Type type, Index points, bool is_lines) {
  if (engine.is_gpu) return points <= engine.tile_bytes * 15 / 16 / size_of(type) * engine.method.cluster;
  return points <= 4 * engine.tile_bytes / size_of(type) / (is_lines ? engine.with({}).lanes(type) : 1);
}

Index run_length(const Engine& engine, Type type, Index points) {
  const Index least = engine.with({}).lanes(type);
  const auto penalty = [&](Index run) {
    return run_penalty(engine, run * size_of(type)) *
           size_penalty(engine, points * run * size_of(type) * crowding(engine));
  };
  Index best = least;
  for (Index run = 2 * least;
       run * size_of(type) <= (points < 64 ? 4096 : 1024) && fits(engine, type, points * run, false); run *= 2) {
    if (penalty(run) < penalty(best)) best = run;
  }
  return best;
}

double pass_time(const Engine& engine, const PassSketch& pass) {
  const bool in_lanes = pass.column.length == 1 && !engine.method.interleaves;
  if (!fits(engine, pass.type, pass.points, in_lanes || !pass.has_rows)) return std::numeric_limits<double>::infinity();
  const Index lines = in_lanes ? engine.lanes(pass.type) : 1;
  const Index run = pass.has_rows ? lines : run_length(engine, pass.type, pass.points);
  const Index tile_bytes = std::min(pass.points * run, std::max(pass.points, pass.elements)) * size_of(pass.type);
  const double penalty = size_penalty(engine, tile_bytes * (pass.has_rows ? 1 : crowding(engine))) *
                         (pass.has_rows ? 1 : run_penalty(engine, run * size_of(pass.type)));
  const double straddling = pass.is_aligned ? 1 : 1 + 32 / number(run * size_of(pass.type));
  return engine.is_gpu ? gpu_time(engine, pass, tile_bytes, penalty * straddling)
                       : cpu_time(engine, pass, tile_bytes, penalty);
}

}  // namespace brickfield
