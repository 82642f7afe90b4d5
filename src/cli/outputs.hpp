// What a run leaves behind, with or without a window.
#pragma once

#include "cli/request.hpp"

namespace balls {

/// Finds a bad output path before the run instead of after it.
void checkOutputs(const Request& request);

void saveOutputs(const Request& request, const Scene& scene, Simulation& simulation);

/// From now on the first Ctrl+C, or SIGTERM, only sets interrupted(); a second one ends the program.
void catchInterrupts();
bool interrupted();
/// 0, or the shell's usual status for the signal that was caught.
int interruptStatus();

}  // namespace balls
