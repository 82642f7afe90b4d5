#include "timeline/differences.hpp"

#include "io/key_paths.hpp"
#include "io/scene_writer.hpp"
#include "model/keys/item.hpp"

namespace balls {
namespace {

// Calls `visit(key, list in the first, list in the second)`.
template <typename AnyScene, typename Visit>
void forEachPairOfLists(AnyScene& first, AnyScene& second, const Visit& visit) {
  forEachList(first, [&]<typename Own>(Item::Kind kind, Own& own) {
    forEachList(second, [&]<typename Other>(Item::Kind, Other& other) {
      if constexpr (std::is_same_v<Own, Other>) visit(Item{kind}.key(), own, other);
    });
  });
}

template <typename Part>
std::string textOfPart(Part part) {
  return valueText(Field("", &part, ""));
}

}  // namespace

Cue difference(Scene before, Scene after) {
  Cue cue{.remakes = true};
  const auto compare = [&](auto& old, auto& now, const std::string& parent) {
    if (old != now)
      std::ranges::copy(keysBetween(Table::of(&old), Table::of(&now), parent), std::back_inserter(cue.set));
  };
  compare(before.settings, after.settings, "world");
  compare(before.optics, after.optics, "rays");
  forEachPairOfLists(before, after, [&](std::string_view key, auto& old, auto& now) {
    std::vector<std::string> given(old.size());
    std::ranges::transform(old, given.begin(), [](const auto& part) { return part.name; });
    const PartNames names(std::move(given));
    for (std::size_t index = 0; index < std::max(old.size(), now.size()); ++index) {
      if (index >= old.size()) {
        cue.add.emplace_back(key, textOfPart(now[index]));
      } else if (index >= now.size()) {
        cue.remove.push_back(fmt::format("{}.{}", key, names.wordFor(index)));
      } else if (old[index] != now[index]) {
        compare(old[index], now[index], fmt::format("{}.{}", key, names.wordFor(index)));
      }
    }
  });
  return cue;
}

Cue insertions(const Scene& before, const Scene& after) {
  Cue cue;
  forEachPairOfLists(before, after, [&](std::string_view key, const auto& old, const auto& now) {
    for (std::size_t index = 0, kept = 0; index < now.size(); ++index) {
      if (kept < old.size() && old[kept] == now[index]) {
        ++kept;
      } else {
        cue.add.emplace_back(fmt::format("{}.{}", key, index), textOfPart(now[index]));
      }
    }
  });
  return cue;
}

}  // namespace balls
