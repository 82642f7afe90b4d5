#pragma once

#include "app/panels/inspector.hpp"

namespace balls {

/// The panel at the right, with a tab each for the selection, the world, the look and the list of parts.
class SidePanel {
 public:
  void draw(const PanelContext& context);

 private:
  enum Tab : std::size_t { selectionTab, worldTab, lookTab, partsTab, lessonTab };

  void drawWorld(const PanelContext& context);
  void drawCount(Workspace& space);
  /// The top of a slider, which stays as it first was for as long as the document is open.
  double topOf(const std::string& key, double first) { return tops_.try_emplace(key, first).first->second; }

  std::size_t tab_ = worldTab;
  Inspector inspector_;
  Items lastSelection_;
  std::uint64_t documents_ = 0;
  std::map<std::string, double> tops_;
  std::optional<double> draggedCount_;
};

}  // namespace balls
