#pragma once

#include <map>
#include <string>

#include "app/options.hpp"
#include "physics/schedule.hpp"
#include "setup/scaling.hpp"

namespace balls {

enum class Command { window, run, devices, bench, validate, scenes, record, version, help };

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
