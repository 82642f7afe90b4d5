#pragma once

#include <map>

#include "engine/measure/queries.hpp"
#include "render/ball_renderer.hpp"
#include "session/playback.hpp"

namespace balls {

/// The racers' pictures, as textures whose colours are multiplied by their opacity unless `isPlain`.
class BadgeTextures {
 public:
  explicit BadgeTextures(bool isPlain) : isPlain_(isPlain) {}

  /// Frees those that none of these racers has.
  void keepOnly(std::span<const Racer> racers);
  const GlTexture& operator[](const std::string& badge);

 private:
  bool isPlain_;
  std::map<std::string, GlTexture> textures_;
};

/// Lays each racer's picture over its ball, turned as that is.
class BadgeRenderer {
 public:
  void draw(const Playback& playback, const Camera& camera);

 private:
  Shader shader_{"badge"};
  GlVertexArray vertexArray_;
  BadgeTextures textures_{false};
};

}  // namespace balls
