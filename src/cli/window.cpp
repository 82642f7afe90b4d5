#include "app/application.hpp"
#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/report.hpp"
#include "cli/requested_scene.hpp"

namespace balls {

int windowCommand(const Request& request) {
  Outputs outputs(request);
  const SceneSource source = [&](const std::string& name) {
    if (name.empty()) return requestedScene(request);
    Request other;
    other.takeSceneWord(name);
    return requestedScene(other);
  };
  Scene scene = source("");
  Application application(chooseDevice(request.device), std::move(scene), source, outputs.runLength(),
                          request.window);
  fmt::print(stderr, "{}\n", application.drawing().why);
  catchInterrupts();
  application.run(interrupted);

  const Player& player = application.player();
  outputs.finish(player.scene(), player.simulation());
  if (request.json) {
    Json report = runReport(player.simulation(), player.schedule());
    report["frames"] = application.frames();
    report["frames_per_second"] = application.framesPerSecond();
    report["fans"] = application.painter().fans();
    report["sharing"] = application.drawing().shared;
    report["gravity"] = player.simulation().settings().gravity;
    report["time_rate"] = player.timeRate();
    printReport(report, true);
  }
  return interruptStatus();
}

}  // namespace balls
