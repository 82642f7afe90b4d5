// Experiments with light and neutrons.
#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "rays/ball_histories.hpp"
#include "rays/ray_run.hpp"
#include "validation/experiments.hpp"

namespace balls {
namespace {

Scene sceneOf(std::string_view toml) {
  return parseScene(toml, "an experiment");
}

// All the rays of a scene, traced.
class Traced {
 public:
  Traced(const Lab& lab, const Scene& scene, const Gensteps& gensteps)
      : lab_(&lab),
        run_(lab.device(), lab.adjusted(scene.settings), scene.apparatus.components, scene.optics, gensteps,
             {.keep = true}) {
    while (!run_.finished()) run_.traceChunk();
    counts_ = run_.histories();
  }
  Traced(const Lab& lab, const Scene& scene) : Traced(lab, scene, Gensteps(scene.optics)) {}
  Traced(const Lab& lab, std::string_view toml) : Traced(lab, sceneOf(toml)) {}

  [[nodiscard]] std::uint64_t count(std::string_view history) { return counts_[parseHistory(history)]; }
  [[nodiscard]] ComponentReading reading(std::size_t component) const {
    return run_.tracer().readings().at(component);
  }

  /// Within four standard errors of a chance, or `minimum`.
  void checkShare(const std::string& name, double chance, std::uint64_t count, const std::string& source,
                  double minimum = 0) const {
    const auto rays = static_cast<double>(run_.traced());
    lab_->within(name, chance, static_cast<double>(count) / rays,
                 std::max(minimum, 4 * std::sqrt(chance * (1 - chance) / rays)), source);
  }

  [[nodiscard]] std::vector<layout::Photon> withHistory(std::string_view history) const {
    const std::uint64_t code = parseHistory(history);
    const auto sequences = run_.event().sequences.read(run_.event().rows());
    std::vector<layout::Photon> photons = run_.event().photons.read(sequences.size());
    std::erase_if(photons,
                  [&](const layout::Photon& photon) { return sequences[photon.index].flags != code; });
    if (photons.empty()) throw Error("no ray has the history {}", history);
    return photons;
  }

  /// The least and the greatest angle to the x axis, in degrees.
  [[nodiscard]] Range angles(std::string_view history) const {
    Range range{180, 0};
    for (const layout::Photon& photon : withHistory(history)) {
      const double angle =
          glm::degrees(std::abs(std::atan2(double{photon.direction.y}, double{photon.direction.x})));
      range = {std::min(range.low, angle), std::max(range.high, angle)};
    }
    return range;
  }

  /// The ray that is furthest from the expected angle.
  [[nodiscard]] double worstAngle(std::string_view history, double expected) const {
    const auto [low, high] = angles(history);
    return expected - low > high - expected ? low : high;
  }

 private:
  const Lab* lab_;
  RayRun run_;
  HistoryCounts counts_;
};

void rainbow(const Lab& lab) {
  Traced rays(lab, loadScene("rainbow"));
  for (const auto& [history, chance] :
       {std::pair{"TO BT BT SA", 0.82087}, {"TO BR SA", 0.10251}, {"TO BT BR BT SA", 0.06191}}) {
    rays.checkShare(fmt::format("Rainbow: share of {}", history), chance, rays.count(history),
                    "Fresnel integral");
  }
  lab.within("Rainbow: least deviation, in degrees", 138.21, rays.angles("TO BT BR BT SA").low, 0.05,
             "Descartes");
}

void fresnel(const Lab& lab) {
  for (const auto& [angle, polarisation, chance] :
       {std::tuple{0, "s", 0.04}, {45, "s", 0.092013}, {45, "p", 0.008466}}) {
    Traced rays(lab, fmt::format(R"(materials = [{{ name = "glass", index = 1.5 }}]
        sources = [{{ count = "1M", position = [7, 4], direction = {}, polarisation = "{}" }}]
        components = [{{ shape = "box", position = [16, 4], size = [16, 20], material = "glass" }}])",
                                 angle, polarisation));
    rays.checkShare(fmt::format("Glass at {} degrees, {}-polarised: reflectance", angle, polarisation),
                    chance, rays.count("TO BR MI"), "Fresnel");
  }
}

// The beam stays on the x axis, and the prism is turned through the least deviation.
void prism(const Lab& lab) {
  double minimum = 180;
  for (int turn = -26; turn <= -10; ++turn) {
    const Traced rays(lab, fmt::format(R"(materials = [{{ name = "glass", index = 1.5 }}]
        sources = [{{ count = 100, position = [1, 4] }}]
        components = [{{ shape = "polygon", position = [8, 4], angle = {}, material = "glass", points = [[-2, -2], [2, -2], [0, 1.46410162]] }}])",
                                       turn));
    minimum = std::min(minimum, rays.angles("TO BT BT MI").low);
  }
  lab.within("Prism of 60 degrees, n = 1.5: least deviation", 37.18, minimum, 0.05, "Snell");
}

void absorption(const Lab& lab) {
  const Traced rays(lab, R"(materials = [{ name = "ink", absorption-length = 4 }]
      rays.material = "ink"
      sources = [{ count = "1M", position = [1, 4] }]
      components = [{ shape = "segment", points = [[3, 3], [3, 5]], scattering = "monitor" },
                    { shape = "segment", points = [[13, 3], [13, 5]], scattering = "drain" }])");
  rays.checkShare("Absorption: share left after half a length", std::exp(-0.5), rays.reading(0).detected,
                  "exp(-x / length)");
  rays.checkShare("Absorption: share left after three lengths", std::exp(-3), rays.reading(1).detected,
                  "exp(-x / length)");
}

