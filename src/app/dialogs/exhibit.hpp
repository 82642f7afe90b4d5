#pragma once

#include "app/panels/context.hpp"

namespace balls {

/// A built-in scene as the gallery shows it.
class Exhibit {
 public:
  explicit Exhibit(std::string_view sceneName);

  /// Its picture with its title beneath, which open it.
  void draw(Workspace& space, float width);
  static float heightFor(float width);
  void open(Workspace& space) const;
  /// 2 if each of these words is in its title or its name, 1 if each is anywhere in its text, and else 0.
  [[nodiscard]] int match(const std::vector<std::string>& words) const;

  std::string name, title, description, category;

 private:
  void drawPicture(ImVec2 low, ImVec2 high);

  std::optional<GlTexture> picture_;  // made when it is first in sight
};

}  // namespace balls
