#include "model/shapes.hpp"

namespace balls {

Fields Arc::fields() {
  return {Field("radius", &radius, "Of its middle line", "m", lengthRange, Scale::length).required(),
          Field("gap", &gap, "The angle between its ends", "°", {0.001, 359.999}).required(),
          thicknessField(thickness)};
}

Fields Rectangle::fields() {
  return {Field("size", &size, "Width and height", "m", lengthRange, Scale::inFrame).required(),
          thicknessField(thickness)};
}

Fields Slit::fields() {
  return {Field("gap", &gap, "Between the jaws", "m", {0, 1e9}, Scale::inFrame).required(),
          Field("length", &length, "From end to end", "m", lengthRange, Scale::inFrame).required(),
          thicknessField(thickness)};
}

Fields UserShape::fields() {
  return {Field("shape-source", &kernel.source, "The kernel's text, in place of its file").withLines(),
          Field("radius", &radius, "Of a circle that holds it", "m", lengthRange, Scale::length).required(),
          Field("shape-parameters", &parameters, "For the kernel", "", {-1e30, 1e30})};
}

}  // namespace balls
