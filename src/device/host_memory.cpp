#include "device/host_memory.hpp"

#include <fmt/format.h>
#include <sys/mman.h>

#include <cerrno>
#include <system_error>

#include "brickfield/error.hpp"
#include "layout/box.hpp"

namespace brickfield {

constexpr Index huge_page = Index{2} << 20;

std::shared_ptr<void> map_pages(int descriptor, Index bytes) {
  const int sharing = descriptor < 0 ? MAP_PRIVATE | MAP_ANONYMOUS : MAP_SHARED;
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, sharing, descriptor, 0);
  if (memory == MAP_FAILED) {
    throw Error(fmt::format("cannot allocate {} bytes on the host: {}", bytes, std::generic_category().message(errno)));
  }
  if (bytes >= huge_page) madvise(memory, bytes, MADV_HUGEPAGE);
  return {memory, [bytes](void* pages) { munmap(pages, bytes); }};
}

std::shared_ptr<void> allocate_pages(Index bytes) {
  if (bytes < huge_page / 8) return map_pages(-1, bytes);
  // Tiles on a huge page spread evenly over the cache's sets. Only the aligned part is ever touched.
  const std::shared_ptr<void> pages = map_pages(-1, round_up(bytes, huge_page) + huge_page);
  void* start = pages.get();
  std::size_t room = bytes + huge_page;
  return {pages, std::align(huge_page, bytes, start, room)};
}

}  // namespace brickfield
