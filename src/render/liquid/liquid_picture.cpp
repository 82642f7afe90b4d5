#include "render/liquid/liquid_picture.hpp"

#include "compute/kernel.hpp"
#include "layouts/step.h"

namespace balls {
namespace {

constexpr const char* paintKernels = "render/liquid_paint.cl";

// Each run of like tiles in a row is a patch. They stop at whole pixels, so that the world's walls stay
// clear.
void layPatches(std::span<const std::uint8_t> kinds, const Camera& camera, LiquidGeometry& geometry) {
  const Region stage = camera.stage();
  const glm::dvec2 low = glm::clamp(glm::round(camera.toPixels({0, 0})), stage.low, stage.high),
                   high = glm::clamp(glm::round(camera.toPixels(camera.world())), stage.low, stage.high);
  const auto corner = [&](int x, int y) {
    const glm::dvec2 node(x == 0 ? -1 : x * TILE_NODES, y == 0 ? -1 : y * TILE_NODES);
    return glm::ivec2(
        glm::clamp(glm::round(glm::dvec2(geometry.firstNode) + node * double{geometry.pitch}), low, high));
  };
  const glm::ivec2 pixels = camera.pixels();
  int covered = 0;  // the rows of pixels that are done
  for (int y = 0; y < geometry.tiles.y; ++y) {
    const auto row = kinds.subspan(static_cast<std::size_t>(y) * geometry.tiles.x, geometry.tiles.x);
    glm::ivec2 open(0, corner(0, y).y);
    for (int x = 0, end = 0; x < geometry.tiles.x; x = end) {
      while (end < geometry.tiles.x && row[end] == row[x]) ++end;
      if (row[x] == layout::TILE_DRY) continue;
      const glm::ivec2 from = corner(x, y), to = corner(end, y + 1);
      geometry.patches.at(row[x]).add(from, to);
      if (row[x] != layout::TILE_SUNK) continue;
      geometry.uncovered.add({0, std::exchange(covered, to.y)}, {pixels.x, from.y});
      geometry.uncovered.add(open, {from.x, to.y});
      open.x = to.x;
    }
    geometry.uncovered.add(open, {pixels.x, covered});
  }
  geometry.uncovered.add({0, covered}, pixels);
}

}  // namespace

void LiquidPicture::findLight(const FrameState& frame, const LiquidNodes& whole) {
  const layout::LiquidView& view = whole.view();
  const std::size_t cells = static_cast<std::size_t>(view.lightSize.x) * view.lightSize.y;
  surfaceLengths_.reserve(*device_, cells);
  entering_.reserve(*device_, cells);
  light_.reserve(*device_, cells);
  surfaceLengths_.clear();
  Kernel(*device_, paintKernels, "admitLight")
      .run(whole.strips(*device_), whole.arguments(), surfaceLengths_);
  const std::uint32_t walls = frame.nextStep().walls;
  Kernel(*device_, paintKernels, "spreadLightAside")
      .run(device_->spread(view.lightSize.y), whole.arguments(), walls, surfaceLengths_, entering_);
  Kernel(*device_, paintKernels, "spreadLightDown")
      .run(device_->spread(view.lightSize.x), view, walls, entering_, light_);
  Kernel(*device_, paintKernels, "scatterLight")
      .run(device_->spread(view.lightSize.y), whole.arguments(), walls, entering_, light_);
}

LiquidGeometry LiquidPicture::generate(const FrameState& frame, const Camera& camera, double lag,
                                       const Buffer<std::uint32_t>& tints) {
  if (!seen_.fill(frame, camera, lag, tints)) return {.uncovered = Patches(camera.pixels())};
  seen_.addDetail(frame);
  const glm::dvec2 world = frame.settings().size;
  const Region seen = camera.seen();
  if (std::max(seen.low.x, seen.low.y) <= 0 && seen.high.x >= world.x && seen.high.y >= world.y) {
    findLight(frame, seen_);
  } else {
    // The surface that lights the view may lie outside it.
    Camera fitted(world);
    fitted.resize(glm::max(camera.pixels() / 2, 64));
    whole_.fill(frame, fitted, lag, tints);
    findLight(frame, whole_);
  }

  const double pitch = seen_.view().pitch, spacing = liquidSpacing(frame);
  const auto mist = static_cast<float>(std::clamp(5 * pitch / spacing - 2.5, 0.0, 2.0));
  // It starts again now and then, for the sake of single precision.
  const double rise = std::sqrt(std::abs(frame.settings().gravity) * spacing) / 2;
  const double risen = std::fmod(rise * (frame.time() - lag), 1024 * spacing);
  const std::size_t tiles = seen_.tileCount();
  kinds_.reserve(*device_, tiles);
  pictures_.fill(2 * tiles * TILE_NODES * TILE_NODES * sizeof(std::uint32_t), [&](const RawBuffer& pictures) {
    Kernel(*device_, paintKernels, "paintNodes")
        .run(seen_.strips(*device_), seen_.arguments(), light_, mist, pictures);
    Kernel(*device_, paintKernels, "sortTiles")
        .run(device_->spread(tiles), seen_.view(), seen_.reached(), pictures, kinds_);
  });
  LiquidGeometry geometry{.vbo = pictures_.id(),
                          .tiles = seen_.tiles(),
                          .firstNode = camera.toPixels(seen_.firstNode()),
                          .bubbleOrigin = camera.toPixels({0, risen}),
                          .pitch = static_cast<float>(pitch * camera.pixelsPerMetre()),
                          .spacing = static_cast<float>(spacing * camera.pixelsPerMetre())};
  layPatches(kinds_.read(tiles), camera, geometry);
  return geometry;
}

}  // namespace balls
