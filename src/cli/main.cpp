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

static int runCommandLine(int argc, char** argv) {
  try {
    const std::vector<std::string> arguments = openConsole(argc, argv);
    serveTrial(arguments);
    const Request request = parseCommandLine(arguments);
    if (request.command == "window") leaveOwnConsole();
    const int status = commands.at(request.command)(request);
    requireResultWritten();
    return status;
  } catch (const Cancelled&) {
    return 0;
  } catch (const std::bad_alloc&) {
    tellFailure("this computer ran out of memory. Try fewer balls");
  } catch (const std::exception& error) {
    tellFailure(error.what());
  }
  return 1;
}

}  // namespace balls

int main(int argc, char** argv) {
  const int status = balls::runCommandLine(argc, argv);
  if (!balls::hasAbandonedJobs()) return status;
  std::fflush(nullptr);
  std::_Exit(status);
}
