#include "session/history.hpp"
#include "engine/limits.hpp"

namespace balls {

std::uint64_t historyBudget(const Device& device) {
  return std::min(device.tuning().historyBytes, device.info().memoryBytes / 8);
}

Checkpoint::Checkpoint(Design running, const Simulation* original) : design(std::move(running)) {
  if (original == nullptr) return;
  const std::uint64_t before = original->device().allocatedBytes();
  simulation = original->clone();
  bytes = std::max<std::uint64_t>(original->device().allocatedBytes() - before, 1);
}

std::uint64_t Checkpoint::likelyBytes(const Simulation& original) {
  return original.count() * deviceBytesPerBall(original.store().features());
}

void History::keepIfDue(const Design& design, const Simulation& simulation, double played) {
  constexpr double span = 30;  // real seconds
  constexpr std::uint64_t maxKeyframes = 120;
  noteProgress(simulation);
  if (hasFuture()) return;
  sinceKeyframe_ += played;
  const std::uint64_t budget = historyBudget(simulation.device());
  if (!empty()) {
    const auto& [last, checkpoint] = keyframes_.back();
    // With room for fewer, they lie further apart. Edits that were made while time stood still get one at
    // once.
    const auto count = static_cast<double>(std::min(maxKeyframes, budget / checkpoint.bytes));
    if (now_.step == last.step ? now_.entry == last.entry : sinceKeyframe_ * count < span) return;
  }
  sinceKeyframe_ = 0;
  // The oldest go first, so that their memory can be used again.
  const std::uint64_t needed =
      empty() ? Checkpoint::likelyBytes(simulation) : keyframes_.back().checkpoint.bytes;
  while (!empty() && (keyframes_.size() == maxKeyframes || bytes() + needed > budget)) keyframes_.pop_front();
  if (Checkpoint::likelyBytes(simulation) <= budget) keyframes_.push_back({now_, {design, &simulation}});
  while (keyframes_.size() > 1 && bytes() > budget) keyframes_.pop_front();
  for (; firstEntry_ < first().entry; ++firstEntry_) log_.pop_front();
}

void History::noteProgress(const Simulation& simulation) {
  now_.step = simulation.steps();
  now_.time = simulation.time();
  if (!hasFuture()) end_ = now_;
}

void History::record(Entry entry, const Simulation& simulation) {
  if (hasFuture()) {
    endAt(now_);
    now_.line++;
  }
  if (!empty()) {
    log_.push_back(std::move(entry));
    now_.entry++;
  }
  noteProgress(simulation);
}

void History::endAt(const Mark& mark) {
  const Mark end = mark;
  const auto isLater = [&](const Mark& own) {
    return end.line != now_.line || own.step > end.step || own.entry > end.entry;
  };
  while (!empty() && isLater(keyframes_.back().mark)) keyframes_.pop_back();
  if (empty()) {
    log_.clear();
    firstEntry_ = 0;
    end_ = now_ = {.line = now_.line + 1};
    return;
  }
  while (firstEntry_ + log_.size() > end.entry) log_.pop_back();
  end_ = now_ = end;
}

const History::Keyframe& History::keyframeBefore(std::uint64_t step, double time) const {
  const auto later = std::ranges::find_if(
      keyframes_, [&](const Keyframe& own) { return own.mark.step > step || own.mark.time > time; });
  return later == keyframes_.begin() ? *later : *std::prev(later);
}

std::uint64_t History::bytes() const {
  std::uint64_t total = 0;
  for (const Keyframe& keyframe : keyframes_) total += keyframe.checkpoint.bytes;
  return total;
}

}  // namespace balls
