#include "render/liquid/liquid_picture.hpp"

#include "compute/kernel.hpp"
#include "layouts/step.h"

namespace balls {
namespace {

constexpr const char* paintKernels = "render/liquid_paint.cl";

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
}

LiquidGeometry LiquidPicture::generate(const FrameState& frame, const Camera& camera, double lag,
                                       const Buffer<std::uint32_t>& tints) {
  if (!seen_.fill(frame, camera, lag, tints)) return {};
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
  return {.vbo = pictures_.id(),
          .tiles = seen_.tiles(),
          .firstNode = camera.toPixels(seen_.firstNode()),
          .bubbleOrigin = camera.toPixels({0, risen}),
          .pitch = static_cast<float>(pitch * camera.pixelsPerMetre()),
          .spacing = static_cast<float>(spacing * camera.pixelsPerMetre()),
          .kinds = kinds_.read(tiles)};
}

}  // namespace balls
