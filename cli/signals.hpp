#pragma once

#include <string>

namespace brickfield::cli {

/// Makes a file-size limit an error instead of a signal, and lets `RemoveOnSignal` work.
void install_signal_handlers();

/// While it lives, SIGINT, SIGTERM and SIGHUP remove a file before they end the process. One at a time.
class RemoveOnSignal {
 public:
  explicit RemoveOnSignal(std::string path);
  RemoveOnSignal(const RemoveOnSignal&) = delete;
  RemoveOnSignal(RemoveOnSignal&&) = delete;
  RemoveOnSignal& operator=(const RemoveOnSignal&) = delete;
  RemoveOnSignal& operator=(RemoveOnSignal&&) = delete;
  ~RemoveOnSignal();

 private:
  std::string path_;
};

}  // namespace brickfield::cli
