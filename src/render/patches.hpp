// A pixel is costly on a CPU, so a shader is run only over the rectangles that need it.
#pragma once

#include <vector>

#include "render/gl.hpp"

namespace balls {

/// Rectangles of whole pixels, as pairs of triangles.
struct Patches {
  Patches() = default;
  explicit Patches(glm::ivec2 wholePicture) { add({0, 0}, wholePicture); }

  void add(glm::ivec2 low, glm::ivec2 high) {
    if (low.x < high.x && low.y < high.y)
      corners.insert(corners.end(), {low, {high.x, low.y}, high, low, high, {low.x, high.y}});
  }

  std::vector<glm::vec2> corners;
};

class PatchRenderer {
 public:
  /// `shader` is in use, and has shaders/patch.vert.
  void draw(const Patches& patches, const Shader& shader, glm::ivec2 pixels) const {
    vertexArray_.bind();
    bindVertices(corners_.id(), sizeof(glm::vec2), {{0, 2}});
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(patches.corners.size() * sizeof(glm::vec2)),
                 patches.corners.data(), GL_STREAM_DRAW);
    shader.set("pixels", pixels);
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(patches.corners.size()));
  }

 private:
  GlVertexArray vertexArray_;
  GlBuffer corners_;
};

}  // namespace balls
