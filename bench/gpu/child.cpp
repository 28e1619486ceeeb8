#include "gpu/child.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

namespace bench {

Child::Child(std::vector<std::string> command) : name_(fmt::format("'{}'", fmt::join(command, " "))) {
  // Unlike a pipe, a socket can be written without a signal when the other end has gone.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "socketpair");
  }
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int file : {STDIN_FILENO, STDOUT_FILENO}) posix_spawn_file_actions_adddup2(&actions, ends[1], file);
  const int status = posix_spawnp(&process_, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  socket_ = ends[0];
  if (status == 0) return;
  close(socket_);
  throw std::system_error(status, std::generic_category(), "cannot start " + name_);
}

Child::~Child() {
  close(socket_);
  waitpid(process_, nullptr, 0);
}

std::string Child::ask(const std::string& request) const {
  const std::string line = request + '\n';
  // If this fails, so does the reading, but for anything that the process said before it ended.
  send(socket_, line.data(), line.size(), MSG_NOSIGNAL);
  while (true) {
    const std::string answer = read_line();
    const std::size_t rest = answer.find(' ') + 1;
    if (answer.starts_with("ok ")) return answer.substr(rest);
    if (answer.starts_with("error ")) throw std::runtime_error(answer.substr(rest));
    fmt::print(stderr, "{}\n", answer);  // Something that a library printed.
  }
}

std::string Child::read_line() const {
  std::string line;
  for (char letter = 0; read(socket_, &letter, 1) == 1; line += letter) {
    if (letter == '\n') return line;
  }
  throw std::runtime_error(name_ + " ended without an answer");
}

}  // namespace bench
