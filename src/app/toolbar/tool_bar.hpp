#pragma once

#include "app/panels/context.hpp"

namespace balls {

/// The Pointer, and the other tools in their groups. One group is open, or all if there is room.
class ToolBar {
 public:
  /// In the present window.
  void draw(Workspace& space);

 private:
  std::size_t open_ = 0;
  const Tool* lastTool_ = nullptr;
  std::uint64_t documents_ = 0;
};

}  // namespace balls
