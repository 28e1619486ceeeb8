#pragma once

#include <initializer_list>
#include <span>
#include <type_traits>
#include <vector>

#include "brickfield/array.hpp"

namespace brickfield {

/// The buffers of one side of a call. It refers to the lists that it was made from, so use it only as an argument.
///
///     plan.forward(x, y);                                    // one brick, or an Array
///     plan.forward({x0, x1}, {y0, y1});                      // one buffer for each local brick, in their order
///     plan.forward({re0, im0, re1, im1}, {y0, y1});          // two for each brick of a planar field
///     plan.forward({{u0, u1}, {v0, v1}}, {u_hat, v_hat});    // several arrays: a list or an Array for each
///
/// A vector may stand for any braced list. The pointers of several arrays may also be given as one list, array by
/// array.
template <class Pointer>
class BasicBuffers {
  template <class List>
  static constexpr bool is_list =
      std::is_same_v<List, std::vector<void*>> || std::is_same_v<List, std::vector<Pointer>>;

 public:
  BasicBuffers() = default;
  BasicBuffers(Pointer buffer) : single_(buffer), size_(1) {}
  BasicBuffers(std::initializer_list<Pointer> buffers) : list_(std::data(buffers)), size_(buffers.size()) {}
  template <class List, class = std::enable_if_t<is_list<List>>>
  BasicBuffers(const List& buffers) : list_(buffers.data()), size_(buffers.size()) {}
  BasicBuffers(const Array& array) : list_(array.buffers().data()), size_(array.buffers().size()), array_(&array) {}

  BasicBuffers(std::initializer_list<BasicBuffers> arrays) : BasicBuffers(std::span(arrays)) {}
  template <class Group, class = std::enable_if_t<is_list<Group> || std::is_same_v<Group, Array>>>
  BasicBuffers(const std::vector<Group>& arrays) : BasicBuffers(std::span(arrays)) {}

  /// A single list, and several arrays, for callers that keep them in no vector. No array may be null.
  explicit BasicBuffers(std::span<void* const> buffers) : list_(buffers.data()), size_(buffers.size()) {}
  explicit BasicBuffers(std::span<const Array* const> arrays)
      : groups_(arrays.data()), group_count_(arrays.size()), group_at_([](const void* groups, std::size_t i) {
          return BasicBuffers(*static_cast<const Array* const*>(groups)[i]);
        }) {}

  /// The number of lists that it was made from, one for each array; 0 if it is a single list.
  std::size_t groups() const { return group_count_; }
  BasicBuffers group(std::size_t i) const { return group_at_(groups_, i); }

  /// The pointers of a single list.
  std::span<const Pointer> list() const { return {list_ != nullptr ? list_ : &single_, size_}; }

  /// The array that a single list came from, if any.
  const Array* array() const { return array_; }

 private:
  template <class Group>
  explicit BasicBuffers(std::span<const Group> arrays)
      : groups_(arrays.data()), group_count_(arrays.size()), group_at_([](const void* groups, std::size_t i) {
          return BasicBuffers(static_cast<const Group*>(groups)[i]);
        }) {}

  Pointer single_ = nullptr;
  const Pointer* list_ = nullptr;
  std::size_t size_ = 0;
  const Array* array_ = nullptr;
  const void* groups_ = nullptr;
  std::size_t group_count_ = 0;
  BasicBuffers (*group_at_)(const void*, std::size_t) = nullptr;
};

using Inputs = BasicBuffers<const void*>;
using Outputs = BasicBuffers<void*>;

}  // namespace brickfield
