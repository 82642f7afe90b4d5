#pragma once

#include <list>

#include "app/panels/context.hpp"

namespace balls {

/// The built-in scenes as pictures, in a row for each category.
class Gallery {
 public:
  /// In the present window.
  void draw(Workspace& space);

 private:
  struct Exhibit {
    std::string name, description;
    std::size_t category = 0;
    GlTexture picture;
  };

  void load();
  static void drawExhibit(Workspace& space, const Exhibit& exhibit, float width);

  std::vector<std::string> categories_{"play",    "mechanics", "bodies", "gases",
                                       "liquids", "grains",    "flows",  "light and beams"};
  std::list<Exhibit> exhibits_;
};

}  // namespace balls
