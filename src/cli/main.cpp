#include "cli/commands.hpp"
#include "core/waiting.hpp"
#include "io/scene_writer.hpp"
#include "platform/console.hpp"
#include "run/device_trial.hpp"

namespace balls {

int textCommand(const Request& request) {
  const std::string& key = request.command;
  const std::string text = key == "help"      ? request.helpText
                           : key == "version" ? std::string(programVersion)
                                              : sceneReference();
  if (request.json) printReport({{key, text}}, true);
  if (!request.json) say("{}", key == "version" ? "balls " + text + "\n" : text);
  return 0;
}

}  // namespace balls

static int runCommandLine(int argc, char** argv) {
  try {
    const std::vector<std::string> arguments = balls::openConsole(argc, argv);
    balls::serveTrial(arguments);
    const balls::Request request = balls::parseCommandLine(arguments);
    if (request.command == "window") balls::leaveOwnConsole();
    const int status = balls::commands.at(request.command)(request);
    balls::requireResultWritten();
    return status;
  } catch (const balls::Cancelled&) {
    return 0;
  } catch (const std::bad_alloc&) {
    balls::tellFailure("this computer ran out of memory. Try fewer balls");
  } catch (const std::exception& error) {
    balls::tellFailure(error.what());
  }
  return 1;
}

int main(int argc, char** argv) {
  const int status = runCommandLine(argc, argv);
  if (!balls::hasAbandonedJobs()) return status;
  std::fflush(nullptr);
  std::_Exit(status);
}
