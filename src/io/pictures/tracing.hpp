// Outlines, as Stencil::traced holds them.
#pragma once

#include "io/pictures/picture.hpp"

namespace balls {

/// Around what is opaque or, if all is, around what differs from the corners. Throws Error if that is
/// nothing.
std::vector<glm::dvec2> tracePicture(Picture picture);

std::vector<glm::dvec2> traceText(const std::string& text);

}  // namespace balls
