// Ctrl+C, SIGTERM and a hang-up, or on Windows a console that is closed.
#pragma once

namespace balls {

/// From now on each only sets interrupted(). If the program is still busy most of a second later, it ends
/// there, unless it has work at stake: then it says so, and waits. A second Ctrl+C ends it in any case.
void catchInterrupts();
/// Whether ending at once would lose something. At first it would not.
void setWorkAtStake(bool isAtStake);

bool interrupted();
/// 0, or the shell's usual status for the signal that was caught.
int interruptStatus();

// The rest joins this to each system's own handlers.

void installInterruptHandlers();
/// Safe in a signal handler. A hang-up often comes twice, so it does not `insist`.
void noteInterrupt(int signal, bool insists);

}  // namespace balls
