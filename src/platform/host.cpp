#include "platform/host.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <mutex>

#include "core/error.hpp"

namespace balls {
namespace {

volatile std::sig_atomic_t caughtSignal = 0;

}  // namespace

std::uint64_t hostMemory() {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &limit);
  return std::min<std::uint64_t>(limit.rlim_cur, sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
}

bool stderrIsTerminal() {
  return isatty(STDERR_FILENO) != 0;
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

std::filesystem::path stateFolder() {
  const char* state = std::getenv("XDG_STATE_HOME");
  if (state != nullptr && *state == '/') return std::filesystem::path(state) / "balls";
  const char* home = std::getenv("HOME");
  return std::filesystem::path(home != nullptr ? home : ".") / ".local/state/balls";
}

std::uint64_t processId() {
  return static_cast<std::uint64_t>(getpid());
}

bool isRunning(std::uint64_t process) {
  return kill(static_cast<pid_t>(process), 0) == 0;
}

std::string fromUtf16(std::string bytes, bool bigEndian) {
  std::string text(bytes.size() * 3 / 2 + 4, '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t inLeft = bytes.size();
  std::size_t outLeft = text.size();
  iconv_t converter = iconv_open("UTF-8", bigEndian ? "UTF-16BE" : "UTF-16LE");
  iconv(converter, &in, &inLeft, &out, &outLeft);
  iconv_close(converter);
  if (inLeft > 0) throw Error("it starts as UTF-16 text but is damaged. Save it again as UTF-8");
  text.resize(text.size() - outLeft);
  return text;
}

void catchInterrupts() {
  struct sigaction action {};
  action.sa_handler = [](int signal) { caughtSignal = signal; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  // A reader that has gone, or a file past its limit, should be an error to report, as a full disk is.
  action.sa_handler = SIG_IGN;
  sigaction(SIGPIPE, &action, nullptr);
  sigaction(SIGXFSZ, &action, nullptr);
}

bool interrupted() {
  return caughtSignal != 0;
}

int interruptStatus() {
  return interrupted() ? 128 + caughtSignal : 0;
}

}  // namespace balls
