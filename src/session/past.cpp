#include "session/past.hpp"

namespace balls {

std::uint64_t historyBudget(const Device& device) {
  return std::min(device.tuning().historyBytes, device.info().memoryBytes / 8);
}

void Past::keepIfDue(const Design& design, const Simulation& simulation, Duplicator& duplicator,
                     double played) {
  constexpr double span = 30;  // real seconds
  constexpr std::uint64_t mostKeyframes = 120;
  noteProgress(simulation);
  if (hasFuture()) return;
  sinceKeyframe_ += played;
  const std::uint64_t budget = historyBudget(*simulation.system().device);
  // With room for fewer, they lie further apart.
  if (!empty() && (now_.step == keyframes_.back().mark.step ||
                   sinceKeyframe_ * static_cast<double>(
                                        std::min(mostKeyframes, budget / keyframes_.back().moment.bytes)) <
                       span))
    return;
  sinceKeyframe_ = 0;
  const std::uint64_t needed = duplicator.bytesOf(simulation);
  while (!empty() && (keyframes_.size() == mostKeyframes || bytes() + needed > budget))
    keyframes_.pop_front();
  if (needed <= budget) keyframes_.push_back({now_, {design, duplicator.copy(simulation), needed}});
  for (; firstEntry_ < first().entry; ++firstEntry_) log_.pop_front();
}

void Past::noteProgress(const Simulation& simulation) {
  now_.step = simulation.steps();
  now_.time = simulation.time();
  if (!hasFuture()) end_ = now_;
}

void Past::record(Entry entry, const Simulation& simulation) {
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

void Past::endAt(const Mark& mark) {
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

const Past::Keyframe& Past::keyframeBefore(std::uint64_t step, double time) const {
  const auto later = std::ranges::find_if(
      keyframes_, [&](const Keyframe& own) { return own.mark.step > step || own.mark.time > time; });
  return later == keyframes_.begin() ? *later : *std::prev(later);
}

std::uint64_t Past::bytes() const {
  std::uint64_t total = 0;
  for (const Keyframe& keyframe : keyframes_) total += keyframe.moment.bytes;
  return total;
}

}  // namespace balls
