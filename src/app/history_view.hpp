#pragma once

#include "app/panel.hpp"

namespace balls {

/// The panel's tables of histories. A click on a row picks it.
void drawHistories(const Panel::Desk& desk);

}  // namespace balls
