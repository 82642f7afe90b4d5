#pragma once

#include "app/display/display.hpp"
#include "io/kernel_trust.hpp"

namespace balls {

/// Fills the window with the kernels' text, and returns once the user has answered. It has a loop of its own,
/// since it may come before there is a world, or in the middle of an edit.
Consent askInWindow(Display& display, const KernelQuestion& question);

}  // namespace balls
