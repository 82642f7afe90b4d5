#pragma once

#include "render/ball_vertices.hpp"
#include "render/component_renderer.hpp"
#include "render/film/glow.hpp"
#include "render/film/title.hpp"
#include "render/link_renderer.hpp"
#include "render/path_vertices.hpp"
#include "session/playback.hpp"

namespace balls {

class BadgeRenderer;
class LiquidRenderer;

/// Draws a playback's present moment into the bound framebuffer, for the window and for films alike.
class SceneRenderer {
 public:
  SceneRenderer(const DrawingDevice& drawing, Drawing balls, bool isLive);
  ~SceneRenderer();

  /// For motion blur: adds to the next picture the balls as they were so many simulated seconds earlier.
  void exposeEarlier(const Playback& playback, const Camera& camera, double earlier);
  /// Runs genVertices into the VBO, `elapsed` real seconds after the last time.
  void genVertices(const Playback& playback, const Camera& camera, double elapsed);
  /// Draws the VBO as triangle fans, and on top the apparatus of `shown`, whose components stand as it says.
  void drawFans(const Playback& playback, const Camera& camera, Style style, const Scene& shown);

  /// The values at the ends of the colour map that was last used.
  [[nodiscard]] Range legend() const {
    if (isByField(colouring_)) return vertices_.field().range();
    return {colouring_ == Colouring::tension ? -topValue_ : 0, topValue_};
  }
  /// The balls that were last drawn as triangle fans.
  [[nodiscard]] std::uint32_t fans() const { return geometry_.fans; }

  Buffer<std::uint32_t> tints;  ///< of a Rehearsal

 private:
  void generate(const Playback& playback, const Camera& camera, double earlier);

  const DrawingDevice* drawing_;
  bool isLive_;
  BallVertices vertices_;
  PathVertices paths_;
  LinkRenderer links_;
  BallRenderer balls_;
  std::unique_ptr<LiquidRenderer> liquid_;  // only while there is one to draw
  std::unique_ptr<BadgeRenderer> badges_;
  ComponentRenderer components_;
  std::optional<StrokeRenderer> fields_, shards_;
  std::optional<Glow> glow_;
  Title counter_, caption_;
  Colouring colouring_ = Colouring::ball;
  double topValue_ = 1;
  double elapsed_ = 0;
  BallGeometry geometry_;
  double drawnTime_ = never;
};

/// How many moments to blend, while the shutter is open for so many simulated seconds.
int blurMoments(const Playback& playback, const Camera& camera, double shutter, int maximum);

}  // namespace balls
