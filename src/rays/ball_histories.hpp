#pragma once

#include "engine/simulation.hpp"
#include "engine/stepping/step_observer.hpp"
#include "rays/gensteps.hpp"
#include "rays/media.hpp"

namespace balls {

/// Keeps the history of every ball, in the row of its id, and gathers the light that the balls make. It
/// watches the simulation from its construction to its end, and must not outlive it.
class BallHistories : public StepObserver {
 public:
  /// Records can hold times up to `lastTime`.
  BallHistories(Simulation& simulation, Optics optics, std::uint32_t records, double lastTime);
  BallHistories(const BallHistories&) = delete;
  ~BallHistories() override {
    if (simulation_->observers.histories == this) simulation_->observers.histories = nullptr;
  }

  /// Up to date after catchUp().
  [[nodiscard]] const Event& event() const { return event_; }
  /// A torch for each batch of new balls.
  [[nodiscard]] const std::vector<layout::Genstep>& births() const { return births_; }
  [[nodiscard]] Gensteps& light() { return light_; }

  void catchUp() override;
  [[nodiscard]] Journal journal() const override;
  void enqueueAfterStep(const layout::Step& step, const Buffer<layout::EpochStatus>& status) override;

 private:
  void gatherFlashes();

  Simulation* simulation_;
  Optics optics_;
  Event event_;
  Kernel follow_{event_.device(), "transport/follow_balls.cl", "followBalls"};
  std::vector<Component> components_;
  std::optional<Media> media_;
  Buffer<std::uint32_t> surroundings_;
  Buffer<layout::Flash> flashes_;
  Buffer<std::uint32_t> flashCount_{event_.device(), 1};
  std::vector<layout::Genstep> births_;
  Gensteps light_;
};

}  // namespace balls
