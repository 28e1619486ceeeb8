#pragma once

#include <functional>
#include <string>

namespace brickfield::gpu_kernel {

/// The value stored for `key` in the user's cache folder, or else that of `make`, which is then stored. A folder that
/// cannot be written and a damaged file cost only time. Many processes may do this at once.
///
/// The folder is `BRICKFIELD_CACHE`, or `brickfield` in `XDG_CACHE_HOME` or in `~/.cache`.
std::string cached_on_disk(const std::string& key, const std::function<std::string()>& make);

}  // namespace brickfield::gpu_kernel
