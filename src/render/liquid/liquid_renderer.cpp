#include "render/liquid/liquid_renderer.hpp"

namespace balls {
namespace {

// The balls and their trails have the first two.
constexpr int colourUnit = 2, shapeUnit = 3;

// In nodes: two triangles for each run of tiles of this kind. The first row and column reach back to the
// walls.
std::vector<glm::vec2> trianglesOf(const LiquidGeometry& geometry, std::uint8_t kind) {
  const auto corner = [](int tile) { return tile == 0 ? -1.0F : static_cast<float>(tile * TILE_NODES); };
  std::vector<glm::vec2> corners;
  for (int y = 0; y < geometry.tiles.y; ++y) {
    const std::uint8_t* row = &geometry.kinds[static_cast<std::size_t>(y) * geometry.tiles.x];
    for (int x = 0; x < geometry.tiles.x; ++x) {
      if (row[x] != kind) continue;
      const glm::vec2 low(corner(x), corner(y));
      while (x + 1 < geometry.tiles.x && row[x + 1] == kind) ++x;
      const glm::vec2 high(corner(x + 1), corner(y + 1));
      corners.insert(corners.end(), {low, {high.x, low.y}, high, low, high, {low.x, high.y}});
    }
  }
  return corners;
}

}  // namespace

const Shader& LiquidRenderer::use(const char* vertexName, const std::string& defines,
                                  const BallRenderer* balls) {
  const Shader& shader = shaders_.try_emplace(defines, vertexName, "liquid", defines).first->second;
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
  if (geometry_.kinds.empty()) return;
  uploadPictures();
  vertexArray_.bind();
  bindVertices(corners_.id(), sizeof(glm::vec2), {{0, 2}});
  for (const std::uint8_t kind : {layout::TILE_SUNK, layout::TILE_SURFACE}) {
    const std::vector<glm::vec2> corners = trianglesOf(geometry_, kind);
    if (corners.empty()) continue;
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(corners.size() * sizeof(glm::vec2)), corners.data(),
                 GL_STREAM_DRAW);
    const Shader& shader =
        use("liquid", defines + (kind == layout::TILE_SURFACE ? "#define SURFACE\n" : ""), balls);
    shader.set("pixels", camera.pixels());
    shader.set("firstNode", geometry_.firstNode);
    shader.set("nodes", geometry_.tiles * TILE_NODES);
    shader.set("pitch", geometry_.pitch);
    shader.set("rimWidth", std::clamp(0.2F * geometry_.spacing, 1.0F, 3 * style_.uiScale));
    shader.set("bubbleOrigin", geometry_.bubbleOrigin);
    shader.set("bubbleSize", std::max(0.8F * geometry_.spacing, 5.0F));
    shader.set("edgeTint", style_.light ? glm::vec3(0.35, 0.66, 0.9) : glm::vec3(1));
    if (kind == layout::TILE_SURFACE || exposures_ > 0) glEnable(GL_BLEND);
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(corners.size()));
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
  // Whole pixels, so that the world's walls stay clear.
  const Region stage = camera.stage();
  const glm::ivec2 low(glm::clamp(glm::round(camera.toPixels({0, 0})), stage.low, stage.high));
  const glm::ivec2 high(glm::clamp(glm::round(camera.toPixels(scene.settings.size)), stage.low, stage.high));
  glScissor(low.x, low.y, high.x - low.x, high.y - low.y);
  glEnable(GL_SCISSOR_TEST);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  if (exposures_ == 0) {
    drawTiles(camera, defines, balls);
  } else {
    glActiveTexture(GL_TEXTURE0 + colourUnit);
    moments_.texture.bind();
    glActiveTexture(GL_TEXTURE0);
    use("compose", defines + "#define BLURRED\n", balls)
        .set("exposure", 1 / static_cast<float>(std::exchange(exposures_, 0)));
    glEnable(GL_BLEND);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDisable(GL_BLEND);
  }
  glDisable(GL_SCISSOR_TEST);
}

}  // namespace balls
