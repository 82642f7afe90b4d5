#include "core/quantity_text.hpp"
#include "editor/export.hpp"
#include "fixture.hpp"
#include "io/scene_file.hpp"

namespace balls::test {
namespace {

// The means of some quantities over so many readings, `interval` apart.
std::vector<double> meansOf(Playback& playback, const Names& keys, int readings, double interval) {
  Recorder recorder(playback);
  recorder.record({}, true);
  std::vector<double> means(keys.size());
  for (int k = 0; k < readings; ++k) {
    playback.session.simulation().advance({.past = playback.session.simulation().time() + interval});
    recorder.record({}, true);
    for (std::size_t index = 0; index < keys.size(); ++index)
      means[index] += recorder.value(keys[index]) / readings;
  }
  return means;
}

}  // namespace

TEST(Readings, AGaugeInADenseGasHasThePublishedPressure) {
  Playback playback(device(), parseScene(R"(world = { size = [62.666, 62.666], boundary = "periodic" }
    balls = [{ count = 2000, radius = 0.5, mass = 1, temperature = 1 }]
    instruments = [{ name = "g", kind = "gauge", region = [[5, 0], [55, 50]] }])",
                                         "gas"));
  playback.session.simulation().advanceTo(10);
  const std::vector<double> means = meansOf(playback, {"g.pressure", "g.temperature", "g.count"}, 600, 0.2);
  EXPECT_NEAR(means[0], 1.441, 0.04);
  EXPECT_NEAR(means[1], 1, 0.01);
  EXPECT_NEAR(means[2], 2500 * 0.4 / discArea(0.5), 10);
}

TEST(Readings, AGaugeInAPileBearsTheWeightAbove) {
  Playback playback(device(), parseScene(R"(world = { size = [1, 1], gravity = 10, restitution = 0.2 }
    balls = [{ count = 400, radius = [0.014, 0.018], mass = 0.01 }]
    instruments = [{ name = "g", kind = "gauge", region = [[0, 0], [1, 1]] }])",
                                         "pile"));
  playback.session.simulation().advanceTo(2);
  const std::vector<double> means = meansOf(playback, {"g.pressure", "potential-energy"}, 10, 0.01);
  // Without friction it is a liquid, whose pressure sums to its potential energy.
  EXPECT_NEAR(means[0], means[1], 0.12 * means[1]);
}

TEST(Readings, TheForceOnABodyCanBeChosenForAPlotBeforeItHasAValue) {
  Playback playback(device(), loadScene("block"));
  Recorder recorder(playback);
  recorder.record({}, true);
  EXPECT_THAT(recorder.columns(), testing::Contains(testing::Field(&Column::key, "block.force")));
}

TEST(Readings, TheVolumeUnderALoadFollowsTheThermostat) {
  for (const double temperature : {0.5, 2.0}) {
    Playback playback(device(),
                      changed(loadScene("charles"), Set("world.thermostat.temperature", temperature)));
    playback.session.simulation().advanceTo(500);
    const std::vector<double> means =
        meansOf(playback, {"gas.volume", "gas.temperature", "gas.pressure", "pressure"}, 100, 5);
    const double pressure = 12.3 / 110, ownArea = 700 * discArea(0.4);
    EXPECT_NEAR(means[0], 700 * temperature / pressure + 2 * ownArea, 0.04 * means[0]);
    EXPECT_NEAR(means[1], temperature, 0.02 * temperature);
    EXPECT_NEAR(means[2], pressure, 0.04 * pressure);
    EXPECT_NEAR(means[3], pressure, 0.04 * pressure);
  }
}

TEST(Readings, TwoGatesTimeARollingDiscAndItsReturnDoesNotCount) {
  for (const double friction : {0.5, 0.0}) {
    Playback playback(device(), changed(loadScene("ramp"), Set("world.friction", friction)));
    Recorder recorder(playback);
    playback.playTo(4, never);
    recorder.record({}, true);
    const double acceleration = 9.81 / 2 * (friction > 0 ? 2.0 / 3 : 1);
    EXPECT_NEAR(recorder.readingOf(playback.session.scene().instruments.at(0)),
                std::sqrt(3 / acceleration) - std::sqrt(0.6 / acceleration), 3e-4);
    EXPECT_NEAR(recorder.counts().at(2).pass.value().speed, std::sqrt(3 * acceleration), 5e-3);
  }
  Playback playback(device(), parseScene(R"(balls = [{ table = "x,y,vx\n1,4,2" }]
    components = [{ name = "a", shape = "segment", points = [[3, 0], [3, 9]], scattering = "monitor" },
                  { name = "b", shape = "segment", points = [[9, 9], [9, 0]], scattering = "monitor" }]
    instruments = [{ kind = "stopwatch", position = [1, 1], start = "a", stop = "b" }])",
                                         "there and back"));
  Recorder recorder(playback);
  playback.playTo(14.2, never);
  recorder.record({}, true);
  EXPECT_EQ(recorder.value("a.count"), 2);
  EXPECT_NEAR(recorder.readingOf(playback.session.scene().instruments.at(0)), 3, 1e-5);
}

TEST(Readings, EveryBuiltInSceneMeasuresWhatItsPlotsAndReadoutsName) {
  for (const std::string_view name : builtInSceneNames()) {
    Playback playback(device(), loadScene(std::string(name)));
    Recorder recorder(playback);
    for (int step = 0; step < 2; ++step) {
      playback.stepOnce();
      recorder.record({}, true);
    }
    const Scene& scene = playback.session.scene();
    EXPECT_EQ(scene.plots.empty(), name == "empty" || name == "bounce" || scene.category == "films") << name;
    for (const PlotSettings& plot : scene.plots) {
      for (const std::string& key : plot.curves())
        EXPECT_TRUE(std::isfinite(recorder.value(key) + recorder.value(plot.x))) << name << ": " << key;
    }
    for (const Instrument& own : scene.instruments)
      EXPECT_TRUE(std::isfinite(recorder.value(own.quantity))) << name;
  }
}

TEST(Readings, AnExportHasUnitsAndKeepsNamesAsText) {
  Playback playback(device(), parseScene(R"(balls = [{ table = "x,y\n1,4" }]
    instruments = [{ name = '=a"b', kind = "gauge", region = [[0, 0], [2, 5]] }])",
                                         "names"));
  Recorder recorder(playback);
  recorder.record({}, true);
  EXPECT_EQ(plotCsv(recorder, {}, {.y = "=a\"b.volume, balls"}),
            "time (s),\"'=a\"\"b.volume (m²)\",balls\n0,10,1\n");
}

TEST(Readings, NumbersReadAsPeopleWriteThem) {
  EXPECT_EQ(quantityText(174'960, "J"), "175 kJ");
  EXPECT_EQ(quantityText(999.7, "J"), "1 kJ");
  EXPECT_EQ(quantityText(-0.0, "m/s"), "0 m/s");
  EXPECT_EQ(quantityText(-0.25, "m"), "−0.25 m");
  EXPECT_EQ(quantityText(0.0042, "s"), "4.2 ms");
  EXPECT_EQ(quantityText(12'440, "m²"), "12,400 m²");
  EXPECT_EQ(quantityText(1'234'567, ""), "1,234,567");
  EXPECT_EQ(quantityText(30, "°"), "30°");
}

}  // namespace balls::test
