// The picture on a ball, as a scene holds it: "data:", and then a small square PNG or JPEG in hexadecimal. So
// a saved scene needs no other file, and says nothing of where the picture came from.
#pragma once

#include "io/pictures/picture.hpp"

namespace balls {

bool isBadge(std::string_view text);
/// Of the square in its middle.
std::string encodeBadge(const Picture& picture);
/// Throws Error if it is damaged.
Picture decodeBadge(std::string_view text);

}  // namespace balls
