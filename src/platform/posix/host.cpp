#include "platform/host.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <csignal>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace balls {
namespace {

#ifdef __APPLE__
constexpr const char *usualState = "Library/Application Support", *usualCache = "Library/Caches";
#else
constexpr const char *usualState = ".local/state", *usualCache = ".cache";
#endif

std::filesystem::path userFolder(const char* variable, const char* usual) {
  const char* chosen = std::getenv(variable);
  if (chosen != nullptr && *chosen == '/') return std::filesystem::path(chosen) / "balls";
  const char* home = std::getenv("HOME");
  return std::filesystem::path(home != nullptr ? home : ".") / usual / "balls";
}

}  // namespace

std::uint64_t hostMemory() {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &limit);
  return std::min<std::uint64_t>(limit.rlim_cur, sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
}

std::filesystem::path stateFolder() {
  return userFolder("XDG_STATE_HOME", usualState);
}

std::filesystem::path cacheFolder() {
  return userFolder("XDG_CACHE_HOME", usualCache);
}

std::filesystem::path programPath() {
#ifdef __APPLE__
  std::array<char, PATH_MAX> name{};
  std::uint32_t size = name.size();
  _NSGetExecutablePath(name.data(), &size);
  return std::filesystem::canonical(name.data());
#else
  return std::filesystem::canonical("/proc/self/exe");
#endif
}

std::uint64_t processId() {
  return static_cast<std::uint64_t>(getpid());
}

bool isRunning(std::uint64_t process) {
  return kill(static_cast<pid_t>(process), 0) == 0;
}

bool hasOpenClLoader() {
  return true;  // the program would not have started without it
}

std::FILE* openTemporaryFile() {
  return std::tmpfile();
}

}  // namespace balls
