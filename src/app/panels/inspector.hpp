#pragma once

#include "app/panels/context.hpp"

namespace balls {

/// Such as "Wall" or "Spring".
std::string kindTitleOf(const Scene& scene, Item item);
/// Such as "ring 1", or "Wall 3" for one with no name.
std::string titleOf(const Scene& scene, Item item);

/// The fields of the selection, and what can be done with it.
class Inspector {
 public:
  void draw(Workspace& space);

 private:
  std::size_t page_ = 0;  // of a component: its shape, its surface or its motion
  std::size_t groupPage_ = 0;
};

}  // namespace balls
