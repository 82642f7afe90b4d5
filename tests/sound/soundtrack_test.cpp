#include "sound/soundtrack.hpp"

#include <gtest/gtest.h>

#include "fixture.hpp"
#include "io/scene_file.hpp"
#include "setup/scaling.hpp"
#include "setup/start.hpp"

namespace balls::test {
namespace {

Samples soundOf(Simulation& simulation, double seconds, double rate = 1) {
  Soundtrack soundtrack(device());
  Samples all;
  for (int frame = 0; frame < 50 * seconds; ++frame) {
    const Passage passage{{{rate * frame / 50, 0}, {rate * (frame + 1) / 50, 0.02}}};
    soundtrack.listen(simulation, {{0, 0}, simulation.settings().size});
    simulation.advance({.past = passage.end()});
    std::ranges::copy(soundtrack.render(simulation, simulation.measure(), passage, sampleRate / 50),
                      std::back_inserter(all));
  }
  simulation.observers = {};
  return all;
}

std::span<const glm::vec2> stretchOf(const Samples& samples, double from, double seconds) {
  return std::span(samples).subspan(static_cast<std::size_t>(from * sampleRate),
                                    static_cast<std::size_t>(seconds * sampleRate));
}

glm::vec2 peakOf(std::span<const glm::vec2> samples) {
  glm::vec2 peak(0);
  for (const glm::vec2 sample : samples) peak = glm::max(peak, glm::abs(sample));
  return peak;
}

double strengthAt(std::span<const glm::vec2> samples, int pitch) {
  const double angle = 2 * std::numbers::pi * 440 * std::exp2((pitch - 69) / 12.0) / sampleRate;
  std::complex<double> sum;
  for (double k = 0; const glm::vec2 sample : samples)
    sum += std::polar(1.0, angle * k++) * double{sample.x + sample.y};
  return std::abs(sum);
}

int loudestPitch(std::span<const glm::vec2> samples) {
  std::pair<double, int> best;
  for (int pitch = 36; pitch < 110; ++pitch) best = std::max(best, {strengthAt(samples, pitch), pitch});
  return best.second;
}

double onsetAfter(const Samples& samples, double from) {
  const auto first = std::find_if(samples.begin() + static_cast<std::ptrdiff_t>(from * sampleRate),
                                  samples.end(), [](glm::vec2 own) { return glm::length(own) > 0.01; });
  return static_cast<double>(first - samples.begin()) / sampleRate;
}

}  // namespace

// The large ball meets the left wall at 0.513 s, and the small one the right at 1.327 s, with half the
// impulse.
TEST(Soundtrack, AnImpactHasItsMomentItsSideItsPitchAndItsLoudness) {
  for (const double restitution : {1.0, 0.8}) {
    const auto simulation = start(fmt::format(R"(world = {{ size = [20, 10], restitution = {} }}
        balls = [{{ table = "x,y,vx,radius,mass\n1.426,2,-2,0.4,1\n18.473,8,1,0.2,1" }}])",
                                              restitution));
    const Samples samples = soundOf(*simulation, 4, 0.5);
    EXPECT_NEAR(onsetAfter(samples, 0), 2 * 0.513, 0.001);
    EXPECT_NEAR(onsetAfter(samples, 2), 2 * 1.327, 0.001);
    const auto first = stretchOf(samples, 1, 0.3), second = stretchOf(samples, 2.6, 0.3);
    EXPECT_GT(peakOf(first).x, 4 * peakOf(first).y);
    EXPECT_GT(peakOf(second).y, 4 * peakOf(second).x);
    EXPECT_EQ(loudestPitch(second), loudestPitch(first) + 12);
    EXPECT_NEAR(peakOf(second).y / peakOf(first).x, 0.5, 0.08);
  }
}

TEST(Soundtrack, TwoBallsAreHeardWhenTheyMeet) {
  for (const double restitution : {1.0, 0.8}) {
    const auto simulation = start(fmt::format(R"(world = {{ size = [20, 10], restitution = {} }}
        balls = [{{ table = "x,y,vx\n9,5,1\n11.554,5,-1" }}])",
                                              restitution));
    EXPECT_NEAR(onsetAfter(soundOf(*simulation, 1), 0), 0.777, 0.001);
  }
}

