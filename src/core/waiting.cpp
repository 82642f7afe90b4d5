#include "core/waiting.hpp"

#include <atomic>
#include <thread>

namespace balls {
namespace {

std::atomic<int> runningJobs = 0;

}  // namespace

void attend(std::string_view doing) {
  if (attendant != nullptr && !(*attendant)(doing)) throw Cancelled();
}

void awaitOnOwnThread(std::string_view doing, std::function<void()> job, OnCancel onCancel) {
  runningJobs++;
  std::packaged_task<void()> task([own = std::move(job)] {
    own();
    runningJobs--;
  });
  const std::future<void> end = task.get_future();
  std::thread(std::move(task)).detach();
  bool goesOn = true;
  while ((goesOn || onCancel == OnCancel::finish) &&
         end.wait_for(std::chrono::milliseconds(4)) != std::future_status::ready)
    goesOn &= (*attendant)(doing);
  if (!goesOn) throw Cancelled();
}

bool hasAbandonedJobs() {
  return runningJobs > 0;
}

}  // namespace balls
