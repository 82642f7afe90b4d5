#include "platform/console.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <mutex>

namespace balls {

std::vector<std::string> openConsole(int argc, char** argv) {
  // The next file to be opened would take a closed stream's number, and with it our messages.
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
  // A reader that has gone, or a file past its limit, should be an error to handle, as a full disk is.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return {argv, argv + argc};
}

bool stderrIsTerminal() {
  return isatty(STDERR_FILENO) != 0;
}

// A job in the background would be stopped when it read.
bool canAskInTerminal() {
  const pid_t foreground = tcgetpgrp(STDIN_FILENO);
  return stderrIsTerminal() && isatty(STDIN_FILENO) != 0 && (foreground <= 0 || foreground == getpgrp());
}

void withoutStderr(const std::function<void()>& action) {
  static std::mutex oneAtATime;
  const std::scoped_lock lock(oneAtATime);
  const int kept = dup(STDERR_FILENO), nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  if (kept >= 0) dup2(nowhere, STDERR_FILENO);
  action();
  dup2(kept, STDERR_FILENO);
  close(kept);
  close(nowhere);
}

void leaveOwnConsole() {}

void tellFailure(const char* message) {
  tell("balls: {}\n", message);
}

}  // namespace balls
