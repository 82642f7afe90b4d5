#pragma once

#include <map>
#include <string>

#include "app/options.hpp"
#include "engine/schedule.hpp"
#include "setup/scaling.hpp"
#include "transport/ray_run.hpp"

namespace balls {

enum class Command { window, run, devices, bench, validate, scenes, record, trace, history, version, help };

/// What the command line asks for.
struct Request {
  Command command = Command::window;
  std::optional<std::string> scene;
  Scaling scaling;
  std::map<std::string, std::string, std::less<>> settings;  ///< by name in settingTable()
  std::optional<Colouring> colouring;
  std::optional<double> timeRate;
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
  std::optional<std::uint32_t> bounces;
  std::optional<std::uint32_t> records;
  bool full = false;
  std::string only;
  std::string helpText;

  /// A scene's name or file, or a file to load.
  void takeSceneWord(const std::string& word);
  /// Overrides what the flags name.
  void applyTo(Settings& target) const;
};

/// Throws Error for anything wrong.
Request parseCommandLine(int argc, const char* const* argv);

}  // namespace balls
