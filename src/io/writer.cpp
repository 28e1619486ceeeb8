#include "io/writer.hpp"

#include <utility>

#include "io/npy.hpp"
#include "io/runs.hpp"

namespace brickfield::io {
namespace {

/// A write to a file cannot be interrupted, so this bounds the wait for a signal's handler.
constexpr Index chunk_bytes = Index{1} << 26;

}  // namespace

Writer::Writer(File file, Indices shape, Type type)
    : file_(std::move(file)), shape_(std::move(shape)), type_(type), preamble_(npy_preamble(shape_, type)) {}

void Writer::write_header() const { file_.write_at(0, std::as_bytes(std::span{preamble_})); }

void Writer::write(const Brick& brick, const void* buffer) const {
  const Index bytes = size_of(type_);
  for_each_run(shape_, Order::c, brick, chunk_bytes / bytes, [&](const Run& run) {
    const std::byte* from = static_cast<const std::byte*>(buffer) + (run.in_buffer * bytes);
    file_.write_at(std::ssize(preamble_) + (run.in_file * bytes), {from, from + (run.length * bytes)});
  });
}

}  // namespace brickfield::io
