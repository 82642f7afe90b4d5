#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/progress_bar.hpp"
#include "cli/shoot.hpp"
#include "io/outputs/output_paths.hpp"
#include "io/pictures/scene_picture.hpp"
#include "io/scene_file.hpp"
#include "platform/console.hpp"
#include "render/offscreen.hpp"
#include "session/rehearsal.hpp"
#include "sound/soundtrack.hpp"

namespace balls {
namespace {

FilmPlan planOf(const Request& request, const Scene& scene) {
  FilmPlan plan{request.output, request.window.resolution.value_or(scene.film.pixels()),
                request.framesPerSecond, request.seconds ? request.seconds : scene.film.seconds};
  const Provenance provenance{scene.name, scene.settings.seed, deviceFor(request, scene).name};
  plan.comment = provenance.sentence();
  if (plan.isPictures()) plan.notes = pictureNotes(&scene, provenance);
  if (!plan.seconds) throw Error("`balls record` needs --seconds S, or a scene with `seconds` under [film]");
  // A scene's own wish for sound does not stand in the way of a GIF or of pictures.
  const bool isVideo = plan.ending() == ".mp4" || plan.ending() == ".webm";
  if (scene.film.sound && (isVideo || request.changes.has("film.sound"))) plan.sampleRate = sampleRate;
  if (plan.ending() == ".mp4" && plan.size % 2 != glm::ivec2(0))
    tell("An MP4 has an even size, so this one is {}x{}\n", plan.size.x + plan.size.x % 2,
         plan.size.y + plan.size.y % 2);
  return plan;
}

// Its sound, and those of an earlier take's pictures that are inputs.
std::vector<std::filesystem::path> otherFilesOf(const FilmPlan& plan,
                                                const std::vector<std::filesystem::path>& inputs) {
  std::vector<std::filesystem::path> files{plan.soundPath()};
  std::ranges::copy_if(plan.earlierTake(), std::back_inserter(files), [&](const std::filesystem::path& file) {
    return std::ranges::any_of(inputs,
                               [&](const std::filesystem::path& input) { return isSameFile(input, file); });
  });
  return files;
}

void checkCaptions(const Scene& scene) {
  std::vector<std::string> captions{scene.view.caption};
  for (const Cue& cue : scene.timeline.cues()) {
    if (const Set own = Set(cue.set).under("view.caption"); !own.values.empty())
      captions.push_back(changed({}, own).view.caption);
  }
  std::string missing;
  for (const std::string& caption : captions) {
    if (!caption.empty()) lettering(caption, 8, &missing);
  }
  if (!missing.empty())
    printWarning(fmt::format("the built-in font has no '{}', so a caption shows a box for it", missing));
}

Buffer<std::uint32_t> rehearse(Device& device, const Scene& scene, const FilmPlan& plan, double warmup) {
  if (scene.film.picture.empty()) return {};
  Rehearsal rehearsal(device, scene, warmup, static_cast<double>(plan.frames() - 1) / plan.rate());
  ProgressBar bar;
  for (bool done = false; !done;) {
    done = rehearsal.advance(0.2);
    if (interrupted()) throw Error("interrupted before the first frame");
    bar.show(done ? 1 : rehearsal.time() / scene.film.pictureAt.value_or(rehearsal.end()),
             fmt::format("a first run, for the picture: t = {:.4g} s", rehearsal.time()), done);
  }
  tell("The balls form the picture at t = {:.4g} s{}\n", rehearsal.time(),
       rehearsal.time() > rehearsal.end() ? fmt::format(", but the film ends at {:.4g} s", rehearsal.end())
                                          : "");
  return {device, rehearsal.tints()};
}

}  // namespace

int recordCommand(const Request& request) {
  if (request.output.empty()) throw Error("`balls record` needs --seconds S and --output FILE");
  const Scene scene = requestedScene(request);
  if (!scene.film.picture.empty()) pictureOf(scene);
  checkCaptions(scene);
  const FilmPlan plan = planOf(request, scene);
  const OutputClaim claim = claimOutputs(request, scene, otherFilesOf(plan, inputsOf(request, scene)));
  Outputs outputs(request);
  catchInterrupts();
  Film film(plan, printWarning);
  const Offscreen offscreen(plan.size);
  const DrawingDevice drawing = openForDrawing(deviceFor(request, scene), request.window.sharing);
  tell("{}\n", drawing.why);

  SceneRenderer renderer(drawing, request.window.drawing, false);
  renderer.tints = rehearse(*drawing.device, scene, plan, request.length.warmup);
  Playback playback(*drawing.device, scene, request.length);
  Simulation& simulation = playback.session.simulation();
  ProgressBar bar;
  const auto goesOn = [&] {
    printWarnings(simulation);
    const bool done = film.frames() == plan.frames() || interrupted();
    bar.show(static_cast<double>(film.frames()) / static_cast<double>(plan.frames()),
             fmt::format("frame {} of {}, t = {:.4g} s", film.frames(), plan.frames(), simulation.time()),
             done);
    return !done;
  };
  const Style style{request.window.light,
                    std::max(1.0F, static_cast<float>(std::min(plan.size.x, plan.size.y)) / 1080)};
  Shoot shoot(playback, renderer, film, style, simulation.time() + request.length.warmup, goesOn);
  shoot.showsMarks = request.window.overlay;

  // Whatever stops it, the frames so far make a film.
  Failures failures;
  bool isIntact = false;
  failures.attempt([&] {
    while (shoot.addFrame() && goesOn()) {
    }
    if (film.frames() == 0) throw Error("interrupted before the first frame");
    isIntact = true;
  });
  if (film.frames() == 0) failures.raise();
  Json report;
  if (isIntact || film.hasFailed()) outputs.finish(playback.session, failures);
  if (isIntact) {
    failures.attempt([&] {
      if (request.json) report = runReport(playback.session);
      shoot.finishSound();
    });
  }
  if (!film.hasFailed()) {
    failures.attempt([&] {
      film.finish();
      tell("Wrote {} frame{} to {}\n", film.frames(), film.frames() == 1 ? "" : "s", request.output.string());
    });
  }
  failures.raise();
  if (request.json) {
    report.update(
        {{"frames", film.frames()},
         {"sharing", drawing.shared},
         {"rendered_frames_per_second", static_cast<double>(film.frames()) / shoot.drawingSeconds()}});
    printReport(report, true);
  }
  return interruptStatus();
}

}  // namespace balls
