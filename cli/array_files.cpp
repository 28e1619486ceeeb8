#include "array_files.hpp"

#include <cstddef>
#include <functional>
#include <vector>

#include "io/replacement.hpp"
#include "io/share.hpp"
#include "io/writer.hpp"
#include "signals.hpp"

namespace brickfield::cli {
namespace {

void read_brick(const io::Reader& reader, Array& array, std::size_t index) {
  const Brick& brick = array.field().bricks()[index];
  if (!brick.device.is_gpu()) {
    reader.read(brick, array.type(), array.data(index));
  } else if (brick.size() > 0) {
    std::vector<std::byte> staged(array.bytes(index));
    reader.read(brick, array.type(), staged.data());
    array.write(index, staged.data());
  }
}

void write_brick(const io::Writer& writer, const Array& array, std::size_t index) {
  const Brick& brick = array.field().bricks()[index];
  if (!brick.device.is_gpu()) {
    writer.write(brick, array.data(index));
  } else if (brick.size() > 0) {
    std::vector<std::byte> staged(array.bytes(index));
    array.read(index, staged.data());
    writer.write(brick, staged.data());
  }
}

/// Rank 0 makes a temporary file, every rank writes its part, and only if all succeed does the file become `path`.
void write_together(const Indices& shape, Type type, const std::string& path, const Team& team,
                    const std::function<void(const io::Writer&)>& write_part) {
  std::unique_ptr<io::Replacement> replacement;
  team.agree([&] {
    if (team.rank() == 0) replacement = std::make_unique<io::Replacement>(path);
  });
  const std::string temporary = team.all_gather_bytes(replacement ? replacement->temporary().string() : "").front();
  const RemoveOnSignal cleanup{temporary};
  team.agree([&] {
    const io::Writer writer{io::File::open_to_write(temporary, path), shape, type};
    if (team.rank() == 0) writer.write_header();
    write_part(writer);
    writer.finish();
  });
  team.agree([&] {
    if (replacement) replacement->commit();
  });
}

}  // namespace

std::unique_ptr<io::Reader> open_input(const std::string& path, const Team& team) {
  std::unique_ptr<io::Reader> reader;
  team.agree([&] { reader = std::make_unique<io::Reader>(path); });
  return reader;
}

void check_output(const std::string& path, const Team& team) {
  team.agree([&] {
    if (team.rank() != 0) return;
    const io::Replacement trial{path};
  });
}

Field field_for_file(const Indices& shape, io::Order order, Device device, const Team& team) {
  Brick brick = io::share_of(shape, order, team.rank(), team.size());
  brick.device = device;
  return Field{shape, {brick}, team};
}

Array load(const io::Reader& reader, const Field& field, Type type) {
  Array array{field, type};
  field.team().agree([&] {
    for (std::size_t index = 0; index < field.bricks().size(); ++index) read_brick(reader, array, index);
  });
  return array;
}

void save(const Array& array, const std::string& path) {
  const Field& field = array.field();
  write_together(field.shape(), array.type(), path, field.team(), [&](const io::Writer& writer) {
    for (std::size_t index = 0; index < field.bricks().size(); ++index) write_brick(writer, array, index);
  });
}

void save_empty(const Indices& shape, Type type, const std::string& path, const Team& team) {
  write_together(shape, type, path, team, [](const io::Writer&) {});
}

}  // namespace brickfield::cli
