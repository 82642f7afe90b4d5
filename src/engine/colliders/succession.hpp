// Which components of an edited list stand for which of the list before.
#pragma once

#include <span>

#include "model/component.hpp"

namespace balls {

struct Succession {
  static constexpr std::size_t none = SIZE_MAX;

  /// For each new component, the index of the old one whose counts it keeps, or `none`.
  std::vector<std::size_t> sources;
  /// For each, whether it also goes on with that one's motion.
  std::vector<bool> carriesOn;
  bool takesSameRoom = true;  ///< each of the new ones does, as an old one did
};

/// A component succeeds the first old one that is placed alike and has the same kind of motion. If the list
/// has grown or shrunk, one of the same shape comes first. Failing those, and if the list is as long as it
/// was, it may succeed the one that had its index.
Succession successionOf(std::span<const Component> old, std::span<const Component> components);

/// The indices of the `components` that equal none of the `old`.
std::vector<std::size_t> newComponents(std::span<const Component> old, std::span<const Component> components);

}  // namespace balls
