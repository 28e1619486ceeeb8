#include <iterator>
#include <sstream>

#include "brickfield/device_info.hpp"
#include "brickfield/team.hpp"
#include "device/dealing.hpp"
#include "device/gpus.hpp"
#include "team/transport.hpp"

namespace brickfield {
namespace {

/// One word for each GPU. Parts of a divided GPU have one address, and some of AMD's GPUs have no UUID.
std::string own_gpus() {
  std::string words;
  for (int index = 0; index < gpus().count(); ++index) {
    const GpuInfo info = *gpus().describe(index).gpu;
    words += info.pci_address + "/" + info.uuid + " ";
  }
  return words;
}

}  // namespace

Device gpu_for(const Team& team) {
  std::string own;
  team.agree([&] { own = own_gpus(); });
  const std::vector<std::string> all = team.all_gather_bytes(own);
  const std::vector<int>& nodes = team.transport().nodes();
  std::vector<std::vector<std::string>> seen;
  std::size_t place = 0;
  for (int rank = 0; rank < team.size(); ++rank) {
    if (nodes[rank] != nodes[team.rank()]) continue;
    if (rank == team.rank()) place = seen.size();
    std::istringstream words(all[rank]);
    seen.emplace_back(std::istream_iterator<std::string>(words), std::istream_iterator<std::string>());
  }
  return gpu(deal_gpus(seen)[place]);
}

}  // namespace brickfield
