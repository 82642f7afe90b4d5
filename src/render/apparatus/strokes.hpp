// Smooth lines, rings and areas, in pixels, of which all apparatus is drawn.
#pragma once

#include <glm/vec4.hpp>

#include "render/ball_renderer.hpp"

namespace balls {

/// From 0xRRGGBB.
inline glm::vec4 paintOf(std::uint32_t hex, float opacity = 1) {
  return {glm::vec3(hex >> 16 & 255, hex >> 8 & 255, hex & 255) / 255.0F, opacity};
}

struct Strokes {
  struct Vertex {
    glm::vec2 pixel;
    glm::vec4 ends;
    glm::vec2 radii;
    glm::vec4 colour;
    glm::vec3 gap{0};
  };

  /// Paints what lies between `inner` and `outer` pixels from the segment. A ring may have a `gap`: its
  /// direction, and half its angle.
  void band(glm::dvec2 a, glm::dvec2 b, double inner, double outer, glm::vec4 colour,
            glm::vec3 gap = glm::vec3(0));
  /// One of the three corners of a filled triangle.
  void fill(glm::dvec2 corner, glm::vec4 colour) {
    vertices.push_back({corner, glm::vec4(0), {-1, 1e30}, colour});
  }
  /// A ">" whose point is at `tip`. `way` leads there from between its two ends.
  void chevron(glm::dvec2 tip, glm::dvec2 way, double halfWidth, glm::vec4 colour);

  std::vector<Vertex> vertices;
};

class StrokeRenderer {
 public:
  /// Given the balls, it draws as if beneath them.
  explicit StrokeRenderer(const BallRenderer* balls)
      : balls_(balls), shader_("component", "component", balls != nullptr ? "#define BENEATH\n" : "") {}

  /// Within the world and its walls.
  void draw(const Strokes& strokes, const Camera& camera, const Settings& world, const Style& style);

 private:
  const BallRenderer* balls_;
  Shader shader_;
  GlVertexArray vertexArray_;
  GlBuffer vertices_;
};

}  // namespace balls
