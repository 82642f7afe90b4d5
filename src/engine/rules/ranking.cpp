#include "engine/rules/ranking.hpp"

#include "engine/simulation.hpp"
#include "engine/system.hpp"

namespace balls {

std::span<const Finisher> finishersAt(const FrameState& frame, std::string_view finish) {
  return frame.rankings().at(finish);
}

void rankAt(Simulation& simulation, const std::vector<std::string>& finishes) {
  simulation.repaint(
      [&](System& system) { system.state.rankings.follow(finishes, system.state.components.list()); });
}

void Rankings::follow(const std::vector<std::string>& finishes, std::span<const Component> components) {
  if (std::ranges::equal(rankings_, finishes, {}, &Ranking::finish)) return;
  const auto hasGone = [&](const std::string& name) {
    return std::ranges::none_of(components, [&](const Component& own) { return isNameOf(name, own.name); });
  };
  std::vector<Ranking> next;
  for (const std::string& finish : finishes) {
    std::span<const Finisher> kept = at(finish);
    if (kept.empty() && rankings_.size() == finishes.size() && hasGone(rankings_[next.size()].finish))
      kept = rankings_[next.size()].finishers;
    next.push_back({finish, {kept.begin(), kept.end()}});
  }
  rankings_ = std::move(next);
}

std::vector<std::size_t> Rankings::openAmong(std::span<const Component> components) const {
  std::vector<std::size_t> indices;
  for (const Ranking& own : rankings_) {
    for (std::size_t index = 0; index < components.size() && own.finishers.size() < maxFinishers; ++index) {
      if (isNameOf(own.finish, components[index].name)) indices.push_back(index);
    }
  }
  return indices;
}

void Rankings::note(const Component& reached, Finisher ball) {
  for (auto& [finish, finishers] : rankings_) {
    if (finishers.size() < maxFinishers && isNameOf(finish, reached.name) &&
        std::ranges::count(finishers, ball.id, &Finisher::id) == 0)
      finishers.push_back(ball);
  }
}

std::span<const Finisher> Rankings::at(std::string_view finish) const {
  const auto found =
      std::ranges::find_if(rankings_, [&](const Ranking& own) { return isNameOf(finish, own.finish); });
  return found == rankings_.end() ? std::span<const Finisher>() : found->finishers;
}

// The names here are part of the snapshot format. The first array has a line for each finish, and the second
// a row for each finisher: the number of its line, its id and its time.
void Rankings::transfer(const Archive& archive) {
  std::vector<std::uint8_t> letters;
  std::vector<std::array<double, 3>> rows;
  for (double line = 0; const auto& [finish, finishers] : rankings_) {
    letters.insert(letters.end(), finish.begin(), finish.end());
    letters.push_back('\n');
    for (const Finisher& own : finishers) rows.push_back({line, static_cast<double>(own.id), own.time});
    ++line;
  }
  archive.rowsIfAny<std::uint8_t>("ranking_finishes", letters);
  archive.rowsIfAny<double>("ranking_finishers", rows);
  if (!archive.isRestoring()) return;

  rankings_.clear();
  for (std::string finish; const std::uint8_t letter : letters) {
    if (letter == '\n') rankings_.push_back({std::exchange(finish, {})});
    if (letter != '\n') finish += static_cast<char>(letter);
  }
  for (const auto& [line, id, time] : rows) {
    Archive::require(std::isfinite(time), "ranking_finishers");
    rankings_[Archive::indexBelow(line, rankings_.size(), "ranking_finishers")].finishers.push_back(
        {Archive::indexBelow(id, NO_BALL, "ranking_finishers"), time});
  }
}

}  // namespace balls
