#pragma once

#include <functional>

#include "app/instrument_view.hpp"
#include "app/keys.hpp"
#include "app/tools.hpp"

namespace balls {

/// The controls and readings at the right of the window.
class Panel {
 public:
  static constexpr float width = 320;  ///< at a display scale of 1

  /// What the panel shows and acts on.
  struct Desk {
    Player& player;
    Tools& tools;
    Instruments& instruments;
    Style& style;
    Range legend;
    double framesPerSecond;
    bool recording;
    std::function<void(Action)> perform;
    std::function<void(const std::string&)> open;
    /// Runs a change after the frame, where it may fail or replace the simulation.
    std::function<void(std::function<void()>)> later;
  };

  Panel();

  void draw(const Desk& desk, float scale);
  /// For a window too narrow for the panel.
  static void drawReadingsAlone(const Desk& desk);
  void noteNewScene(const Player& player);

 private:
  void drawScenePicker(const Desk& desk);
  void drawWorld(const Desk& desk);

  std::vector<std::pair<std::string, std::string>> scenes_;  // names and descriptions
  std::vector<std::filesystem::path> ownScenes_;
  InstrumentView instruments_;
  std::optional<float> draggedCount_;
  float topGravity_ = 20;
  std::vector<float> topLoads_;
};

/// The brush's outline and the inspected ball's path, over the picture.
void drawToolMarks(const Tools& tools, const Camera& camera, glm::dvec2 cursor, glm::dvec2 worldSize,
                   float scale);

}  // namespace balls
