#include "api/harness/note.hpp"

#include <unistd.h>

#include <array>
#include <csignal>
#include <string_view>

namespace brickfield::test {
namespace {

constexpr unsigned patience_seconds = 120;

// A plain array, which a signal handler can read at any moment, during exit too.
std::array<char, 1U << 16U> notes;
std::size_t notes_length = 0;
thread_local bool watched = false;
std::array<struct sigaction, NSIG> earlier_actions;

void print(std::string_view text) {
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
}

void append(std::string_view text) {
  notes_length += text.copy(notes.data() + notes_length, notes.size() - notes_length);
}

void print_notes(int signal) {
  print(signal == SIGALRM ? "\nA hang on " : "\nA crash on ");
  print({notes.data(), notes_length});
  sigaction(signal, &earlier_actions[signal], nullptr);
  if (signal != SIGSEGV) std::raise(signal);  // A bad access repeats itself, and keeps its address for a sanitiser.
}

}  // namespace

Note::Note(const std::string& text) : trace_(__FILE__, __LINE__, text) {
  if (!watched) return;
  outer_length_ = notes_length;
  append(text + '\n');
  alarm(patience_seconds);
}

Note::~Note() {
  if (std::uncaught_exceptions() > exceptions_) ADD_FAILURE() << "An exception ended this case.";
  if (watched) notes_length = outer_length_;
}

void print_notes_on_crash_or_hang(int rank) {
  append("rank " + std::to_string(rank) + ", in:\n");
  watched = true;
  struct sigaction action {};
  action.sa_handler = print_notes;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGALRM}) {
    sigaction(signal, &action, &earlier_actions[signal]);
  }
}

}  // namespace brickfield::test
