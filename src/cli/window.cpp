#include "app/application.hpp"
#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/report.hpp"
#include "cli/requested_scene.hpp"

namespace balls {

int windowCommand(const Request& request) {
  checkOutputs(request);
  Scene scene = requestedScene(request);
  Application application(chooseDevice(request.device), std::move(scene), request.length, request.window);
  fmt::print(stderr, "{}\n", application.drawing().why);
  catchInterrupts();
  application.run(interrupted);

  const Player& player = application.player();
  saveOutputs(request, player.simulation());
  if (request.json) {
    Json report = runReport(player.simulation(), player.schedule());
    report["frames"] = application.frames();
    report["frames_per_second"] = application.framesPerSecond();
    report["sharing"] = application.drawing().shared;
    report["gravity"] = player.simulation().settings().gravity;
    report["time_rate"] = player.timeRate();
    printReport(report, true);
  }
  return interruptStatus();
}

}  // namespace balls
