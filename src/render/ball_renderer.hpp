#pragma once

#include <optional>

#include "model/settings.hpp"
#include "render/camera.hpp"
#include "render/gl.hpp"

namespace balls {

/// A VBO of layout::Vertex: first the fans' corners, then the points.
struct BallGeometry {
  GLuint vbo = 0;
  std::uint32_t corners = 4;
  std::uint32_t fans = 0;
  std::uint32_t points = 0;
  bool hasPicture = false;  ///< the smallest balls' light follows the vertices, in four half floats a pixel
  GLuint pathVbo = 0;       ///< the ends of lines, with an opacity in place of the radius
  std::uint32_t pathEnds = 0;
};

struct Style {
  bool light = false;
  bool trails = false;
  float uiScale = 1;
};

/// Until the scissor test is turned off. `wallWidth` is a margin, in pixels.
void scissorToWorld(const Camera& camera, const Settings& settings, double wallWidth);

/// Draws the world and its balls. Discs do not overlap, so their light and coverage are summed and then laid
/// over the backdrop. That leaves no dark seams between neighbours, and tiny balls keep their brightness.
class BallRenderer {
 public:
  BallRenderer();

  /// Fills the framebuffer that is bound. Trails fade a little whenever the balls have `moved`.
  void draw(const BallGeometry& geometry, const Camera& camera, const Settings& settings, const Style& style,
            bool moved);
  void clearTrails() { trailCamera_.reset(); }

 private:
  void resize(glm::ivec2 pixels);
  void reserveFans(std::uint32_t fans, std::uint32_t corners);
  void addToTrails(const Camera& camera, bool moved);
  void beginLight(const BallGeometry& geometry);
  void sumLight(const BallGeometry& geometry);

  Shader fan_{"fan"};
  Shader point_{"point"};
  Shader path_{"path"};
  Shader compose_{"compose"};
  GlObject vertexArray_{GlObject::Kind::vertexArray};
  GlObject indices_{GlObject::Kind::buffer};
  GlObject light_{GlObject::Kind::texture};
  GlObject lightTarget_{GlObject::Kind::framebuffer};
  Shader composeWithTrails_{"compose", "compose", "#define TRAILS\n"};  // a branch is slow on a CPU
  Shader trail_{"compose", "trail"};
  GlObject trails_{GlObject::Kind::texture};
  GlObject trailTarget_{GlObject::Kind::framebuffer};
  std::optional<Camera> trailCamera_;
  bool smoothsLines_;  // which would halve a CPU's frame rate
  glm::ivec2 pixels_{0};
  std::uint32_t indexedFans_ = 0;
  std::uint32_t indexedCorners_ = 0;
};

}  // namespace balls
