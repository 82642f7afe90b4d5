// NumPy's .npy format, for little-endian numbers in C order.
#pragma once

#include <string>

#include "core/arrays.hpp"

namespace balls {

std::string encodeNpy(const Array& array);
Array decodeNpy(std::string bytes);

}  // namespace balls
