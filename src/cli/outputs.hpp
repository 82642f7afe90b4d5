// What a run leaves behind, with or without a window.
#pragma once

#include "cli/request.hpp"
#include "platform/host.hpp"
#include "run/event_run.hpp"

namespace balls {

class Outputs : public SeriesFiles {
 public:
  /// Finds a bad path before the run instead of after it.
  explicit Outputs(const Request& request);

  /// With --save.
  void finish(const Session& session);

 private:
  std::filesystem::path save_;
};

/// Those that have not been printed yet, on stderr.
void printWarnings(Simulation& simulation);

/// To the end, or until interrupted().
void runWithProgress(Session& session);

/// As EventRun::finish(). If it `heedsInterrupt`, Ctrl+C stops it.
Json traceWithProgress(EventRun& events, const std::vector<Component>& components, bool heedsInterrupt,
                       std::optional<std::uint64_t> rayCount = {});

}  // namespace balls
