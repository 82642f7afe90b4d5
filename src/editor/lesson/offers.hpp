// The controls that the window offers for a lesson.
#pragma once

#include "model/keys/item.hpp"

namespace balls {

/// Of the world's settings or, with an item, of that part or listed ball. Each is named by the last words of
/// its key, and has a range around its present value.
std::vector<Control> controlsOnOffer(Scene scene, std::optional<Item> item);

/// Of another kind, with values that go on from its own.
Control withKind(Control control, Control::Kind kind, std::optional<double> present);

}  // namespace balls
