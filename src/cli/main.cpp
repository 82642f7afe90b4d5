#include <cstdio>

#include "cli/commands.hpp"
#include "io/scene_writer.hpp"

namespace balls {

int textCommand(const Request& request) {
  const std::string& key = request.command;
  const std::string text = key == "help"      ? request.helpText
                           : key == "version" ? std::string(programVersion)
                                              : sceneReference();
  if (request.json) printReport({{key, text}}, true);
  if (!request.json) fmt::print("{}", key == "version" ? "balls " + text + "\n" : text);
  return 0;
}

}  // namespace balls

int main(int argc, char** argv) {
  try {
    const balls::Request request = balls::parseCommandLine(argc, argv);
    const int status = balls::commands.at(request.command)(request);
    if (std::fflush(stdout) != 0) throw balls::Error("cannot write the result to stdout");
    return status;
  } catch (const std::bad_alloc&) {
    std::fputs("balls: this computer ran out of memory. Try fewer balls\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "balls: %s\n", error.what());
  }
  return 1;
}
