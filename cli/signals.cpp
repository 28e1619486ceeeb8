#include "signals.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <utility>

namespace brickfield::cli {
namespace {

std::atomic<const char*> path_to_remove{nullptr};

void remove_and_end(int number) {
  if (const char* path = path_to_remove.load()) unlink(path);
  std::signal(number, SIG_DFL);
  std::raise(number);
}

}  // namespace

void install_signal_handlers() {
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    // What the parent ignores, as nohup does, stays ignored.
    if (std::signal(number, remove_and_end) == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

RemoveOnSignal::RemoveOnSignal(std::string path) : path_(std::move(path)) { path_to_remove = path_.c_str(); }

RemoveOnSignal::~RemoveOnSignal() { path_to_remove = nullptr; }

}  // namespace brickfield::cli
