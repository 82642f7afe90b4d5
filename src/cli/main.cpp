#include <cstdio>

#include "cli/commands.hpp"
#include "cli/report.hpp"

namespace balls {
namespace {

int printText(const Request& request, const char* key, const std::string& value, const std::string& text) {
  if (request.json) {
    printReport({{key, value}}, true);
  } else {
    fmt::print("{}", text);
  }
  return 0;
}

int dispatch(const Request& request) {
  switch (request.command) {
    case Command::run:
      return runCommand(request);
    case Command::devices:
      return devicesCommand(request);
    case Command::scenes:
      return scenesCommand(request);
    case Command::record:
      return recordCommand(request);
    case Command::trace:
      return traceCommand(request);
    case Command::history:
      return historyCommand(request);
    case Command::bench:
      return benchCommand(request);
    case Command::validate:
      return validateCommand(request);
    case Command::version:
      return printText(request, "version", BALLS_VERSION, "balls " BALLS_VERSION "\n");
    case Command::help:
      return printText(request, "help", request.helpText, request.helpText);
    case Command::window:
      break;
  }
  return windowCommand(request);
}

}  // namespace
}  // namespace balls

int main(int argc, char** argv) {
  try {
    const int status = balls::dispatch(balls::parseCommandLine(argc, argv));
    if (std::fflush(stdout) != 0) throw balls::Error("cannot write the result to stdout");
    return status;
  } catch (const std::bad_alloc&) {
    std::fputs("balls: this computer ran out of memory. Try fewer balls\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "balls: %s\n", error.what());
  }
  return 1;
}
