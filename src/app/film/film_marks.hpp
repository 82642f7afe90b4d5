#pragma once

#include "app/stage/marks.hpp"

struct ImGuiContext;

namespace balls {

/// Draws a scene's marks, and the plots that it wants filmed, over the frames of a film. It needs no window.
class FilmMarks {
 public:
  /// Whether there would be anything to draw.
  static bool areIn(const Scene& scene);

  /// For pictures of this size. The playback and OpenGL's context must outlive it.
  FilmMarks(Playback& playback, glm::ivec2 pixels);
  FilmMarks(const FilmMarks&) = delete;
  ~FilmMarks();

  /// The pixels that the plots take, as for Camera::resize().
  [[nodiscard]] glm::ivec4 covered() const;
  /// Into the framebuffer that is bound.
  void draw(const Camera& camera, bool isLight);

 private:
  void drawPlots(const Stage& stage) const;

  glm::ivec2 pixels_;
  float scale_;  // pixels for each nominal one
  Toolbox tools_;
  Recorder recorder_;
  Marks marks_;
  ImGuiContext* context_;
};

}  // namespace balls
