#pragma once

#include <span>
#include <tuple>

#include "compute/buffer.hpp"
#include "layouts/events.h"
#include "model/component.hpp"
#include "model/optics.hpp"
#include "model/settings.hpp"

namespace balls {

namespace layout {
struct Primitive;
}

/// Mesa 26's llvmpipe reads a loop's next element even when the loop has ended.
template <typename Element>
std::vector<Element> withSpare(std::vector<Element> elements) {
  elements.emplace_back();
  return elements;
}

/// Where the components stand, and which materials they hold, on the device.
class Media {
 public:
  Media(Device& device, const Settings& settings, std::span<const Component> components,
        const std::vector<layout::Primitive>& primitives, const Optics& optics);

  /// With all that does not depend on the launch.
  [[nodiscard]] const layout::Flight& flight() const { return flight_; }
  /// MEDIA_PARAMETERS of kernels/transport/media.h.
  [[nodiscard]] auto arguments() const {
    return std::tie(primitives_, places_, volumes_, materials_, glows_);
  }

 private:
  layout::Flight flight_;
  Buffer<layout::Primitive> primitives_;
  Buffer<layout::float4> places_;
  Buffer<layout::Volume> volumes_;
  Buffer<layout::float4> materials_;
  Buffer<layout::float4> glows_;
};

/// Over the wavelengths that it emits.
double greatestIndex(const Material& material);

}  // namespace balls
