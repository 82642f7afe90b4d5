#include "render/liquid/liquid_renderer.hpp"

namespace balls {
namespace {

// The balls and their trails have the first two.
constexpr int colourUnit = 2, shapeUnit = 3;

// Of shaders/liquid.frag, by the kind of tile.
constexpr std::array tileDefines{"", "", "#define SURFACE\n", "#define SURFACE\n#define FOAM\n"};

}  // namespace

const Shader& LiquidRenderer::use(const std::string& defines, const BallRenderer* balls) {
  const Shader& shader = shaders_.try_emplace(defines, "patch", "liquid", defines).first->second;
  shader.use();
  shader.set("trails", 1);
  shader.set("colours", colourUnit);
  shader.set("shapes", shapeUnit);
  if (balls != nullptr) balls->giveCoverage(shader);
  return shader;
}

void LiquidRenderer::uploadPictures() {
  const GLuint target = boundFramebuffer();
  const glm::ivec2 nodes = geometry_.tiles * TILE_NODES;
  for (std::size_t k = 0; k < pictures_.size(); ++k) {
    GlFramebuffer& picture = pictures_.at(k);
    glActiveTexture(GL_TEXTURE0 + colourUnit + k);
    if (picture.pixels != nodes) picture.resize(nodes, GL_RGBA8, GL_LINEAR);
    picture.texture.bind();
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, geometry_.vbo);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, nodes.x, nodes.y, GL_RGBA, GL_UNSIGNED_BYTE,
                    bufferOffset(k * nodes.x * nodes.y * sizeof(std::uint32_t)));
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  }
  glActiveTexture(GL_TEXTURE0);
  glBindFramebuffer(GL_FRAMEBUFFER, target);
}

void LiquidRenderer::drawTiles(const Camera& camera, const std::string& defines, const BallRenderer* balls) {
  if (geometry_.vbo == 0) return;
  uploadPictures();
  for (std::size_t kind = layout::TILE_SUNK; kind < layout::TILE_KINDS; ++kind) {
    const Patches& patches = geometry_.patches.at(kind);
    if (patches.corners.empty()) continue;
    const Shader& shader = use(defines + tileDefines.at(kind), balls);
    shader.set("firstNode", geometry_.firstNode);
    shader.set("nodes", geometry_.tiles * TILE_NODES);
    shader.set("pitch", geometry_.pitch);
    shader.set("rimWidth", std::clamp(0.2F * geometry_.spacing, 1.2F, 3 * style_.uiScale));
    shader.set("bubbleOrigin", geometry_.bubbleOrigin);
    shader.set("bubbleSize", std::max(0.8F * geometry_.spacing, 5.0F));
    shader.set("outline", style_.light ? 1.0F : 0.0F);
    if (kind != layout::TILE_SUNK || exposures_ > 0) glEnable(GL_BLEND);
    patches_.draw(patches, shader, camera.pixels());
    glDisable(GL_BLEND);
  }
}

void LiquidRenderer::expose(const Camera& camera) {
  const GLuint target = boundFramebuffer();
  if (moments_.pixels != camera.pixels()) {
    glActiveTexture(GL_TEXTURE0 + colourUnit);
    moments_.resize(camera.pixels(), GL_RGBA16F);
    glActiveTexture(GL_TEXTURE0);
  }
  moments_.bind();
  if (exposures_++ == 0) glClear(GL_COLOR_BUFFER_BIT);
  glBlendFunc(GL_ONE, GL_ONE);
  drawTiles(camera, "", nullptr);
  glBindFramebuffer(GL_FRAMEBUFFER, target);
}

void LiquidRenderer::draw(const Camera& camera, const Scene& scene, const Style& style,
                          const BallRenderer* balls) {
  const std::string defines = balls == nullptr                ? ""
                              : scene.view.trailSeconds() > 0 ? "#define BALLS\n#define TRAILS\n"
                                                              : "#define BALLS\n";
  style_ = style;
  if (exposures_ > 0) expose(camera);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  if (exposures_ == 0) return drawTiles(camera, defines, balls);
  glActiveTexture(GL_TEXTURE0 + colourUnit);
  moments_.texture.bind();
  glActiveTexture(GL_TEXTURE0);
  const Shader& shader = use(defines + "#define BLURRED\n", balls);
  shader.set("exposure", 1 / static_cast<float>(std::exchange(exposures_, 0)));
  glEnable(GL_BLEND);
  patches_.draw(Patches(camera.pixels()), shader, camera.pixels());
  glDisable(GL_BLEND);
}

}  // namespace balls
