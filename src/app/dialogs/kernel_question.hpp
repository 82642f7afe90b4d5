#pragma once

#include "app/gui/gui.hpp"
#include "io/kernel_trust.hpp"

namespace balls {

/// Fills the window with the kernels' text, and returns once the user has answered. It has a loop of its own,
/// since it may come before there is a world, or in the middle of an edit.
Consent askInWindow(Window& window, Gui& gui, const KernelQuestion& question);

}  // namespace balls
