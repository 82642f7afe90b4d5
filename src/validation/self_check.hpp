#pragma once

#include "compute/device.hpp"

namespace balls {

/// A tiny gas and a tiny pile against known answers, to catch a driver that miscompiles. Throws Error with
/// what was wrong. The tolerances are wide, so that no sound device fails by chance.
void selfCheck(Device& device, CheckedFeatures features);

}  // namespace balls
