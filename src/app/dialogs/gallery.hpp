#pragma once

#include "app/dialogs/exhibit.hpp"

namespace balls {

/// The built-in scenes as pictures. Both views fill the present window.
class Gallery {
 public:
  /// All of them, with a search. It `isNew` in the first frame after it was opened.
  void draw(Workspace& space, bool isNew);
  /// A column of a few, for the first screen.
  void drawSampler(Workspace& space);

 private:
  /// Each is read when it is first wanted, so that the first screen waits for only a few.
  Exhibit& exhibit(std::string_view name) { return exhibits_.try_emplace(name, name).first->second; }
  std::vector<Exhibit*> inOrder();
  /// Returns whether Enter was pressed in the search.
  bool drawHead(Workspace& space, float width);
  void drawCategories(const std::vector<Exhibit*>& all, float width);

  std::map<std::string_view, Exhibit> exhibits_;
  std::string search_, category_;  // empty for all
};

}  // namespace balls
