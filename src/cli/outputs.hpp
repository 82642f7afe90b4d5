// What a run leaves behind, with or without a window.
#pragma once

#include "cli/request.hpp"
#include "io/files.hpp"
#include "platform/host.hpp"
#include "session/session.hpp"

namespace balls {

class Outputs {
 public:
  /// Finds a bad path before the run instead of after it.
  explicit Outputs(const Request& request);

  /// The request's, with the sampling for --log and --trajectory. Valid while this object lives.
  [[nodiscard]] RunLength runLength();
  void finish(const Session& session);

 private:
  void sample(Simulation& simulation, double time);

  const Request* request_;
  std::optional<AtomicFile> log_;
  std::optional<AtomicFile> trajectory_;
  Measurements last_;
};

/// Those that have not been printed yet, on stderr.
void printWarnings(Simulation& simulation);

/// To the end, or until interrupted().
void runWithProgress(Session& session);

}  // namespace balls
