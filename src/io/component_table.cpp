#include "io/component_table.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "io/ball_csv.hpp"

namespace balls {
namespace {

constexpr double mostCopies = 100'000;

// `key` names a .cl file, whose text may instead stand in the scene under KEY-source.
bool readUserKernel(TomlTable& table, const std::string& key, UserKernel& kernel,
                    const FileReader& readNamedFile, const std::vector<std::string_view>& entryPoints) {
  std::string name;
  table.read(key, name);
  if (!name.ends_with(".cl")) return false;
  kernel.file = name;
  table.read(key + "-source", kernel.source);
  if (kernel.source.empty())
    table.text(key, [&](std::string_view /*name*/) { kernel.source = readNamedFile(name); });
  for (const std::string_view function : entryPoints) {
    if (kernel.source.find(function) == std::string::npos)
      table.fail(key, fmt::format("{} must define the function {}", name, function));
  }
  return true;
}

void readPoints(TomlTable& table, Component& component, std::size_t least, std::size_t most) {
  std::vector<glm::dvec2>& points = component.points;
  table.require("points");
  table.read("points", points);
  if (component.outline == Outline::polygon && points.size() > 1 && points.front() == points.back())
    points.pop_back();
  if (points.size() < least || points.size() > most) {
    table.fail("points", least == most ? fmt::format("expected {} points", least)
                                       : fmt::format("expected {} to {} points", least, most));
  }
  if (std::adjacent_find(points.begin(), points.end()) != points.end())
    table.fail("points", "the same point stands twice in a row");
  if (table.has("position")) return;

  // Points without a position are in the world, and the frame stands in their middle.
  Region bounds{points.front(), points.front()};
  for (const glm::dvec2 point : points) bounds = {glm::min(bounds.low, point), glm::max(bounds.high, point)};
  component.position = bounds.centre();
  for (glm::dvec2& point : points) point -= component.position;
}

// Two jaws on the frame's y axis.
void readSlit(TomlTable& table, Component& component) {
  double gap = 0;
  double length = 0;
  for (const char* key : {"position", "gap", "length"}) table.require(key);
  table.read("gap", gap, 0, 1e9);
  table.read("length", length, 1e-12, 1e9);
  if (length <= gap) table.fail("length", "the whole length must be more than the gap");
  component.outline = Outline::polyline;
  component.points = {{0, -length / 2}, {0, -gap / 2}};
  component.repeat = {1, 2};
  component.spacing = {0, (length + gap) / 2};
}

// Returns whether it is a slit.
bool readShape(TomlTable& table, Component& component, const FileReader& readNamedFile) {
  enum class Shape { segment, polyline, circle, box, polygon, slit, user };
  Shape shape = Shape::user;
  table.require("shape");
  if (!readUserKernel(table, "shape", component.geometryKernel, readNamedFile, {"intersect", "normalAt"})) {
    table.choose("shape", shape, {"segment", "polyline", "circle", "box", "polygon", "slit"});
  }
  if (shape == Shape::circle || shape == Shape::user) {
    component.outline = shape == Shape::circle ? Outline::circle : Outline::user;
    table.require("position");
    table.require("radius");
    table.read("radius", component.radius, 1e-12, 1e9);
    if (shape == Shape::user) table.read("shape-parameters", component.shapeParameters);
  } else if (shape == Shape::slit) {
    readSlit(table, component);
  } else if (shape == Shape::box) {
    component.outline = Outline::polygon;
    glm::dvec2 size;
    table.require("position");
    table.require("size");
    table.text("size", [&](std::string_view text) { size = parseSize(text, 1e-12, 1e9); });
    for (const glm::dvec2 corner : {glm::dvec2(-1, -1), {1, -1}, {1, 1}, {-1, 1}})
      component.points.push_back(corner * size / 2.0);
  } else {
    component.outline = shape == Shape::polygon ? Outline::polygon : Outline::polyline;
    readPoints(table, component, shape == Shape::polygon ? 3 : 2, shape == Shape::segment ? 2 : 10'000);
  }
  table.read("position", component.position);
  table.read("angle", component.angle);
  if (!component.points.empty()) table.read("thickness", component.thickness, 0, 1e9);
  if (component.outline == Outline::polyline) component.fill = Fill::flat;
  table.choose("fill", component.fill, fillNames);
  if (component.outline == Outline::polyline && component.fill != Fill::flat)
    table.fail("fill", "an open shape is always flat");
  return shape == Shape::slit;
}

void readCopies(TomlTable& table, Component& component) {
  glm::dvec2 repeat(1);
  table.read("repeat", repeat);
  if (repeat != glm::floor(repeat) || std::min(repeat.x, repeat.y) < 1 || repeat.x * repeat.y > mostCopies) {
    table.fail("repeat", fmt::format("expected [columns, rows], for 1 to {} copies in all", mostCopies));
  }
  component.repeat = repeat;
  if (repeat.x * repeat.y > 1) table.require("spacing");
  table.read("spacing", component.spacing);
  table.read("stagger", component.stagger);
}

void readBoundary(TomlTable& table, Component& component) {
  table.require("material");
  table.read("material", component.material);
  if (component.outline != Outline::circle && component.outline != Outline::polygon)
    table.fail("material", "only a circle, a box or a polygon can be filled with a material");
}

void readNeutronOptics(TomlTable& table, Component& component) {
  std::vector<double>& parameters = component.parameters;
  for (const NamedParameter& parameter : namedParameters(component.scattering)) {
    if (!parameter.usual) table.require(parameter.key);
    table.read(parameter.key, parameters.emplace_back(parameter.usual.value_or(0)), parameter.least,
               parameter.most);
  }
  if (component.scattering != Scattering::powder) return;
  if (component.outline != Outline::circle && component.outline != Outline::polyline)
    table.fail("shape", "a powder is a circle, or a segment for a thin one");
  std::vector<double> spacings;
  table.require("lattice-spacings");
  table.read("lattice-spacings", spacings);
  if (spacings.empty() || std::ranges::min(spacings) <= 0)
    table.fail("lattice-spacings", "expected a list of lengths in angstroms, such as [3.14, 1.92]");
  parameters.push_back(static_cast<double>(spacings.size()));
  parameters.insert(parameters.end(), spacings.begin(), spacings.end());
}

void readScattering(TomlTable& table, Component& component, const FileReader& readNamedFile, bool isSlit) {
  enum class Kind {
    solid,
    surface,
    thermal,
    monitor,
    boundary,
    supermirror,
    chopper,
    powder,
    drain,
    absorber,
    user
  };
  Kind kind = table.has("material") ? Kind::boundary : isSlit ? Kind::absorber : Kind::solid;
  std::vector<double>& parameters = component.parameters;
  if (readUserKernel(table, "scattering", component.scatteringKernel, readNamedFile, {"scatter"})) {
    kind = Kind::user;
  } else {
    std::vector<std::string_view> names = scatteringNames;
    names.insert(names.end(), {"drain", "absorber"});
    table.choose("scattering", kind, names);
  }
  component.scattering = kind == Kind::user    ? Scattering::user
                         : kind >= Kind::drain ? Scattering::surface
                                               : static_cast<Scattering>(kind);
  if (kind != Kind::boundary && table.has("material"))
    table.fail("material", "a shape with a material has no other scattering");
  component.atCentre = kind == Kind::monitor || kind == Kind::boundary || kind == Kind::chopper;
  if (kind == Kind::boundary) return readBoundary(table, component);
  if (component.isForRaysOnly()) return readNeutronOptics(table, component);
  if (kind != Kind::monitor) table.choose("trigger", component.atCentre, {"rim", "centre"});

  if (kind == Kind::solid) {
    table.read("restitution", component.restitution, 0, 1);
    table.read("friction", component.friction, 0, 10);
  } else if (kind == Kind::surface) {
    double total = 0;
    for (const std::string_view outcome : surfaceOutcomes) {
      table.read(outcome, parameters.emplace_back(), 0, 1);
      total += parameters.back();
    }
    if (std::abs(total - 1) > 1e-6) {
      table.fail("scattering",
                 fmt::format("mirror, diffuse, absorb and detect must add up to 1, not {:g}", total));
    }
  } else if (kind == Kind::drain) {
    parameters = {0, 0, 0, 1};
  } else if (kind == Kind::absorber) {
    parameters = {0, 0, 1, 0};
  } else if (kind == Kind::thermal) {
    table.require("temperature");
    table.read("temperature", parameters.emplace_back(), 0, 1e15);
  } else if (kind == Kind::monitor) {
    int side = 1;
    table.choose("side", side, sideNames);
    parameters = {side - 1.0};
  } else {
    table.read("parameters", parameters);
  }
  if (kind == Kind::solid || kind == Kind::thermal) return;
  table.table("histogram", [&](TomlTable& inner) {
    HistogramSettings& histogram = component.histogram;
    histogram.bins = 20;
    inner.choose("of", histogram.quantity, quantityNames);
    inner.require("range");
    inner.read("range", histogram.range, -1e12, 1e12);
    if (histogram.range.low == histogram.range.high) inner.fail("range", "expected [low, high]");
    inner.text("bins", [&](std::string_view text) {
      histogram.bins = static_cast<std::uint32_t>(parseCount(text, 10'000));
    });
  });
}

void readMotion(TomlTable& table, Component& component) {
  const auto begin = [&](std::string_view key, Motion motion) {
    if (std::exchange(component.motion, motion) != Motion::none)
      table.fail(key, "a component has one motion at most");
  };
  if (table.has("rotate")) begin("rotate", Motion::rotate);
  table.read("rotate", component.frequency, -1e9, 1e9);
  table.table("oscillate", [&](TomlTable& inner) {
    begin("oscillate", Motion::oscillate);
    for (const char* key : {"amplitude", "frequency"}) inner.require(key);
    inner.read("amplitude", component.axis);
    inner.read("frequency", component.frequency, 0, 1e9);
  });
  table.table("piston", [&](TomlTable& inner) {
    begin("piston", Motion::piston);
    for (const char* key : {"direction", "mass", "stroke"}) inner.require(key);
    inner.read("direction", component.axis);
    const double length = glm::length(component.axis);
    if (length == 0) inner.fail("direction", "expected a direction, such as [0, 1]");
    if (std::abs(length - 1) > 1e-9) component.axis /= length;
    inner.read("mass", component.mass, 1e-15, 1e15);
    inner.read("force", component.force);
    inner.read("stroke", component.stroke, -1e9, 1e9);
    if (component.stroke.low > 0 || component.stroke.high < 0)
      inner.fail("stroke", "expected [back, forward] from its start, such as [-2, 5]");
  });
}

}  // namespace

Component readComponent(TomlTable& table, const FileReader& readNamedFile) {
  Component component;
  table.read("name", component.name);
  const bool isSlit = readShape(table, component, readNamedFile);
  if (!isSlit) readCopies(table, component);
  readScattering(table, component, readNamedFile, isSlit);
  if (component.scattering != Scattering::boundary) readMotion(table, component);
  table.text("colour", [&](std::string_view text) { component.colour = parseColour(text); });
  return component;
}

std::vector<NamedParameter> namedParameters(Scattering scattering) {
  if (scattering == Scattering::supermirror) {
    return {{"reflectivity", 0.99, 0, 1},
            {"critical-q", 0.0219, 1e-9, 10},
            {"slope", 6.07, 0, 1e6},
            {"m", 2, 0, 100},
            {"cutoff-width", 0.003, 1e-9, 10}};
  }
  if (scattering == Scattering::chopper)
    return {{"frequency", {}, 0, 1e12}, {"open", {}, 0, 1}, {"delay", 0, -1e9, 1e9}};
  if (scattering == Scattering::powder) return {{"chance", 1, 0, 1}};
  return {};
}

}  // namespace balls
