#pragma once

#include <memory>

#include "core/stopwatch.hpp"
#include "engine/simulation.hpp"
#include "rays/event_index.hpp"
#include "rays/gensteps.hpp"

namespace balls {

class BallHistories;
class Tracer;

/// The rays and histories that a window shows, kept up with one simulation, which it must not outlive.
class LiveEvents {
 public:
  enum class Kind { beams, glow, balls };

  /// The particles of one kind: rays from sources, the light that balls have lately made, or the balls.
  struct Layer {
    Kind kind;
    const Event* event;
    std::vector<HistoryRow> table{};
    /// Of the history that is picked, from 1; 0 if there is none, and UNRANKED - 1, which no row has, if it
    /// has died out.
    std::uint32_t pickedRank = 0;
  };

  LiveEvents(Simulation& simulation, Optics optics);
  ~LiveEvents();

  /// Once a frame, with the components as they are shown.
  void update(const std::vector<Component>& components, double time);
  /// While they are being moved. The next update() traces them.
  void showSources(const std::vector<Source>& sources);
  /// Balls get histories from when this is turned on. Those that make light always have them.
  void watchBalls(bool wanted);
  [[nodiscard]] bool watchesBalls() const { return balls_ != nullptr; }
  /// Shows one history alone, or all again if it is the one that was picked.
  void togglePick(Kind kind, std::uint64_t code);
  void clearPick() {
    if (pick_) togglePick(pick_->first, pick_->second);
  }

  [[nodiscard]] const std::vector<Layer>& layers() const { return layers_; }
  [[nodiscard]] const Layer* picked() const;
  /// What the components counted of the beams; empty if there are none.
  [[nodiscard]] const std::vector<ComponentReading>& readings() const { return readings_; }
  /// s: how long a stretch of the balls' light is shown.
  [[nodiscard]] double fade() const { return 0.1 * lifetime_; }

 private:
  void traceGlow(double time);
  void traceBeams();
  /// False if the rays would make more than `maxSteps` in all.
  bool traceInto(Kind kind, Event& event, const Gensteps& gensteps, std::uint32_t bounces,
                 std::uint64_t maxSteps);
  void index(Kind kind);

  Simulation* simulation_;
  Optics optics_;
  std::uint64_t maxRays_;
  std::uint64_t thinning_ = 1;  // of the beams
  double lifetime_;
  std::vector<Component> components_;
  std::unique_ptr<Tracer> tracer_;
  Event beams_;
  Event glow_;
  std::unique_ptr<BallHistories> balls_;
  EventIndex index_;
  std::vector<Layer> layers_;
  std::vector<ComponentReading> readings_;
  std::optional<std::pair<Kind, std::uint64_t>> pick_;
  std::optional<double> tracedTime_;
  Stopwatch sinceIndexing_;
  double indexingSeconds_ = 0;
};

}  // namespace balls
