// What a run leaves behind, with or without a window.
#pragma once

#include "cli/request.hpp"
#include "core/failures.hpp"
#include "core/stopwatch.hpp"
#include "platform/interrupts.hpp"
#include "run/output_claim.hpp"

namespace balls {

class EventRun;

/// Finds a bad path before the run instead of after it. `more` are outputs that the request does not name.
[[nodiscard]] OutputClaim claimOutputs(const Request& request, const Scene& scene,
                                       std::vector<std::filesystem::path> more = {});

/// Whether a run that ended at once would lose more than its printed report.
bool hasOutputs(const Request& request);

void printWarning(const std::string& warning);

class Outputs : public SeriesFiles {
 public:
  /// The request must outlive it.
  explicit Outputs(const Request& request) : SeriesFiles(request.series, printWarning), request_(&request) {}

  /// With --checkpoint-every; the first is due at once.
  void checkpointIfDue(const Session& session);
  /// The series, --contacts and --save, each whatever becomes of the others.
  void finish(const Session& session, Failures& failures);

 private:
  void save(const Session& session) const;

  const Request* request_;
  Stopwatch clock_;
  double nextCheckpoint_ = -never;
};

/// Those that have not been printed yet, on stderr.
void printWarnings(Simulation& simulation);

/// To the end, or until interrupted(). `between` is called a few times a second.
void runWithProgress(
    Session& session, const std::function<void()>& between = [] {});

/// As EventRun::finish(). If it `heedsInterrupt`, Ctrl+C stops it.
Json traceWithProgress(EventRun& events, const std::vector<Component>& components, bool heedsInterrupt,
                       std::optional<std::uint64_t> rayCount = {});

}  // namespace balls
