#include "mpi/exchange.hpp"

#include <algorithm>
#include <array>

namespace bench {
namespace {

/// The lower bounds, then the upper ones.
using Bounds = std::array<Index, 6>;

std::vector<Bounds> gather_bounds(const bf::Brick& brick) {
  int ranks = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const Bounds own{brick.lower[0], brick.lower[1], brick.lower[2], brick.upper[0], brick.upper[1], brick.upper[2]};
  std::vector<Bounds> all(ranks);
  MPI_Allgather(own.data(), own.size(), MPI_INT64_T, all.data(), own.size(), MPI_INT64_T, MPI_COMM_WORLD);
  return all;
}

MPI_Datatype type_of_box(const Indices& extents, const Indices& strides, Index element) {
  MPI_Datatype plane = MPI_DATATYPE_NULL;
  MPI_Datatype box = MPI_DATATYPE_NULL;
  MPI_Type_create_hvector(extents[1], extents[2] * element, strides[1] * element, MPI_BYTE, &plane);
  MPI_Type_create_hvector(extents[0], 1, strides[0] * element, plane, &box);
  MPI_Type_free(&plane);
  MPI_Type_commit(&box);
  return box;
}

}  // namespace

template <class Prepare>
void Exchange::add_messages(const Part& own, const bf::Brick& other, Prepare prepare) {
  const Index element = bf::size_of(own.grid.type);
  const std::vector<Bounds> all = gather_bounds(other);
  for (int rank = 0; rank < std::ssize(all); ++rank) {
    Indices lower(3);
    Indices extents(3);
    for (int axis = 0; axis < 3; ++axis) {
      lower[axis] = std::max(own.brick.lower[axis], all[rank][axis]);
      extents[axis] = std::max<Index>(0, std::min(own.brick.upper[axis], all[rank][3 + axis]) - lower[axis]);
    }
    if (product(extents) == 0) continue;
    types_.push_back(type_of_box(extents, own.brick.strides, element));
    char* start = static_cast<char*>(own.data) + own.brick.position(lower) * element;
    prepare(start, 1, types_.back(), rank, 0, MPI_COMM_WORLD, &messages_.emplace_back());
  }
}

Exchange::Exchange(const Part& from, const Part& to) {
  add_messages(to, from.brick, MPI_Recv_init);
  add_messages(from, to.brick, MPI_Send_init);
}

Exchange::~Exchange() {
  for (MPI_Request& message : messages_) MPI_Request_free(&message);
  for (MPI_Datatype& type : types_) MPI_Type_free(&type);
}

void Exchange::run() {
  if (messages_.empty()) return;
  MPI_Startall(messages_.size(), messages_.data());
  MPI_Waitall(messages_.size(), messages_.data(), MPI_STATUSES_IGNORE);
}

}  // namespace bench
