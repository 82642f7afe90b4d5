#include <cmath>

#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/progress_bar.hpp"
#include "io/pictures/film.hpp"
#include "render/offscreen.hpp"
#include "render/scene_renderer.hpp"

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
  const Style style{.light = request.window.light,
                    .uiScale = std::max(1.0F, static_cast<float>(pixels.y) / 1080)};
  Playback playback(*drawing.device, std::move(scene), outputs.runLength());
  const Session& session = playback.session;
  SceneRenderer renderer(drawing, request.window.drawing);
  Camera camera(session.simulation().settings().size);
  camera.resize(pixels);
  catchInterrupts();
  fmt::print(stderr, "{}\n", drawing.why);

  ProgressBar bar;
  const double start = session.simulation().time() + request.length.warmup;
  for (bool done = false; !done;) {
    // In slices, so that a long warm-up or a slow frame still shows progress and heeds Ctrl+C.
    const double time =
        start + static_cast<double>(film.frames()) * playback.timeRate() / request.framesPerSecond;
    const bool arrived = playback.playTo(time, 0.2);
    printWarnings(session.simulation());
    if (arrived) {
      Scene shown = session.scene();
      shown.apparatus.components = session.simulation().components().standing();
      session.events().update(shown.apparatus.components, time);
      renderer.genVertices(playback, camera, 1 / request.framesPerSecond);
      renderer.drawFans(playback, camera, style, shown);
      film.add(readPixels(pixels));
    }
    done = film.frames() == frames || interrupted();
    bar.show(static_cast<double>(film.frames()) / static_cast<double>(frames),
             fmt::format("frame {} of {}, t = {:.4g} s", film.frames(), frames, session.simulation().time()),
             done);
  }
  if (film.frames() == 0) throw Error("interrupted before the first frame");
  film.finish();
  outputs.finish(session);
  fmt::print(stderr, "Wrote {} frame{} to {}\n", film.frames(), film.frames() == 1 ? "" : "s",
             request.output.string());
  if (request.json) {
    Json report = runReport(session.simulation(), session.schedule());
    report.update({{"frames", film.frames()}, {"sharing", drawing.shared}});
    printReport(report, true);
  }
  return interruptStatus();
}

}  // namespace balls
