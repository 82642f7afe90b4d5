#include "cli/outputs.hpp"

#include <csignal>

#include "io/files.hpp"
#include "setup/saving.hpp"

namespace balls {
namespace {

volatile std::sig_atomic_t caughtSignal = 0;

}  // namespace

void checkOutputs(const Request& request) {
  for (const std::filesystem::path& path : {request.save, request.window.screenshot}) {
    if (!path.empty()) requireWritable(path);
  }
}

void saveOutputs(const Request& request, const Scene& scene, Simulation& simulation) {
  if (!request.save.empty()) saveSimulation(request.save, scene, simulation);
}

void catchInterrupts() {
  struct sigaction action {};
  action.sa_handler = [](int signal) { caughtSignal = signal; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  // A file that outgrows its limit should be an error to report, as a full disk is.
  action.sa_handler = SIG_IGN;
  sigaction(SIGXFSZ, &action, nullptr);
}

bool interrupted() {
  return caughtSignal != 0;
}

int interruptStatus() {
  return interrupted() ? 128 + caughtSignal : 0;
}

}  // namespace balls
