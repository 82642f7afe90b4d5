#include "core/waiting.hpp"

#include <algorithm>
#include <list>
#include <utility>

namespace balls {
namespace {

// Their threads are joined, and never detached: with MinGW, a detached one that ends may keep the next from
// running at all.
std::list<std::future<void>> startedJobs;

bool hasEnded(const std::future<void>& job) {
  return job.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace

void attend(std::string_view doing) {
  if (attendant != nullptr && !(*attendant)(doing)) throw Cancelled();
}

void awaitOnOwnThread(std::string_view doing, std::function<void()> job, OnCancel onCancel) {
  startedJobs.remove_if(hasEnded);
  const std::future<void>& end = startedJobs.emplace_back(
      std::async(std::launch::async, [own = std::move(job)]() mutable { std::exchange(own, {})(); }));
  bool goesOn = true;
  while ((goesOn || onCancel == OnCancel::finish) &&
         end.wait_for(std::chrono::milliseconds(4)) != std::future_status::ready)
    goesOn &= (*attendant)(doing);
  if (!goesOn) throw Cancelled();
}

bool hasAbandonedJobs() {
  return !std::ranges::all_of(startedJobs, hasEnded);
}

}  // namespace balls
