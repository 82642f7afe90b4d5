// Keeps a window alive during long work. The work says what it is doing, and the thread's attendant, if it
// has one, draws frames meanwhile. Without an attendant all of this is a plain call.
#pragma once

#include <functional>
#include <future>
#include <memory>
#include <string_view>

namespace balls {

/// Thrown when the user has called off the work. It is no Error, so nothing on the way tries to recover from
/// it.
struct Cancelled {};

/// Is called often during long work, with a few words on what that is. It returns false to cancel the work.
using Attendant = std::function<bool(std::string_view doing)>;
/// A pointer, since MinGW cannot link an inline thread_local that has a constructor.
inline thread_local const Attendant* attendant = nullptr;

/// For a long loop to call between its turns. It may throw Cancelled.
void attend(std::string_view doing);

/// What becomes of a job that is cancelled.
enum class OnCancel { abandon, finish };

void awaitOnOwnThread(std::string_view doing, std::function<void()> job, OnCancel onCancel);

/// Runs one long call, on a thread of its own if there is an attendant. A job that is abandoned runs on
/// unseen, so it must own all that it uses.
template <typename Job>
auto awaited(std::string_view doing, Job job, OnCancel onCancel = OnCancel::abandon) {
  if (attendant == nullptr) return job();
  const auto task = std::make_shared<std::packaged_task<decltype(job())()>>(std::move(job));
  auto result = task->get_future();
  awaitOnOwnThread(
      doing, [task] { (*task)(); }, onCancel);
  return result.get();
}

/// If so, the program must end without running static destructors, which would pull a driver from under the
/// job.
bool hasAbandonedJobs();

}  // namespace balls
