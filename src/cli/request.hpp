#pragma once

#include <string>

#include "compute/device_list.hpp"
#include "io/kernel_trust.hpp"
#include "rays/trace_options.hpp"
#include "render/options.hpp"
#include "run/run_record.hpp"
#include "run/scene_request.hpp"

namespace balls {

/// What the command line asks for.
struct Request : SceneRequest {
  std::string command = "window";  ///< or the first word, if that is one of `commands`
  std::filesystem::path save;
  std::filesystem::path contacts;
  bool json = false;
  std::shared_ptr<KernelTrust> trust;
  RunLength length;
  WindowOptions window;
  SeriesRequest series;
  CheckpointInterval checkpoints;
  std::filesystem::path output;
  std::optional<double> seconds;
  double framesPerSecond = 60;
  std::filesystem::path event;
  std::vector<std::filesystem::path> folders;  ///< of events to read
  TraceOptions trace;

  bool full = false;
  std::string only;
  std::string helpText;
};

/// Throws Error for anything wrong.
Request parseCommandLine(const std::vector<std::string>& arguments);

/// As workingDevice(), and its news are printed.
DeviceInfo deviceFor(const Request& request, const Scene& scene = {});

/// As sceneFor(), and its warnings are printed. Throws Error if it has kernels that may not run, unless a
/// window is to ask.
Scene requestedScene(const Request& request, const std::string& fallback = "bounce");

}  // namespace balls
