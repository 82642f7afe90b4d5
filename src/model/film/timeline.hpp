#pragma once

#include <numeric>

#include "model/film/gestures.hpp"

namespace balls {

enum class Ease { smooth, linear };

/// How far a value has got, when this fraction of its time has gone.
inline double eased(Ease ease, double fraction) {
  fraction = std::clamp(fraction, 0.0, 1.0);
  return ease == Ease::linear ? fraction : fraction * fraction * (3 - 2 * fraction);
}

inline bool isOfView(std::string_view key) {
  return key.starts_with("view.");
}

/// Whether a key changes only how things look.
inline bool isOfLook(std::string_view key) {
  return isOfView(key) || key.ends_with(".colour") || key.starts_with("instruments.") ||
         key.starts_with("plots.");
}

/// One entry of a timeline. It adds, then sets, then removes, and then makes its gestures.
struct Cue {
  std::string name{};
  double at = 0;
  double over = 0;
  Ease ease = Ease::smooth;
  Assignments set{}, from{}, add{};
  std::vector<std::string> remove{};
  bool remakes = false;

  std::optional<MouseJoint> grab{};
  bool letsGo = false;
  std::optional<Haul> drag{};
  std::optional<Brush> brush{};
  std::optional<Pour> pour{};
  std::optional<Place> place{};
  std::optional<glm::dvec2> drop{};
  std::optional<std::uint64_t> count{};
  std::string addedBalls{}, changedBalls{};

  /// Where it was read, for errors. Equality ignores that.
  struct Source {
    std::string place{};
    bool operator==(const Source& /*other*/) const { return true; }
  } source{};

  Fields fields();

  void check(const Keys& keys);

  /// Whether it does more than change the view.
  [[nodiscard]] bool changesRun() const { return !onlySets(isOfView); }
  /// Whether it does more than change the view and colours. Only then must a step end at its time.
  [[nodiscard]] bool changesMotion() const { return !onlySets(isOfLook); }
  [[nodiscard]] bool onlySets(bool (*isOfSort)(std::string_view key)) const {
    return std::ranges::all_of(set, isOfSort, &Assignments::value_type::first) &&
           *this == Cue{.name = name, .at = at, .over = over, .ease = ease, .set = set, .from = from};
  }

  /// Its name, or else what it does.
  [[nodiscard]] std::string summary() const {
    std::vector<std::string> deeds;
    for (const auto& [list, part] : add) deeds.push_back("add to " + list);
    for (const auto& [key, value] : set) deeds.push_back(fmt::format("{} = {:.40}", key, value));
    for (const std::string& part : remove) deeds.push_back("remove " + part);
    return !name.empty() ? name : deeds.empty() ? "a gesture" : fmt::format("{}", fmt::join(deeds, ", "));
  }

  bool operator==(const Cue&) const = default;
};

/// A scene's cues, in the order of its file. A recorded one is long, so copies share it until one is changed.
class Timeline {
 public:
  [[nodiscard]] const std::vector<Cue>& cues() const { return *cues_; }
  [[nodiscard]] bool empty() const { return cues_->empty(); }

  std::vector<Cue>& edit() {
    if (cues_.use_count() > 1) cues_ = std::make_shared<std::vector<Cue>>(*cues_);
    return *cues_;
  }

  /// Their indices, in order of time.
  [[nodiscard]] std::vector<std::size_t> order() const {
    std::vector<std::size_t> indices(cues_->size());
    std::iota(indices.begin(), indices.end(), 0);
    std::ranges::stable_sort(indices, {}, [&](std::size_t index) { return cues()[index].at; });
    return indices;
  }

  Member member() {
    return listOf(cues_->size(), [this]() -> std::vector<Cue>& { return edit(); });
  }

  Timeline() = default;
  // There is no move, which would leave it without a list.
  Timeline(const Timeline&) = default;
  Timeline& operator=(const Timeline&) = default;
  ~Timeline() = default;

  bool operator==(const Timeline& other) const { return cues_ == other.cues_ || cues() == other.cues(); }

 private:
  std::shared_ptr<std::vector<Cue>> cues_ = std::make_shared<std::vector<Cue>>();
};

}  // namespace balls
