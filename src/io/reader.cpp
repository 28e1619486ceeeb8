#include "io/reader.hpp"

#include <fmt/core.h>

#include <vector>

#include "brickfield/error.hpp"
#include "io/mrc.hpp"
#include "io/npy.hpp"
#include "io/runs.hpp"

namespace brickfield::io {
namespace {

/// One read fetches at most this much, so that it is still in cache when it is converted.
constexpr Index chunk_bytes = Index{1} << 19;

/// Runs that are no further apart than this are fetched together: skipping less than a page saves nothing.
constexpr Index gap_bytes = 4096;

Header recognise(const File& file) {
  if (const std::optional<Header> header = read_npy_header(file)) return *header;
  if (const std::optional<Header> header = read_mrc_header(file)) return *header;
  const std::string start = file.read_at_most(0, 4);
  std::string_view reason = "is neither a .npy file nor an MRC/CCP4 map";
  if (start.empty()) reason = "is empty";
  if (start.starts_with("\x1f\x8b")) reason = "is compressed with gzip. Unpack it first";
  if (start == "PK\x03\x04") reason = "is a zip or .npz archive. Unpack it and name one .npy file";
  throw Error(fmt::format("{}: {}.", file.name(), reason));
}

}  // namespace

Reader::Reader(const std::string& path) : file_(File::open_to_read(path)), header_(recognise(file_)) {
  if (header_.shape.size() > max_axes) {
    throw Error(fmt::format("{}: has {} axes; at most {} are supported.", path, header_.shape.size(), max_axes));
  }
  const std::optional<Index> end = header_.end();
  if (!end) throw Error(fmt::format("{}: claims the impossibly large shape {}.", path, to_tuple(header_.shape)));
  if (*end > file_.size()) {
    throw Error(fmt::format("{}: is cut off: shape {} needs {} bytes, but the file has {}.", path,
                            to_tuple(header_.shape), *end, file_.size()));
  }
}

void Reader::read(const Brick& brick, Type type, void* buffer) const {
  const Index stored = header_.element.bytes();
  std::vector<std::byte> chunk(chunk_bytes);
  std::vector<Run> batch;
  const auto end_of = [](const Run& run) { return run.in_file + run.length; };

  const auto fetch_batch = [&] {
    const Index first = batch.front().in_file;
    file_.read_at(header_.data_offset + (first * stored),
                  std::span{chunk}.first((end_of(batch.back()) - first) * stored));
    for (const Run& run : batch) {
      header_.element.decode(&chunk[(run.in_file - first) * stored], run.length, type,
                             static_cast<std::byte*>(buffer) + (run.in_buffer * size_of(type)));
    }
    batch.clear();
  };
  const auto joins_batch = [&](const Run& run) {
    return (run.in_file - end_of(batch.back())) * stored <= gap_bytes &&
           (end_of(run) - batch.front().in_file) * stored <= chunk_bytes;
  };

  for_each_run(header_.shape, header_.order, brick, chunk_bytes / stored, [&](const Run& run) {
    if (!batch.empty() && !joins_batch(run)) fetch_batch();
    batch.push_back(run);
  });
  if (!batch.empty()) fetch_batch();
}

}  // namespace brickfield::io
