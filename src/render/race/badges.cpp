#include "render/race/badges.hpp"

#include "io/pictures/badge.hpp"
#include "session/race/race.hpp"

namespace balls {

void BadgeTextures::keepOnly(std::span<const Racer> racers) {
  if (textures_.size() > racers.size())
    std::erase_if(textures_, [&](const auto& own) {
      return std::ranges::count(racers, own.first, &Racer::picture) == 0;
    });
}

const GlTexture& BadgeTextures::operator[](const std::string& badge) {
  if (const auto found = textures_.find(badge); found != textures_.end()) return found->second;
  Picture picture = decodeBadge(badge);
  // Otherwise the colour of clear pixels would seep into the edges of a picture that is drawn small.
  for (glm::u8vec4& pixel : picture.pixels) {
    if (!isPlain_) pixel = {glm::ivec3(pixel) * int{pixel.a} / 255, pixel.a};
  }
  const GlTexture& texture = textures_[badge];
  texture.bind();
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, picture.size.x, picture.size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               picture.pixels.data());
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
  return texture;
}

void BadgeRenderer::draw(const Playback& playback, const Camera& camera) {
  const Scene& scene = playback.session.scene();
  const Settings& world = scene.settings;
  const std::vector<PickedBall> balls = shownBalls(playback, idsOf(scene.racers));
  textures_.keepOnly(scene.racers);
  vertexArray_.bind();
  shader_.use();
  shader_.set("pixels", camera.pixels());
  scissorToWorld(camera, world, 0);
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  for (const Racer& racer : scene.racers) {
    const auto ball = std::ranges::find(balls, racer.ball, &Ball::id);
    if (racer.picture.empty() || ball == balls.end()) continue;
    textures_[racer.picture].bind();
    shader_.set("radius", static_cast<float>(ball->radius * camera.pixelsPerMetre()));
    shader_.set("angle", ball->angle);
    // A ball across a periodic edge shows on both sides.
    const glm::dvec2 wrap = -glm::sign(ball->position - world.size / 2.0) * world.size;
    for (int x = 0; x <= (world.isPeriodic(0) ? 1 : 0); ++x) {
      for (int y = 0; y <= (world.isPeriodic(1) ? 1 : 0); ++y) {
        shader_.set("centre", camera.toPixels(ball->position + wrap * glm::dvec2(x, y)));
        glDrawArrays(GL_TRIANGLE_FAN, 0, 4);
      }
    }
  }
  glDisable(GL_BLEND);
  glDisable(GL_SCISSOR_TEST);
}

}  // namespace balls
