#pragma once

#include <string>

#include "io/scene_reader.hpp"
#include "rays/ray_run.hpp"
#include "render/options.hpp"
#include "session/schedule.hpp"

namespace balls {

/// What the command line asks for.
struct Request {
  std::string command = "window";  ///< or the first word, if that is one of `commands`
  std::optional<std::string> scene;
  std::optional<std::uint64_t> count;
  Set changes;  ///< --set, and the flags that are short for it
  std::optional<std::size_t> device;
  std::filesystem::path load;
  std::filesystem::path save;
  bool json = false;
  RunLength length;
  WindowOptions window;
  std::filesystem::path log;
  std::filesystem::path trajectory;
  std::filesystem::path output;
  std::optional<double> seconds;
  double framesPerSecond = 60;
  std::filesystem::path event;
  std::vector<std::filesystem::path> folders;  ///< of events to read
  TraceOptions trace;

  bool full = false;
  std::string only;
  std::string helpText;

  /// A scene's name or file, or a file to load.
  void takeSceneWord(const std::string& word);
};

/// Throws Error for anything wrong.
Request parseCommandLine(int argc, const char* const* argv);

/// The scene that a request names, or `fallback`, with its flags and its --load applied.
Scene requestedScene(const Request& request, const std::string& fallback = "bounce");

}  // namespace balls
