#pragma once

#include <filesystem>

#include "core/arrays.hpp"
#include "model/film/lesson.hpp"
#include "model/film/racer.hpp"
#include "model/film/timeline.hpp"
#include "model/film/view.hpp"
#include "model/group.hpp"
#include "model/instrument.hpp"
#include "model/matter/link.hpp"
#include "model/optics.hpp"
#include "model/settings.hpp"

namespace balls {

/// A simulation's exact state, and what it was running then.
struct Snapshot {
  Settings settings;
  Apparatus apparatus;
  Arrays state;
  Matter matter{};
  std::vector<Link> links{};
  std::string run{};  ///< how far `balls run` had come, if that saved it: see RunRecord
  std::filesystem::path file{};
  /// As TOML: the scene that it holds, and that scene at its start, which is empty if it was too long to
  /// keep.
  std::string sceneText{}, startText{};
};

class KernelTrust;

struct Scene {
  static constexpr double maxPrimitives = 1'000'000;

  std::string name;
  std::string description;
  std::string category;
  Settings settings;
  std::vector<Group> groups;
  Apparatus apparatus;
  Optics optics;
  std::vector<Instrument> instruments;
  std::vector<PlotSettings> plots;
  ViewSettings view;
  std::vector<std::filesystem::path> files;  ///< that it was read from
  std::vector<std::string> warnings{};       ///< for the user, from reading those
  std::shared_ptr<const Snapshot> snapshot;  ///< to start from in place of the groups
  std::vector<PairRule> pairs{};
  std::vector<Link> links{};
  FilmSettings film{};
  Timeline timeline{};
  Lesson lesson{};
  std::string title{};
  std::vector<Racer> racers{};
  std::shared_ptr<KernelTrust> trust{};  ///< without it, only kernels that are built in run
  bool isAsSaved = false;                ///< Balls wrote its file, and no hand has changed that

  Fields fields();
  void check(const Keys& keys);

  [[nodiscard]] std::uint64_t count() const {
    std::uint64_t total = 0;
    for (const Group& group : groups) total += group.count;
    return total;
  }
  [[nodiscard]] Matter matter() const {
    Matter own{.pairs = pairs};
    for (const Group& group : groups) own.groups.push_back({group.name, group.material});
    return own;
  }
  /// The group of the balls that are emitted or added.
  [[nodiscard]] std::uint16_t laterGroup() const {
    return groupIndex(
        static_cast<std::size_t>(std::ranges::find_if(groups, &Group::takesAdded) - groups.begin()));
  }
};

inline constexpr std::uint32_t coldColour = 0xFF38B6FF;

/// A component's own, or its surface's. A thermal wall is blue if it is among the colder things in the scene.
class ComponentColours {
 public:
  explicit ComponentColours(const Scene& scene) : scene_(&scene) {}
  std::uint32_t operator()(std::size_t component);

 private:
  const Scene* scene_;
  std::optional<Range> temperatures_;  // of all those things, once a wall has needed them
};

/// For a single one.
inline std::uint32_t colourOf(const Scene& scene, std::size_t component) {
  return ComponentColours(scene)(component);
}

/// One key of [world], [rays] or [view].
inline Field fieldAt(Scene& scene, std::string_view table, std::string_view key) {
  return *findField(std::get<Table>(findField(scene.fields(), table)->member).fields(), key);
}

}  // namespace balls
