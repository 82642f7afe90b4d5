#include "render/camera.hpp"

#include <glm/geometric.hpp>

#include "fixture.hpp"

namespace balls::test {

TEST(Camera, FitsTheWorldInAnyWindowWithoutStretching) {
  Camera camera({16, 9});
  for (const glm::ivec2 pixels : {glm::ivec2(1280, 720), {300, 900}, {2000, 100}}) {
    camera.resize(pixels);
    const glm::dvec2 span = camera.toPixels({16, 9}) - camera.toPixels({0, 0});
    EXPECT_NEAR(span.x / span.y, 16.0 / 9, 1e-9);
    EXPECT_NEAR(std::max(span.x / pixels.x, span.y / pixels.y), 0.96, 1e-9);
  }
  camera.resize({0, 0});
  EXPECT_GT(camera.pixelsPerMetre(), 0);
}

TEST(Camera, ZoomKeepsThePointUnderTheCursor) {
  Camera camera({16, 9});
  camera.resize({800, 600});
  const glm::dvec2 cursor(200, 410);
  const glm::dvec2 point = camera.toMetres(cursor);
  camera.zoomAbout(cursor, 20, 0.01);
  EXPECT_NEAR(camera.pixelsPerMetre(), 20 * 48, 1e-9);
  EXPECT_LT(glm::distance(camera.toMetres(cursor), point), 1e-9);
}

}  // namespace balls::test
