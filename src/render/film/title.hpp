#pragma once

#include "model/plane.hpp"
#include "render/gl.hpp"

namespace balls {

/// Text over the picture, with a soft rim that parts it from whatever lies behind.
class Title {
 public:
  /// Centred in a box of pixels, against its top or its bottom. It is wrapped to fit, or else made smaller.
  void draw(const std::string& text, double lineHeight, const Region& box, bool isAtTop, bool isOnLight);

 private:
  void letter(const std::string& text, double lineHeight, glm::dvec2 room);

  Shader shader_{"compose", "title"};
  GlVertexArray vertexArray_;
  GlTexture texture_;
  std::tuple<std::string, double, glm::dvec2> lettered_;
  glm::ivec2 size_{0};
};

}  // namespace balls
