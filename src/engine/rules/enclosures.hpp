#pragma once

#include <span>

#include "compute/buffer.hpp"
#include "engine/frame_state.hpp"
#include "layouts/hits.h"
#include "model/component.hpp"

namespace balls {

/// The shapes whose rules fire when a ball leaves them, and which balls have been inside which.
class Enclosures {
 public:
  /// A ball whose centre has been in a component, and which has not got out since.
  struct Inmate {
    std::uint32_t id, component;
  };

  Enclosures(Device& device, std::span<const Component> components);

  [[nodiscard]] bool empty() const { return owners_.empty(); }
  [[nodiscard]] std::vector<Inmate> inmates() const;
  /// Any in a component that is none of these are forgotten.
  void setInmates(std::vector<Inmate> inmates);
  /// Before steps: gives any new balls their marks.
  void prepare(const FrameState& frame);

  /// The last of findLeavers'.
  [[nodiscard]] auto arguments() const {
    return std::tuple(BufferRef(shapes_), shapes_.count(), BufferRef(edges_), BufferRef(ids_), ids_.count(),
                      BufferRef(marks_));
  }

 private:
  std::vector<std::uint32_t> owners_;  // the component of each shape, in rising order
  Buffer<layout::Enclosure> shapes_;
  Buffer<layout::float4> edges_;
  Buffer<std::uint32_t> ids_;                    // rising
  Buffer<std::uint8_t> marks_;                   // for each of those, one for each shape
  std::optional<std::vector<Inmate>> unsent_{};  // until prepare() has made marks of them
  std::uint32_t nextId_ = 0;
};

}  // namespace balls
