#include "platform/interrupts.hpp"

#include "platform/windows/win32.hpp"

namespace balls {
namespace {

BOOL WINAPI onConsoleEvent(DWORD event) {
  constexpr int hangUp = 1, interrupt = 2;  // as other systems number them
  const bool isKey = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
  noteInterrupt(isKey ? interrupt : hangUp, isKey);
  // When a console closes, Windows ends the program as soon as this returns, or after five seconds.
  if (!isKey) Sleep(INFINITE);
  return TRUE;
}

}  // namespace

void installInterruptHandlers() {
  SetConsoleCtrlHandler(onConsoleEvent, TRUE);
}

}  // namespace balls
