#include "fixture.hpp"

#include <thread>

#include "core/waiting.hpp"
#include "io/scene_file.hpp"
#include "session/playback.hpp"
#include "setup/scaling.hpp"

namespace balls::test {
namespace {

// An attendant that cancels at its nth call, for as long as it lives.
struct Impatience {
  explicit Impatience(int calls) : own([calls](std::string_view) mutable { return --calls != 0; }) {
    attendant = &own;
  }
  Impatience(const Impatience&) = delete;
  ~Impatience() { attendant = nullptr; }

  Attendant own;
};

}  // namespace

TEST(Waiting, AJobGivesItsResultOrItsErrorAndMayBeAbandoned) {
  const Impatience patient(-1);
  EXPECT_NE(awaited("", [] { return std::this_thread::get_id(); }), std::this_thread::get_id());
  EXPECT_THAT(errorOf([] { awaited("", [] { throw Error("no good"); }); }), testing::HasSubstr("no good"));

  const Impatience impatient(1);
  std::promise<void> release;
  EXPECT_THROW(awaited("", [gate = release.get_future().share()] { gate.wait(); }), Cancelled);
  EXPECT_TRUE(hasAbandonedJobs());
  release.set_value();
  while (hasAbandonedJobs()) std::this_thread::yield();
}

TEST(Waiting, WorkThatIsCancelledAnywhereLeavesTheRunAsIfItHadNotBegun) {
  const Scene scene = scaled(loadScene("bounce"), {.count = 150});
  const glm::dvec2 size = scene.settings.size;
  const std::vector<Ball> heap(40, {.position = size / 2.0, .radius = static_cast<float>(size.x / 200)});
  const auto begin = [&](Playback& playback) {
    playback.play(0.05, never);
    playback.session.apply(Brush{.centre = size / 2.0, .radius = size.x, .scale = 0.8});
    playback.play(0.05, never);
  };
  const auto endOf = [](Playback& playback) {
    playback.session.runner.advance({.step = 400});
    return playback.session.simulation().balls();
  };
  Playback undisturbed(device(), scene);
  begin(undisturbed);
  const std::vector<Ball> expected = endOf(undisturbed);

  for (const Command& command :
       {Command(Open{loadScene("cradle")}), Command(Revise{.scene = scene, .added = heap})}) {
    for (const int calls : {1, 2, 3}) {
      Playback playback(device(), scene);
      begin(playback);
      const Impatience impatience(calls);
      EXPECT_THROW(playback.session.apply(command), Cancelled);
      playback.recover();
      EXPECT_TRUE(playback.paused);
      EXPECT_EQ(playback.session.scene().count(), scene.count());
      EXPECT_EQ(endOf(playback), expected);
    }
  }
}

}  // namespace balls::test
