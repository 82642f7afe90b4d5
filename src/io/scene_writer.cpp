#include "io/scene_writer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/ball_csv.hpp"
#include "io/component_table.hpp"
#include "io/optics_table.hpp"
#include "io/scene_file.hpp"

namespace balls {
namespace {

// Whole numbers beyond 2^63 are not TOML integers, so large ones get an exponent.
std::string toml(double number) {
  return std::abs(number) < 1e15 ? fmt::format("{}", number) : fmt::format("{:.16e}", number);
}

std::string toml(std::string_view text) {
  const bool lines = text.find('\n') != std::string_view::npos;
  std::string quoted = lines ? "\"\"\"\n" : "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    const bool control = letter != '\n' && ((letter >= 0 && letter < ' ') || letter == 127);
    quoted += control ? fmt::format("\\u{:04X}", static_cast<int>(letter)) : std::string(1, letter);
  }
  return quoted + (lines ? "\"\"\"" : "\"");
}

std::string toml(glm::dvec2 pair) {
  return fmt::format("[{}, {}]", toml(pair.x), toml(pair.y));
}

std::string toml(Range range) {
  return toml(glm::dvec2(range.low, range.high));
}

template <typename Item>
std::string toml(const std::vector<Item>& items) {
  std::vector<std::string> parts(items.size());
  std::ranges::transform(items, parts.begin(), [](const Item& item) { return toml(item); });
  return fmt::format("[{}]", fmt::join(parts, ", "));
}

std::string toml(const Region& region) {
  return toml(std::vector{region.low, region.high});
}

class Writer {
 public:
  void heading(std::string_view name) { text_ += fmt::format("\n{}\n", name); }
  void raw(std::string_view key, std::string_view value) { text_ += fmt::format("{} = {}\n", key, value); }

