#include "app/application.hpp"
#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "platform/console.hpp"
#include "session/rehearsal.hpp"

namespace balls {

int windowCommand(const Request& request) {
  const SceneSource source = [&](const std::string& name) {
    if (name.empty()) return requestedScene(request);
    Request other;
    other.device = request.device;
    other.trust = request.trust;
    if (request.changes.has("film.sound")) other.changes = request.changes.under("film.sound");
    other.takeSceneWord(name);
    return requestedScene(other);
  };
  Scene scene = source("");
  const OutputClaim claim = claimOutputs(request, scene);
  Outputs outputs(request);
  if (!scene.film.picture.empty()) pictureOf(scene);
  const RunLength length = outputs.sampled(request.length, scene);
  Display display(request.window);
  const DeviceInfo device = deviceFor(request, scene);
  Application application(display, device, std::move(scene), source, length);
  tell("{}\n", application.drawing().why);
  catchInterrupts();
  const Session& session = application.session();
  outputs.follow(session);
  Failures failures;
  application.run(hasOutputs(request), failures);
  outputs.finish(session, failures);
  failures.raise();
  if (request.json) {
    Json report = runReport(session);
    report.update({{"frames", application.pacer().frames()},
                   {"frames_per_second", application.pacer().overallFramesPerSecond()},
                   {"longest_frame", application.pacer().longestFrame()},
                   {"fans", application.renderer().fans()},
                   {"sharing", application.drawing().shared},
                   {"gravity", session.scene().settings.gravity},
                   {"time_rate", session.scene().view.timeRate}});
    printReport(report, true);
  }
  return interruptStatus();
}

}  // namespace balls
