#include "platform/interrupts.hpp"

#include <csignal>

namespace balls {
namespace {

// Asked before main(), since a driver's compiler puts in handlers of its own.
const bool isUnderNohup = [] {
  struct sigaction inherited {};
  sigaction(SIGHUP, nullptr, &inherited);
  return inherited.sa_handler == SIG_IGN;
}();

}  // namespace

void installInterruptHandlers() {
  struct sigaction action {};
  action.sa_handler = [](int signal) { noteInterrupt(signal, signal != SIGHUP); };
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  if (!isUnderNohup) sigaction(SIGHUP, &action, nullptr);
  // Again after openConsole(), for a driver's compiler may have taken these over in between.
  action.sa_handler = SIG_IGN;
  if (isUnderNohup) sigaction(SIGHUP, &action, nullptr);
  sigaction(SIGPIPE, &action, nullptr);
  sigaction(SIGXFSZ, &action, nullptr);
}

}  // namespace balls
