#include <cmath>

#include "app/offscreen.hpp"
#include "app/painter.hpp"
#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/progress_bar.hpp"
#include "cli/report.hpp"
#include "cli/requested_scene.hpp"
#include "io/film.hpp"

namespace balls {

int recordCommand(const Request& request) {
  if (!request.seconds || request.output.empty())
    throw Error("`balls record` needs --seconds S and --output FILE");
  const auto frames = std::max<std::uint64_t>(
      1, static_cast<std::uint64_t>(std::round(*request.seconds * request.framesPerSecond)));
  const glm::ivec2 pixels = request.window.resolution.value_or(glm::ivec2(1920, 1080));
  Outputs outputs(request);
  Scene scene = requestedScene(request);
  Film film(request.output, pixels, request.framesPerSecond, frames == 1);

  const Offscreen offscreen(pixels);
  const DrawingDevice drawing = openForDrawing(chooseDevice(request.device), request.window.sharing);
  const Style style{request.window.light, request.window.trails || scene.view.trails,
                    std::max(1.0F, static_cast<float>(pixels.y) / 1080)};
  Player player(*drawing.device, std::move(scene), outputs.runLength());
  Painter painter(drawing, request.window.drawing);
  Camera camera(player.simulation().settings().size);
  camera.resize(pixels);
  catchInterrupts();
  fmt::print(stderr, "{}\n", drawing.why);

  ProgressBar bar;
  const double start = player.simulation().time() + request.length.warmup;
  for (bool done = false; !done;) {
    // In slices, so that a long warm-up or a slow frame still shows progress and heeds Ctrl+C.
    const double time =
        start + static_cast<double>(film.frames()) * player.timeRate() / request.framesPerSecond;
    const bool arrived = player.playTo(time, 0.2);
    printWarnings(player.simulation());
    if (arrived) {
      player.events().update(player.simulation().components().standing(), time);
      painter.paint(player, camera, style);
      film.add(readPixels(pixels));
    }
    done = film.frames() == frames || interrupted();
    bar.show(static_cast<double>(film.frames()) / static_cast<double>(frames),
             fmt::format("frame {} of {}, t = {:.4g} s", film.frames(), frames, player.simulation().time()),
             done);
  }
  if (film.frames() == 0) throw Error("interrupted before the first frame");
  film.finish();
  outputs.finish(player.scene(), player.simulation());
  fmt::print(stderr, "Wrote {} frame{} to {}\n", film.frames(), film.frames() == 1 ? "" : "s",
             request.output.string());
  if (request.json) {
    Json report = runReport(player.simulation(), player.schedule());
    report.update({{"frames", film.frames()}, {"sharing", drawing.shared}});
    printReport(report, true);
  }
  return interruptStatus();
}

}  // namespace balls