  template <typename Value>
  void put(std::string_view key, const Value& value) {
    raw(key, toml(value));
  }
  template <typename Value>
  void put(std::string_view key, const std::optional<Value>& value) {
    if (value) put(key, *value);
  }
  template <typename Value>
  void putUnlessDefault(std::string_view key, const Value& value, const Value& usual = Value{}) {
    if (value != usual) put(key, value);
  }
  template <typename Enum>
  void choice(std::string_view key, Enum value, const std::vector<std::string_view>& names) {
    put(key, names.at(static_cast<std::size_t>(value)));
  }
  void flag(std::string_view key, bool value) {
    if (value) raw(key, "true");
  }
  void colour(std::uint32_t value) {
    if (value != 0) put("colour", fmt::format("#{:06x}", value & 0xFFFFFF));
  }
  template <typename Source>
  void sizes(const Source& source) {
    put("radius", source.radius);
    put(source.mass ? "mass" : "density", source.mass.value_or(source.density));
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
};

void writeGroup(Writer& out, const Group& group) {
  out.heading("[[balls]]");
  if (group.listed.empty()) {
    out.raw("count", std::to_string(group.count));
    out.flag("fixed", group.fixed);
    out.put("region", group.region);
    out.choice("layout", group.layout, layoutNames);
    out.sizes(group);
    out.putUnlessDefault("temperature", group.temperature);
    out.putUnlessDefault("speed", group.speed);
    out.flag("equal-speeds", group.equalSpeeds);
  } else {
    out.put("table", ballCsvText(group.listed));
  }
  out.putUnlessDefault("drift", group.drift, glm::dvec2(0));
  out.putUnlessDefault("swirl", group.swirl);
  if (group.paint == Paint::plain) {
    out.colour(group.colour);
  } else {
    out.choice("colour", group.paint, paintNames);
  }
}

void writeEmitter(Writer& out, const Emitter& emitter) {
  out.heading("[[emitters]]");
  out.put("region", emitter.region);
  out.put("rate", emitter.rate);
  if (emitter.count) out.raw("count", std::to_string(*emitter.count));
  out.put("direction", emitter.direction);
  out.putUnlessDefault("spread", emitter.spread);
  out.put("speed", emitter.speed);
  out.sizes(emitter);
  out.colour(emitter.colour);
}

void writeShape(Writer& out, const Component& component) {
  out.choice("shape", component.outline, {"polyline", "polygon", "circle", component.geometryKernel.file});
  out.putUnlessDefault("shape-source", component.geometryKernel.source);
  out.putUnlessDefault("shape-parameters", component.shapeParameters);
  out.choice("fill", component.fill, fillNames);
  out.put("position", component.position);
  out.putUnlessDefault("angle", component.angle);
  out.putUnlessDefault("points", component.points);
  out.putUnlessDefault("radius", component.radius);
  out.putUnlessDefault("thickness", component.thickness);
  if (component.repeat != glm::uvec2(1) || component.spacing != glm::dvec2(0)) {
    out.put("repeat", glm::dvec2(component.repeat));
    out.put("spacing", component.spacing);
  }
  out.flag("stagger", component.stagger);
}

void writeScattering(Writer& out, const Component& component) {
  const Scattering kind = component.scattering;
  out.put("scattering", kind == Scattering::user ? component.scatteringKernel.file
                                                 : scatteringNames.at(static_cast<std::size_t>(kind)));
  out.putUnlessDefault("material", component.material);
  auto parameter = component.parameters.begin();
  for (const NamedParameter& named : namedParameters(kind)) out.put(named.key, *parameter++);
  if (kind == Scattering::powder)
    out.put("lattice-spacings", std::vector(parameter + 1, component.parameters.end()));
  if (component.isForRaysOnly()) return;
  out.putUnlessDefault("scattering-source", component.scatteringKernel.source);
  if (kind != Scattering::monitor && component.atCentre) out.put("trigger", "centre");
  out.put("restitution", component.restitution);
  out.put("friction", component.friction);
  for (std::size_t k = 0; kind == Scattering::surface && k < surfaceOutcomes.size(); ++k) {
    out.putUnlessDefault(surfaceOutcomes[k], component.parameters.at(k));
  }
  if (kind == Scattering::thermal) out.put("temperature", component.parameters.at(0));
  if (kind == Scattering::monitor) out.choice("side", component.parameters.at(0) + 1, sideNames);
  if (kind == Scattering::user) out.putUnlessDefault("parameters", component.parameters);
  if (const HistogramSettings& histogram = component.histogram; histogram != HistogramSettings{}) {
    out.raw("histogram", fmt::format("{{ of = {}, range = {}, bins = {} }}",
                                     toml(quantityNames.at(static_cast<std::size_t>(histogram.quantity))),
                                     toml(histogram.range), histogram.bins));
  }
}

void writeComponent(Writer& out, const Component& component) {
  out.heading("[[components]]");
  out.putUnlessDefault("name", component.name);
  writeShape(out, component);
  writeScattering(out, component);
  if (component.motion == Motion::rotate) out.put("rotate", component.frequency);
  if (component.motion == Motion::oscillate) {
    out.raw("oscillate", fmt::format("{{ amplitude = {}, frequency = {} }}", toml(component.axis),
                                     toml(component.frequency)));
  }
  if (component.motion == Motion::piston) {
    out.raw("piston",
            fmt::format("{{ direction = {}, mass = {}, force = {}, stroke = {} }}", toml(component.axis),
                        toml(component.mass), toml(component.force), toml(component.stroke)));
  }
  out.colour(component.colour);
}

void writeSource(Writer& out, const Source& source) {
  out.heading("[[sources]]");
  out.choice("particle", source.particle, particleNames);
  out.raw("count", std::to_string(source.count));
  out.put("position", source.position);
  out.put("direction", source.direction);
  out.putUnlessDefault("spread", source.spread);
  out.putUnlessDefault("width", source.width);
  out.choice("profile", source.profile, profileNames);
  out.put("wavelength", source.wavelength);
  if (source.particle == Particle::light) out.choice("polarisation", source.polarisation, polarisationNames);
  out.putUnlessDefault("temperature", source.temperature);
  out.putUnlessDefault("pulse", source.pulse);
}

void writeOptics(Writer& out, const Optics& optics) {
  if (optics.materials.empty() && optics.sources.empty() && optics.records == Optics().records) return;
  out.heading("[rays]");
  out.putUnlessDefault("material", optics.ambient);
  out.put("light-speed", optics.lightSpeed);
  out.raw("bounces", std::to_string(optics.bounces));
  out.raw("records", std::to_string(optics.records));
  out.put("duration", optics.duration);
  out.put("ball-time", optics.ballTime);
  for (const Material& material : optics.materials) {
    out.heading("[[materials]]");
    out.put("name", material.name);
    out.putUnlessDefault("index", material.index);
    out.putUnlessDefault("absorption-length", material.absorptionLength);
    out.putUnlessDefault("scattering-length", material.scatteringLength);
    out.putUnlessDefault("reemission", material.reemission);
    out.put("emission", material.emission);
    out.putUnlessDefault("light-yield", material.lightYield);
    out.putUnlessDefault("decay-time", material.decayTime);
    out.put("cerenkov-yield", material.cerenkovYield);
  }
  for (const Source& source : optics.sources) writeSource(out, source);
}

}  // namespace

std::string sceneToToml(const Scene& scene) {
  Writer out;
  out.put("description", scene.description);
  out.heading("[world]");
  for (const SettingSpec& setting : settingTable()) {
    const std::string text = setting.text(scene.settings);
    const bool isShortNumber = toNumber(text) && text.size() < 19;
    out.raw(setting.name, isShortNumber ? text : toml(text));
  }
  out.choice("resize", scene.resize, resizeNames);
  for (const Group& group : scene.groups) writeGroup(out, group);
  for (const Emitter& emitter : scene.apparatus.emitters) writeEmitter(out, emitter);
  for (const Component& component : scene.apparatus.components) writeComponent(out, component);
  writeOptics(out, scene.optics);
  out.heading("[view]");
  out.choice("colour", scene.view.colouring, colouringNames());
  out.flag("paused", scene.view.paused);
  out.flag("pause-at-collisions", scene.view.pauseAtCollisions);
  out.flag("trails", scene.view.trails);
  out.put("time-rate", scene.view.timeRate);
  return out.text();
}

}  // namespace balls