TEST(Soundtrack, ABodyIsHeardWhenItStrikesAWallOrABall) {
  for (const char* balls : {"", R"(balls = [{ table = "x,y,radius\n18.5,5,0.5" }])"}) {
    const auto simulation = start(fmt::format(R"(world = {{ size = [20, 10] }}
        components = [{{ shape = "box", position = [17, 5], size = [1, 1], body = {{ velocity = [4, 0] }} }}]
        {})",
                                              balls));
    EXPECT_NEAR(onsetAfter(soundOf(*simulation, 1), 0), *balls == 0 ? 0.625 : 0.125, 0.001);
  }
}

// A hit comes every second, from 0.5 s on.
TEST(Soundtrack, AComponentPlaysItsNotesInTurn) {
  const auto simulation = start(R"(balls = [{ table = "x,y,vx\n8,4.5,5" }]
      components = [{ shape = "circle", fill = "interior", position = [8, 4.5], radius = 3, notes = ["A4", "c#5", 76] }])");
  const Samples samples = soundOf(*simulation, 4);
  for (double from = 0.5; const int pitch : {69, 73, 76, 69})
    EXPECT_EQ(loudestPitch(stretchOf(samples, from++, 0.3)), pitch);
  const std::vector<int> scale = Tune{.scale = "a3 Minor"}.pitches();
  EXPECT_EQ(std::vector(scale.begin(), scale.begin() + 8), (std::vector{57, 59, 60, 62, 64, 65, 67, 69}));
}

TEST(Soundtrack, ACrowdIsEvenRainThatNeverClipsAndChangesNothing) {
  const Scene scene = scaled(loadScene("gas"), {.count = 50'000});
  const auto heard = startScene(device(), scene), silent = startScene(device(), scene);
  const Samples samples = soundOf(*heard, 1.5, 10);
  silent->step(heard->steps());
  EXPECT_EQ(heard->measure().stateHash, silent->measure().stateHash);
  EXPECT_GT(heard->measure().collisions, 200'000U);
  EXPECT_LE(glm::length(peakOf(samples)), 1.0F);
  for (int part = 10; part < 75; ++part)
    EXPECT_GT(peakOf(stretchOf(samples, part * 0.02, 0.019)).x, 0.1) << part;
  // Equal balls, and yet no tone stands out.
  const auto rain = stretchOf(samples, 0.5, 1);
  const int loudest = loudestPitch(rain);
  int alike = 0;
  for (int pitch = 36; pitch < 110; ++pitch)
    alike += strengthAt(rain, pitch) > 0.15 * strengthAt(rain, loudest);
  EXPECT_GT(alike, 18);
}

// In a gas, the mean square of the impulse is 4 m kT.
TEST(Listener, AThinnedCrowdHasTheCountAndTheEnergyOfTheWhole) {
  const auto simulation = startScene(device(), scaled(loadScene("gas"), {.count = 20'000}));
  simulation->advanceTo(10);
  Listener listener(device());
  listener.listen(*simulation, {{0, 0}, simulation->settings().size});
  double energy = 0, count = 0;
  for (int part = 0; part <= 20; ++part) {
    simulation->advanceTo(10.5 + 0.5 * part);
    const Heard heard = listener.take(*simulation, 500);
    if (part == 0) simulation->resetAverages();
    if (part == 0) continue;
    EXPECT_LT(heard.impacts.size(), 700U);
    count += heard.impactCount;
    for (const Impact& impact : heard.impacts) energy += impact.impulse * impact.impulse;
  }
  simulation->observers = {};
  const Measurements now = simulation->measure();
  const auto collisions = static_cast<double>(now.collisions);
  EXPECT_GT(collisions, 50'000);
  EXPECT_NEAR(count / collisions, 1, 0.2);
  EXPECT_NEAR(energy / collisions / (4 * now.mass / 20'000 * now.temperature), 1, 0.04);
}

}  // namespace balls::test
