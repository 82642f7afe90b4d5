#include <gtest/gtest.h>

#include "engine/colliders/components.hpp"
#include "fixture.hpp"
#include "io/scene_file.hpp"
#include "setup/start.hpp"

namespace balls::test {
namespace {

const Scene& rungScene() {
  static const Scene scene = parseScene(R"(
    world.size = [10, 2]
    balls = [{ table = "x,y,vx,radius\n1,1,10,0.1" }]
    [[components]]
    shape = "segment"
    points = [[5, 0], [5, 2]]
    scattering = "monitor"
    histogram = { of = "y", range = [0, 2], bins = 1 }
    notes = "C4 E4 G4"
  )",
                                        "s");
  return scene;
}

std::unique_ptr<Simulation> resumedFrom(const Arrays& state) {
  Scene scene = rungScene();
  scene.snapshot =
      std::make_shared<Snapshot>(Snapshot{scene.settings, scene.apparatus, state, scene.matter()});
  return startScene(device(), scene);
}

void fillCounters(Arrays& state, const std::string& name, std::uint32_t value) {
  state[name] =
      Array::of<std::uint32_t>(std::vector(rowsOf<std::uint32_t, std::uint32_t>(state, name).size(), value));
}

}  // namespace

TEST(WideCounts, GoOnPastThirtyTwoBitsAndThroughASnapshot) {
  Arrays state = startScene(device(), rungScene())->save();
  for (const char* name : {"state_component_counters", "state_rule_hits"})
    fillCounters(state, name, UINT32_MAX - 1);
  const auto first = resumedFrom(state);
  first->advanceTo(3);  // three passes
  const auto second = resumedFrom(first->save());
  second->advanceTo(5);
  const ComponentReading reading = second->components().readings().front();
  const std::uint64_t expected = std::uint64_t{UINT32_MAX} - 1 + 5;
  EXPECT_EQ(reading.hits, expected);
  EXPECT_EQ(reading.detected, expected);
  EXPECT_EQ(reading.histogram.front(), expected);
  EXPECT_EQ(second->components().rules().hits()[0] % 3, expected % 3);
}

TEST(WideCounts, AreLookedAtBeforeTheyCouldWrapAgain) {
  Components components(device(), rungScene().settings, rungScene().apparatus.components);
  const Buffer<std::uint32_t>& counters = std::get<2>(components.buffersForMechanism());
  for (std::uint64_t total = 1ULL << 31; total <= 5ULL << 31; total += 1ULL << 31) {
    counters.set(layout::COUNTER_HITS, static_cast<std::uint32_t>(total));
    components.noteWork(1 << 27);
  }
  EXPECT_EQ(components.readings().front().hits, 5ULL << 31);
}

}  // namespace balls::test
