#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace bench {

/// A process that reads requests from its standard input, a line each, and answers each with a line that starts with
/// `ok ` or `error `. It has to exit at the end of its input.
class Child {
 public:
  /// The program is looked for on the `PATH`.
  explicit Child(std::vector<std::string> command);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// What follows `ok `. Throws what follows `error `, or that the process has ended.
  std::string ask(const std::string& request) const;

 private:
  std::string read_line() const;

  std::string name_;
  int socket_ = -1;
  pid_t process_ = 0;
};

}  // namespace bench
