#include "platform/interrupts.hpp"

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <thread>

#include "platform/console.hpp"

namespace balls {
namespace {

std::atomic<int> caughtSignal = 0;
std::atomic<bool> hasWorkAtStake = false;
std::atomic<bool> secondEnds = false;

// A kernel's build, or one step of very many balls, cannot be broken off.
void watchForInterrupt() {
  using namespace std::chrono_literals;
  while (!interrupted()) std::this_thread::sleep_for(100ms);
  std::this_thread::sleep_for(100ms);  // `timeout` sends its signal twice
  secondEnds = true;
  std::this_thread::sleep_for(600ms);
  if (!hasWorkAtStake) std::_Exit(interruptStatus());
  clearProgressLine();
  tell("Stopping, and saving what there is. A second Ctrl+C quits without it\n");
}

}  // namespace

void catchInterrupts() {
  installInterruptHandlers();
  std::thread(watchForInterrupt).detach();
}

void setWorkAtStake(bool isAtStake) {
  hasWorkAtStake = isAtStake;
}

void noteInterrupt(int signal, bool insists) {
  if (insists && secondEnds) std::_Exit(128 + signal);
  int none = 0;
  caughtSignal.compare_exchange_strong(none, signal);
}

bool interrupted() {
  return caughtSignal != 0;
}

int interruptStatus() {
  return interrupted() ? 128 + caughtSignal : 0;
}

}  // namespace balls
