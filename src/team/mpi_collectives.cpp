// Collective operations on host memory through MPI, with sizes of 64 bits.

#include <algorithm>
#include <array>
#include <cstring>

#include "team/mpi.hpp"

namespace brickfield::mpi {
namespace {

MPI_Op op_of(Reduction op) {
  const std::array ops{MPI_SUM, MPI_PROD, MPI_MIN, MPI_MAX, MPI_BAND, MPI_BOR, MPI_BXOR};
  return ops[static_cast<std::size_t>(op)];
}

MPI_Datatype type_of(Scalar type, Reduction op) {
  // Unsigned sums and products wrap round, and have the same bits.
  const bool wraps = op != Reduction::min && op != Reduction::max;
  const std::array types{wraps ? MPI_UINT32_T : MPI_INT32_T,
                         wraps ? MPI_UINT64_T : MPI_INT64_T,
                         MPI_UINT32_T,
                         MPI_UINT64_T,
                         MPI_FLOAT,
                         MPI_DOUBLE,
                         MPI_C_FLOAT_COMPLEX,
                         MPI_C_DOUBLE_COMPLEX};
  return types[static_cast<std::size_t>(type)];
}

/// The same part of each block.
void exchange_part(MPI_Comm communicator, const Collective& call, Index first, int bytes) {
  MPI_Datatype part = MPI_DATATYPE_NULL;
  MPI_Datatype spaced = MPI_DATATYPE_NULL;
  check(MPI_Type_contiguous(bytes, MPI_BYTE, &part), "MPI_Type_contiguous");
  check(MPI_Type_create_resized(part, 0, call.bytes, &spaced), "MPI_Type_create_resized");
  check(MPI_Type_commit(&spaced), "MPI_Type_commit");
  const auto exchange = call.what == Collective::What::all_gather ? MPI_Allgather : MPI_Alltoall;
  const int status = exchange(call.from + first, 1, spaced, call.to + first, 1, spaced, communicator);
  MPI_Type_free(&spaced);
  MPI_Type_free(&part);
  check(status, "MPI_Allgather or MPI_Alltoall");
}

}  // namespace

void run_collective(MPI_Comm communicator, const Collective& call) {
  int rank = 0;
  MPI_Comm_rank(communicator, &rank);
  for (Index first = 0; first < call.bytes; first += longest_message) {
    const auto bytes = static_cast<int>(std::min(longest_message, call.bytes - first));
    if (call.what == Collective::What::broadcast) {
      if (rank == call.root) std::memmove(call.to + first, call.from + first, bytes);
      check(MPI_Bcast(call.to + first, bytes, MPI_BYTE, call.root, communicator), "MPI_Bcast");
    } else if (call.what == Collective::What::all_reduce) {
      check(MPI_Allreduce(call.from == call.to ? MPI_IN_PLACE : call.from + first, call.to + first,
                          static_cast<int>(bytes / size_of(call.type)), type_of(call.type, call.op), op_of(call.op),
                          communicator),
            "MPI_Allreduce");
    } else {
      exchange_part(communicator, call, first, bytes);
    }
  }
}

}  // namespace brickfield::mpi
