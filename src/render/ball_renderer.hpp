#pragma once

#include "model/scene.hpp"
#include "render/camera.hpp"
#include "render/film/trails.hpp"
#include "render/patches.hpp"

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
  bool hasCharges = false;
  bool isSand = false;
};

struct Style {
  bool light = false;
  float uiScale = 1;
};

/// What lies behind the balls.
struct Backdrop {
  /// The theme's, unless the view has a background.
  Backdrop(const ViewSettings& view, bool isLightTheme);

  bool isLight;
  glm::vec3 floor, ceiling, wall, outside;
};

/// Until the scissor test is turned off. `wallWidth` is a margin, in pixels.
void scissorToWorld(const Camera& camera, const Settings& settings, double wallWidth);

/// Draws the world and its balls. Discs do not overlap, so their light and coverage are summed and then laid
/// over the backdrop. That leaves no dark seams between neighbours, and tiny balls keep their brightness.
class BallRenderer {
 public:
  /// `isLive` if the frame rate counts for more than smooth rays do.
  explicit BallRenderer(bool isLive);

  /// Adds the light of one moment to the next picture, which shows the mean of all that it has been given.
  void expose(const BallGeometry& geometry, const Camera& camera, const Settings& settings);
  /// Fills the framebuffer that is bound, where the world will be `visible`. Trails fade by the seconds that
  /// have been `played`.
  void develop(const Camera& camera, const Scene& scene, const Style& style, double played,
               const Patches& visible);
  /// Whether the last picture has anything but the backdrop.
  [[nodiscard]] bool hasLight() const { return hasLight_; }
  void clearTrails() { trails_.clear(); }
  /// Tells a shader in use where the last picture has balls, so that it can draw as if beneath them.
  void giveCoverage(const Shader& shader) const;

 private:
  void reserveFans(std::uint32_t fans, std::uint32_t corners);
  const Shader& fanShaderFor(const BallGeometry& geometry);
  void beginLight(const BallGeometry& geometry);
  void sumLight(const BallGeometry& geometry);

  Shader fan_{"fan"};
  std::optional<Shader> fanWithSigns_, grain_;
  Shader point_{"point"};
  Shader path_{"path"};
  Shader compose_{"patch", "compose"};
  GlVertexArray vertexArray_;
  GlBuffer indices_;
  GlFramebuffer light_, gathered_;
  Shader composeWithTrails_{"patch", "compose", "#define TRAILS\n"};  // a branch is slow on a CPU
  std::optional<Shader> composeBare_;
  Shader add_{"compose", "add"};
  PatchRenderer patches_;
  Trails trails_;
  int exposures_ = 0;
  bool hasLight_ = false;  // in any of them, or in the trails
  float exposure_ = 1;     // of the last picture
  bool smoothsLines_;      // which would halve a CPU's frame rate
  std::uint32_t indexedFans_ = 0;
  std::uint32_t indexedCorners_ = 0;
};

}  // namespace balls
