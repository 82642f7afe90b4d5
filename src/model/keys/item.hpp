#pragma once

#include "model/scene.hpp"

namespace balls {

/// One thing that can be selected.
struct Item {
  enum class Kind {
    ball,
    group,
    component,
    emitter,
    source,
    instrument,
    link,
    joint,
    material,
    pair,
    plot,
    field
  };

  Kind kind = Kind::ball;
  std::size_t index = 0;  ///< in its list, or a ball's id

  /// Of its list in a scene.
  [[nodiscard]] std::string_view key() const {
    constexpr std::array keys{"ball",  "balls",  "components", "emitters", "sources", "instruments",
                              "links", "joints", "materials",  "pairs",    "plots",   "fields"};
    return keys.at(static_cast<std::size_t>(kind));
  }
  /// As Set takes it.
  [[nodiscard]] std::string path() const { return fmt::format("{}.{}", key(), index); }
  auto operator<=>(const Item&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

using Items = std::vector<Item>;

/// Calls `visit(kind, list)` for each list of a scene.
template <typename AnyScene, typename Visit>
void forEachList(AnyScene& scene, const Visit& visit) {
  visit(Item::Kind::group, scene.groups);
  visit(Item::Kind::component, scene.apparatus.components);
  visit(Item::Kind::emitter, scene.apparatus.emitters);
  visit(Item::Kind::source, scene.optics.sources);
  visit(Item::Kind::instrument, scene.instruments);
  visit(Item::Kind::link, scene.links);
  visit(Item::Kind::joint, scene.apparatus.joints);
  visit(Item::Kind::material, scene.optics.materials);
  visit(Item::Kind::pair, scene.pairs);
  visit(Item::Kind::plot, scene.plots);
  visit(Item::Kind::field, scene.apparatus.forceFields);
}

/// Calls `visit(part)` for what the item names, and returns whether that is there. A ball never is.
template <typename AnyScene, typename Visit>
bool visitPart(AnyScene& scene, Item item, const Visit& visit) {
  bool found = false;
  forEachList(scene, [&](Item::Kind kind, auto& list) {
    if (kind != item.kind || item.index >= list.size()) return;
    found = true;
    visit(list[item.index]);
  });
  return found;
}

/// All but the balls.
inline Items itemsOf(const Scene& scene) {
  Items items;
  forEachList(scene, [&](Item::Kind kind, const auto& list) {
    for (std::size_t index = 0; index < list.size(); ++index) items.push_back({kind, index});
  });
  return items;
}

inline std::vector<std::uint32_t> ballsAmong(const Items& items) {
  std::vector<std::uint32_t> ids;
  for (const Item item : items) {
    if (item.kind == Item::Kind::ball) ids.push_back(static_cast<std::uint32_t>(item.index));
  }
  return ids;
}

/// The name, with the least number after it that nothing in the scene has.
inline std::string unusedName(const Scene& scene, std::string_view stem) {
  for (int number = 1;; ++number) {
    std::string name = fmt::format("{} {}", stem, number);
    bool isTaken = false;
    forEachList(scene, [&](Item::Kind, const auto& list) {
      for (const auto& part : list) isTaken |= part.name == name;
    });
    if (!isTaken) return name;
  }
}

}  // namespace balls
