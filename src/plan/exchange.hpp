#pragma once

#include <map>
#include <optional>
#include <vector>

#include "layout/box_index.hpp"
#include "plan/lowering.hpp"

namespace brickfield {

/// What one share of a stage passes to one share of the next.
struct Parcel {
  enum class Link {
    in_source,  ///< The receiver reads it from the caller's source, which it holds itself.
    in_target,  ///< The sender writes it to the caller's target, which it holds itself.
    direct,     ///< The sender writes it to `place`, and the receiver reads it there.
    message,    ///< The sender packs it, and it arrives at `place`.
  };
  int from;
  int to;
  Link link;
  Piece place;
};

/// Where the parcels of a route's exchanges lie. Exchange `e` follows stage `e`. Any rank can work out where a rank of
/// its node expects a parcel, so that nothing has to be negotiated.
class Exchanges {
 public:
  /// In place, nothing writes the caller's target until all of its source has been read.
  Exchanges(const Journey& journey, const Machine& machine);

  /// What one rank receives in one exchange.
  struct Inbox {
    /// By receiving share, then by sending share.
    std::vector<Parcel> parcels;
    /// The receiving shares that are stored as one box, with the parcels in their places.
    std::map<int, Piece> boxes;
    std::map<Buffer, Index> bytes;
  };
  const Inbox& inbox(int exchange, int rank);

  /// The parcels that a share of this rank sends, by receiving share. A message's place is still to be chosen.
  std::vector<Parcel> outgoing(int exchange, int share);

  /// Whether a share of the stage before the last leaves its results in its own inbox, for the last to fetch.
  bool keeps(int stage, int share);

 private:
  Parcel::Link link(int exchange, const Worker& from, const Worker& to) const;
  void receive(int exchange, int share, Inbox& inbox);

  const Journey& journey_;
  const Route& route_;
  const Machine& machine_;

  bool reads_source_ = false;
  bool writes_target_ = false;
  /// For each exchange, the shares on both sides, in the index space of the data that moves.
  std::vector<std::vector<Share>> senders_;
  std::vector<BoxIndex> sender_index_;
  std::vector<BoxIndex> receiver_index_;
  std::map<std::pair<int, int>, Inbox> inboxes_;
  std::map<int, bool> keeps_;
};

}  // namespace brickfield
