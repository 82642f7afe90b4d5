#pragma once

#include "io/kernel_trust.hpp"

namespace balls {

/// Shows the kernels' text on stderr, and reads the answer from stdin.
Consent askInTerminal(const KernelQuestion& question);

}  // namespace balls
