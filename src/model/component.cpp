#include "model/component.hpp"

#include "model/scene.hpp"

namespace balls {
namespace {

constexpr double maxCopies = 100'000;

template <typename Variant>
Table tableOfHeld(Variant& variant) {
  return std::visit([](auto& held) { return Table::of(&held); }, variant);
}

std::optional<glm::dvec2> crossingOf(const Outline& polygon) {
  for (std::size_t k = 0; k < polygon.edges(); ++k) {
    const glm::dvec2 from = polygon.points[k], way = polygon.after(k) - from;
    for (std::size_t later = k + 2; later < polygon.edges() - (k == 0 ? 1 : 0); ++later) {
      const glm::dvec2 start = polygon.points[later] - from,
                       other = polygon.after(later) - polygon.points[later];
      const double own = cross(start, other) / cross(way, other), its = cross(start, way) / cross(way, other);
      if (own >= 0 && own < 1 && its >= 0 && its < 1) return from + own * way;
    }
  }
  return {};
}

// The type of a shape or a surface: by its name or, for the user's, by its file.
template <typename User, typename Variant>
Word typeWord(Variant& variant) {
  static const std::vector<Variant> all = oneOfEach<Variant>();
  Names names(all.size());
  std::ranges::transform(all, names.begin(), [](const Variant& each) { return kindOf(each).name; });
  const auto set = [&variant, names](std::string_view text) {
    const std::size_t index = text.ends_with(".cl") ? all.size() - 1 : parseChoiceIndex(text, names);
    if (index != variant.index()) variant = all[index];
    if (User* user = std::get_if<User>(&variant); user && user->kernel.file != text)
      user->kernel = {std::string(text)};
  };
  const User* user = std::get_if<User>(&variant);
  return {user ? user->kernel.file : std::string(kindOf(variant).name), set, names, [] {
            std::vector<Alternative> alternatives;
            alternatives.reserve(all.size());
            for (Variant each : all)
              alternatives.push_back({kindOf(each).name, kindOf(each).help, tableOfHeld(each).fresh()});
            return alternatives;
          }};
}

}  // namespace

Points* ownPoints(Shape& shape) {
  return std::visit(
      [](auto& held) -> Points* {
        if constexpr (requires { held.points; }) return &held.points;
        return nullptr;
      },
      shape);
}

void UserKernel::load(const Keys& keys, std::string_view key, const Names& entryPoints) {
  if (source.empty()) keys.at(key, [&] { source = keys.readNamedFile(file, 1 << 20); });
  for (const std::string_view function : entryPoints) {
    if (source.find(function) == std::string::npos)
      keys.fail(key, fmt::format("{} must define the function {}", file, function));
  }
}

Points Copies::offsets() const {
  Points all;
  for (unsigned row = 0; row < repeat.y; ++row) {
    const double shift = stagger && row % 2 == 1 ? 0.5 : 0;
    for (unsigned column = 0; column < repeat.x; ++column)
      all.push_back(spacing * glm::dvec2(column + shift, row));
  }
  return all;
}

double Outline::distanceTo(glm::dvec2 point) const {
  if (isArc() && point.x * end().y > std::abs(point.y) * end().x)
    return glm::distance(end(), {point.x, std::abs(point.y)});
  double minimum = points.empty() ? std::abs(glm::length(point) - radius) : never;
  for (std::size_t k = 0; k < edges(); ++k)
    minimum = std::min(minimum, distanceToSegment(point, points[k], after(k)));
  return minimum;
}

// A ray from inside a polygon crosses an odd number of its edges.
bool Outline::encloses(glm::dvec2 point) const {
  if (points.empty()) return glm::length(point) <= radius;
  bool inside = false;
  for (std::size_t k = 0; k < points.size(); ++k) {
    const glm::dvec2 a = points[k] - point, b = after(k) - point;
    if ((a.y > 0) != (b.y > 0) && (a.x * b.y - a.y * b.x) / (b.y - a.y) > 0) inside = !inside;
  }
  return inside;
}

Outline outlineWithin(const Stencil& stencil, const Region& box) {
  const Region own = Region::around(stencil.traced);
  const glm::dvec2 fit = box.size() / own.size();
  Outline outline;
  for (std::size_t k = 0; const std::size_t end : stencil.ringEnds()) {
    for (; k + 1 < end; ++k)
      outline.points.push_back(box.centre() + (stencil.traced[k] - own.centre()) * std::min(fit.x, fit.y));
    outline.ringEnds.push_back(outline.points.size());
    k = end;
  }
  return outline;
}

double Outline::signedArea() const {
  double area = 0;
  for (std::size_t k = 0; k < edges(); ++k) area += (points[k].x * after(k).y - points[k].y * after(k).x) / 2;
  return area;
}

double Outline::extent() const {
  double one = radius + thickness / 2;
  for (const glm::dvec2 point : points) one = std::max(one, glm::length(point) + thickness / 2);
  const auto& [repeat, spacing, stagger] = copies;
  return one + glm::length(spacing * glm::dvec2(repeat.x - (stagger ? 0.5 : 1), repeat.y - 1));
}

Fields Component::fields() {
  Word shapeWord = typeWord<UserShape>(shape);
  shapeWord.set = [this, set = shapeWord.set](std::string_view text) {
    set(text);
    if (std::holds_alternative<Slit>(shape) && surface == Surface()) surface = Absorber();
  };
  const Word material{interface() ? interface()->material : "", [this](std::string_view text) {
                        surface = Interface{std::string(text.empty() ? "vacuum" : text)};
                      }};
  // The position comes before the points, which can stand in for it only while they are still to be read.
  const bool needsPosition = ownPoints(shape) == nullptr || !ownPoints(shape)->empty();
  const bool repeats = !std::holds_alternative<Slit>(shape);
  const SurfaceKind& kind = kindOf(surface);
  return Fields{Field("name", &name, "For reports and --set"),
                Field("shape", shapeWord, "See below").required(),
                placeField("position", &position,
                           "Of the frame, within the world; by default the middle of the points")
                    .required(needsPosition),
                Field("angle", &angle, "Of the frame, anticlockwise", "°")} +
         tableOfHeld(shape).fields() +
         Fields{Field("fill", choice(fill, {"flat", "solid", "interior"}),
                      "Balls stay on either side, outside or inside. An open shape is flat"),
                Field("repeat", &copies.repeat, "Columns and rows of copies", "", {1, maxCopies})
                    .onlyIf(repeats),
                Field("spacing", &copies.spacing, "Between the copies", "m", anyNumber, Scale::inFrame)
                    .required(copies.repeat != glm::uvec2(1))
                    .onlyIf(repeats),
                Field("stagger", &copies.stagger, "Odd rows shift by half").onlyIf(repeats),
                Field("material", material, "That fills a circle, a box or a polygon"),
                Field("scattering", typeWord<UserSurface>(surface), "The surface; see below")} +
         tableOfHeld(surface).fields() +
         Fields{
             Field("trigger", choice(trigger, {"rim", "centre"}),
                   "Acts when a ball touches, or when its centre crosses")
                 .onlyIf(!kind.trigger),
             Field("histogram", maybe(histogram), "Of what it detects").onlyIf(kind.counts),
             Field("rotate", ifHeld<Rotation>(motion, &Rotation::frequency), "Anticlockwise", "turns/s",
                   {-1e9, 1e9}, Scale::over)
                 .onlyIf(!interface()),
             Field("oscillate", ifHeld<Oscillation>(motion), "A sine about the position")
                 .onlyIf(!interface()),
             Field("piston", ifHeld<Piston>(motion), "Pushed by balls, by its force and by gravity")
                 .onlyIf(!interface()),
             Field("body", ifHeld<Body>(motion), "Makes it free. Each copy is then a body of its own")
                 .onlyIf(!std::holds_alternative<UserShape>(shape)),
             Field("colour", colourWord(colour), "By default, its surface's"),
             Field("glide", maybe(glide), "In a straight line, as it stands or turns").onlyIf(!interface()),
             Field("enabled", &enabled, "Else it is neither met nor seen"),
             Field("rings", maybe(rings), "Makes an arc or a circle the innermost of several")
                 .onlyIf(std::holds_alternative<Arc>(shape) || std::holds_alternative<Circle>(shape)),
             Field("on-hit", maybe(onHit), "A rule for each ball that hits it, passes it or leaves it")} +
         tune.fields();
}

void Component::check(const Keys& keys) {
  tableOfHeld(shape).check(keys);
  tableOfHeld(surface).check(keys);
  tune.check(keys);
  if (glide && moves() && !turns())
    keys.fail("glide", "a component that swings, or is free or a piston, cannot glide too");
  if (glide) keys.requireWithinWorld("glide", glide->to);
  if (keys.has("shape") || keys.has("position")) notation.inWorld = !keys.has("position");
  if (Points* points = ownPoints(shape); points != nullptr && keys.has("points") && notation.inWorld) {
    position = Region::around(*points).centre();
    for (glm::dvec2& point : *points) point -= position;
  }
  keys.requireWithinWorld(keys.has("points") && notation.inWorld ? "points" : "position", position);

  const Outline own = outline();
  if (keys.has("fill") && fill != own.fill) keys.fail("fill", "an open shape is always flat");
  if (firesOnLeaving() && ((!own.isClosed && !own.isArc()) || !own.kernel.source.empty()))
    keys.fail("on-hit", onHit->when == HitRule::When::leaves
                            ? "a ball can leave only an arc, a circle, a box or another closed shape"
                            : "a ball can pass only a monitor, or the gap of an arc");
  if (rings && isBarrier() && own.isCircle() && own.fill != Fill::flat)
    keys.fail("rings", "circles can lie within each other only if they are flat");
  if (static_cast<double>(copies.repeat.x) * copies.repeat.y > maxCopies)
    keys.fail("repeat", fmt::format("expected [columns, rows], for 1 to {} copies in all", maxCopies));
  if (std::ranges::count_if(Names{"rotate", "oscillate", "piston", "body"},
                            [&](auto key) { return keys.has(key); }) > 1)
    keys.fail(body() ? "body" : piston() ? "piston" : "oscillate", "a component has one motion at most");
  if (auto* free = std::get_if<Body>(&motion)) {
    if (keys.has("body") || keys.has("position")) free->origin = {keys.placeOf("body")};
    if (const auto point = own.ringEnds.empty() && own.isPolygon() ? crossingOf(own) : std::nullopt)
      keys.fail("points",
                fmt::format("a body's outline must not cross itself, and this one does at [{:.4g}, {:.4g}]",
                            toWorld(*point).x, toWorld(*point).y));
    if (own.isPolygon() && own.fill == Fill::solid &&
        std::abs(own.signedArea()) < 1e-9 * own.extent() * own.extent())
      keys.fail("points", "a body's outline must enclose some area");
  }
  if (std::holds_alternative<Powder>(surface) && own.isClosed && !own.isCircle())
    keys.fail("shape", "a powder is a circle, or a segment for a thin one");
  if (keys.has("material") && !interface())
    keys.fail("material", "a shape with a material has no other scattering");
  if (!interface()) return;
  if (!own.isCircle() && !own.isPolygon())
    keys.fail("material", "only a circle, a box or a polygon can be filled with a material");
  if (interface()->material.empty()) keys.fail("material", "it is needed here, but missing");
  keys.scene().optics.requireMaterial(keys, "material", interface()->material);
}

Outline Component::outline() const {
  Outline own = std::visit([](const auto& held) { return held.outline(); }, shape);
  if (own.copies == Copies()) own.copies = copies;
  if (own.isClosed) own.fill = fill;
  return own;
}

glm::dvec2 Component::origin() const {
  if (const auto* swing = std::get_if<Oscillation>(&motion))
    return position + axis() * rotated({1, 0}, swing->phase).y;
  return piston() ? position + axis() * piston()->travel : position;
}

Region Component::bounds() const {
  const Outline own = outline();
  Region one = Region::none(), shifts = Region::none();
  for (const glm::dvec2 point : own.points.empty() ? Points{{0, 0}} : own.points)
    one = one.with(toWorld(point));
  for (const glm::dvec2 offset : own.copies.offsets()) shifts = shifts.with(rotated(offset, angle));
  return Region{one.low + shifts.low, one.high + shifts.high}.grown(own.radius + own.thickness / 2);
}

bool Component::covers(glm::dvec2 point) const {
  const Outline own = outline();
  return std::ranges::any_of(own.copies.offsets(), [&](glm::dvec2 offset) {
    const glm::dvec2 at = toFrame(point) - offset;
    return (own.fill == Fill::solid && own.encloses(at)) ||
           own.distanceTo(at) <= own.thickness / 2 + 1e-3 * own.extent();
  });
}

BallMaterial Component::material() const {
  const auto* solid = std::get_if<Solid>(&surface);
  return solid == nullptr ? BallMaterial()
                          : BallMaterial{.restitution = solid->restitution,
                                         .friction = solid->friction,
                                         .staticFriction = solid->staticFriction};
}

glm::dvec2 Component::axis() const {
  const auto* swing = std::get_if<Oscillation>(&motion);
  return swing ? swing->amplitude : piston() ? piston()->direction : glm::dvec2(0);
}

double Component::phase() const {
  const auto* swing = std::get_if<Oscillation>(&motion);
  return swing ? swing->phase : 0;
}

double Component::frequency() const {
  const auto* swing = std::get_if<Oscillation>(&motion);
  return swing ? swing->frequency : turns() ? std::get<Rotation>(motion).frequency : 0;
}

}  // namespace balls
