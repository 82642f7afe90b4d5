#include "render/apparatus/strokes.hpp"

#include <cstddef>

namespace balls {

void Strokes::band(glm::dvec2 a, glm::dvec2 b, double inner, double outer, glm::vec4 colour, glm::vec3 gap) {
  const glm::dvec2 along = (a == b ? glm::dvec2(1, 0) : glm::normalize(b - a)) * (outer + 1);
  const glm::dvec2 across(-along.y, along.x);
  for (const glm::dvec2 corner : {a - along - across, b + along - across, b + along + across,
                                  a - along - across, b + along + across, a - along + across}) {
    vertices.push_back({corner, {a, b}, {inner, outer}, colour, gap});
  }
}

void Strokes::chevron(glm::dvec2 tip, glm::dvec2 way, double halfWidth, glm::vec4 colour) {
  const glm::dvec2 side = 0.75 * glm::dvec2(-way.y, way.x);
  band(tip - way - side, tip, -1, halfWidth, colour);
  band(tip - way + side, tip, -1, halfWidth, colour);
}

void StrokeRenderer::draw(const Strokes& strokes, const Camera& camera, const Settings& world,
                          const Style& style) {
  using Vertex = Strokes::Vertex;
  const std::vector<Vertex>& vertices = strokes.vertices;
  if (vertices.empty()) return;

  vertexArray_.bind();
  bindVertices(vertices_.id(), sizeof(Vertex),
               {{offsetof(Vertex, pixel), 2},
                {offsetof(Vertex, ends), 4},
                {offsetof(Vertex, radii), 2},
                {offsetof(Vertex, colour), 4},
                {offsetof(Vertex, gap), 3}});
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size() * sizeof(Vertex)), vertices.data(),
               GL_STREAM_DRAW);
  shader_.use();
  shader_.set("pixels", camera.pixels());
  shader_.set("worldLow", camera.toPixels({0, 0}) - 2.0 * style.uiScale);
  shader_.set("worldHigh", camera.toPixels(world.size) + 2.0 * style.uiScale);
  if (balls_ != nullptr) balls_->giveCoverage(shader_);
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(vertices.size()));
  glDisable(GL_BLEND);
}

}  // namespace balls