void cerenkov(const Lab& lab) {
  const Scene scene = sceneOf(R"(materials = [{ name = "glass", index = 1.5, cerenkov-yield = 1e5 }]
      rays = { material = "glass", light-speed = 10 }
      balls = [{ table = "x,y,vx\n1,4,9" }])");
  Simulation simulation = lab.start(scene);
  BallHistories histories(simulation, scene.optics, 0, 1);
  simulation.advanceTo(1);
  histories.catchUp();
  const double cosine = 10 / (1.5 * 9);
  const double angle = glm::degrees(std::acos(cosine));
  const double photons = 9e5 * (1 - cosine * cosine);
  lab.within("Cerenkov cone at 0.9 c, n = 1.5: angle", angle,
             Traced(lab, scene, histories.light()).worstAngle("CK MI", angle), 0.1, "cos = c / (n v)");
  lab.near("Cerenkov light: photons in 9 m", photons, static_cast<double>(histories.light().rayCount()),
           4 / std::sqrt(photons), "Frank & Tamm");
}

void supermirror(const Lab& lab) {
  for (const auto& [multiple, reflectivity] : {std::pair{1.5, 0.923574}, {2.0, 0.429198}}) {
    const double grazing = glm::degrees(std::asin(multiple * 0.0219 * 5 / (4 * std::numbers::pi)));
    const Traced rays(
        lab,
        fmt::format(
            R"(sources = [{{ particle = "neutron", count = 10, position = [1, 4.1], direction = {}, wavelength = 5 }}]
        components = [{{ shape = "segment", points = [[0, 4], [16, 4]], scattering = "supermirror" }}])",
            -grazing));
    lab.within(fmt::format("Supermirror, m = 2, at {} Qc: reflectivity", multiple), reflectivity,
               rays.withHistory("TO SR MI").front().direction.w, 1e-4, consistency);
  }
}

// The source is as wide as the guide, and half a metre before it.
void guide(const Lab& lab) {
  for (const auto& [m, transmission] : {std::pair{2.0, 0.3485}, {0.5, 0.1190}, {0.0, 0.0476}}) {
    const Traced rays(lab, fmt::format(R"(rays.bounces = 30
        sources = [{{ particle = "neutron", count = "2M", position = [0.5, 1], width = 0.03, spread = 1.718, wavelength = 4 }}]
        components = [{{ shape = "segment", points = [[11, 0.985], [11, 1.015]], scattering = "drain", histogram = {{ of = "wavelength", range = [3, 5], bins = 1 }} }},
                      {{ shape = "segment", points = [[1, 0.985], [11, 0.985]], repeat = [1, 2], spacing = [0, 0.03], scattering = "supermirror", m = {} }}])",
                                       m));
    lab.near(fmt::format("Guide of 10 m, m = {}, at 4 A: transmission", m), transmission,
             rays.reading(0).histogram.at(0) / 2e6, 0.007, "RAMP");
  }
}

void chopper(const Lab& lab) {
  Traced rays(
      lab,
      R"(sources = [{ particle = "neutron", count = "1M", position = [1, 4], temperature = 300, pulse = 0.1 }]
      components = [{ shape = "segment", points = [[3, 3], [3, 5]], scattering = "chopper", frequency = 50, open = 0.15 }])");
  rays.checkShare("Chopper open for 15%: transmission", 0.15, rays.count("TO BT MI"), "duty cycle");
  Traced disc(
      lab,
      R"(sources = [{ particle = "neutron", count = "1M", position = [1, 4], width = 0.2, wavelength = 4, pulse = 0.1 }]
      components = [{ shape = "segment", position = [3, 4], points = [[0, -1], [0, 1]], scattering = "disc-chopper", disc-radius = 0.5, slit-width = 0.1, slits = 4, frequency = 50 }])");
  disc.checkShare("Disc chopper with 4 slits: transmission", 4 * std::atan2(0.1, 0.5) / twoPi,
                  disc.count("TO BT MI"), "duty cycle");
}

void powder(const Lab& lab) {
  const Traced rays(lab,
                    R"(sources = [{ particle = "neutron", position = [1, 4], width = 0.1, wavelength = 3 }]
      components = [{ shape = "circle", position = [8, 4], radius = 0.1, scattering = "powder", lattice-spacings = [3] }])");
  lab.within("Powder ring, 3 A on 3 A: angle", 60, rays.worstAngle("TO SC MI", 60), 0.1, "Bragg");
}

void slitWithRays(const Lab& lab) {
  for (const auto& [length, transmission] : {std::pair{0.5, 0.80472}, {1.0, 0.68438}, {5.0, 0.35641}}) {
    const Traced rays(lab, fmt::format(R"(rays.bounces = 1000
        sources = [{{ count = "1M", position = [1.00001, 4.5], width = 0.99999, profile = "cosine", spread = 90 }}]
        components = [{{ shape = "segment", points = [[1, 3], [1, 6]], scattering = "absorber" }},
                      {{ shape = "segment", points = [[{0}, 3], [{0}, 6]], scattering = "drain" }},
                      {{ shape = "segment", points = [[0, 4], [9, 4]], repeat = [1, 2], spacing = [0, 1], scattering = "surface", diffuse = 1 }}])",
                                       1 + length));
    rays.checkShare(fmt::format("Diffuse slit, length {}: transmission of rays", length), transmission,
                    rays.reading(1).detected, "Clausing", 0.002);
  }
}

}  // namespace

std::vector<Experiment> rayExperiments() {
  return {{"rainbow", rainbow},   {"fresnel", fresnel},         {"prism", prism}, {"absorption", absorption},
          {"cerenkov", cerenkov}, {"supermirror", supermirror}, {"guide", guide}, {"chopper", chopper},
          {"powder", powder},     {"ray-slit", slitWithRays}};
}

}  // namespace balls
