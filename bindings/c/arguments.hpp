// Checks of the pointers, lists and growing structs that C functions take.
#pragma once

#include <fmt/format.h>

#include <cstring>
#include <span>
#include <vector>

#include "brickfield/team.hpp"
#include "status.hpp"

namespace brickfield::c {

[[noreturn, gnu::cold, gnu::noinline]] inline void refuse_null(const char* name) {
  throw BadArgument(fmt::format("{} is null.", name));
}

template <class T>
T* required(T* pointer, const char* name) {
  if (pointer == nullptr) refuse_null(name);
  return pointer;
}

/// A list that may be null only if it is empty.
template <class T>
std::span<const T> span_of(int count, const T* values, const char* name) {
  if (count < 0) throw BadArgument(fmt::format("the length of {} is {}.", name, count));
  return {count == 0 ? values : required(values, name), static_cast<std::size_t>(count)};
}

template <class T>
std::vector<T> list_of(int count, const T* values, const char* name) {
  const std::span<const T> list = span_of(count, values, name);
  return {list.begin(), list.end()};
}

/// A list for which null stands for the default, as an empty one does in C++.
template <class T>
std::vector<T> optional_list(int count, const T* values, const char* name) {
  return list_of(values == nullptr ? 0 : count, values, name);
}

template <class T>
const T& entry_of(const std::vector<T>& list, int number, const char* noun) {
  if (number >= 0 && number < std::ssize(list)) return list[number];
  throw BadArgument(fmt::format("there is no {} {}; this process has {}.", noun, number, list.size()));
}

template <class Struct>
bool is_size_of(std::size_t size) {
  return size > 0 && size <= sizeof(Struct) && size % alignof(Struct) == 0;
}

/// Sets the members that the caller's version of a struct has.
template <class Struct>
bf_status initialise(const char* call, Struct* target, std::size_t size, Struct defaults) {
  return guarded(call, [&] {
    if (!is_size_of<Struct>(size)) {
      throw BadArgument(
          fmt::format("size is {}, but this library's struct has {} bytes. Pass sizeof the struct, and "
                      "use a library as new as the header.",
                      size, sizeof(Struct)));
    }
    defaults.size = size;
    std::memcpy(required(target, "the struct"), &defaults, size);
  });
}

/// The caller's struct, with the defaults for the members that it lacks. Null lacks all.
template <class Struct>
Struct with_defaults(const Struct* given, Struct defaults, const char* type) {
  if (given == nullptr) return defaults;
  if (!is_size_of<Struct>(given->size))
    throw BadArgument(fmt::format("the {0} has the size {1}. Start it with {0}_init.", type, given->size));
  std::memcpy(&defaults, given, given->size);
  return defaults;
}

/// Reads the arguments of a collective call, so that all ranks fail if one does.
template <class Work>
void read_together(const char* call, const Team& team, const Work& work) {
  team.agree([&] {
    try {
      work();
    } catch (const BadArgument& error) {
      const std::string rank = team.size() > 1 ? fmt::format("on rank {}, ", team.rank()) : "";
      throw Error(fmt::format("{}: {}{}", call, rank, error.what()));
    }
  });
}

}  // namespace brickfield::c
