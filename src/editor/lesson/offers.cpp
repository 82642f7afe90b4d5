#include "editor/lesson/offers.hpp"

#include "core/quantity_text.hpp"
#include "model/film/key_references.hpp"
#include "session/lesson/ball_values.hpp"

namespace balls {
namespace {

Range rangeAround(double value, Range allowed, std::string_view unit) {
  if (unit == "°") return value >= 0 && value <= 90 ? Range{0, 90} : Range{-180, 180};
  if (allowed.high - allowed.low <= 2) return allowed;
  const double top = value == 0 ? (unit.empty() ? 1 : 10) : roundStep(1.5 * std::abs(value));
  // What must be above 0, such as a mass, stops well short of it.
  const double bottom = value < 0 ? -top : allowed.low > 0 ? top / 20 : 0;
  return {std::max(bottom, allowed.low), std::min(top, allowed.high)};
}

// NOLINTNEXTLINE(misc-no-recursion): tables nest
void offerFields(const Fields& fields, const std::string& path, const std::string& words, glm::dvec2 world,
                 std::vector<Control>& offers) {
  for (const Field& field : fields) {
    if (!field.applies || field.isAbsent) continue;
    const std::string key = fmt::format("{}.{}", path, field.key), name = words + std::string(field.key);
    const auto slide = [&](std::string_view ending, Range range) {
      offers.push_back(
          {.name = name + std::string(ending), .key = key + std::string(ending), .range = range});
    };
    const auto around = [&](double value) { return rangeAround(value, field.range, field.unit); };
    std::visit(
        Overloaded{[&](double* value) { slide("", around(*value)); },
                   [&](Range* range) { slide("", around(range->high)); },
                   [&](const Gravity& own) { slide("", around(*own.down)); },
                   [&](std::uint64_t* count) {
                     if (field.key != "count") return;
                     slide("", around(static_cast<double>(*count)));
                     offers.back().step = 1;
                   },
                   [&](bool* /*flag*/) {
                     offers.push_back({.name = name, .kind = Control::Kind::toggle, .key = key});
                   },
                   [&](glm::dvec2* pair) {
                     const bool isPlace = field.key == "position";
                     if (field.unit == "m") {
                       slide(".0", isPlace ? Range{0, world.x} : around(pair->x));
                       slide(".1", isPlace ? Range{0, world.y} : around(pair->y));
                     } else if (field.key != "velocity" || !path.starts_with("ball ")) {
                       slide(".size", around(glm::length(*pair)));
                       slide(".angle", rangeAround(directionOf(*pair), {}, "°"));
                     }
                   },
                   [&](const Table& table) { offerFields(table.fields(), key, name + ".", world, offers); },
                   [](const auto& /*other*/) {}},
        field.member);
  }
}

}  // namespace

std::vector<Control> controlsOnOffer(Scene scene, std::optional<Item> item) {
  std::vector<Control> offers;
  const glm::dvec2 world = scene.settings.size;
  if (!item) {
    offerFields(scene.settings.fields(), "world", "", world, offers);
    Fields look = scene.view.fields();
    std::erase_if(look, [](const Field& own) {
      return !own.key.ends_with("arrows") && own.key != "paths" && own.key != "trails" &&
             own.key != "time-rate";
    });
    offerFields(look, "view", "", world, offers);
    return offers;
  }
  for (const Group& group : scene.groups) {
    const auto ball = std::ranges::find(group.listed, item->index, &Ball::id);
    if (item->kind != Item::Kind::ball || ball == group.listed.end()) continue;
    BallValues values(*ball, {});
    offerFields(values.fields(), fmt::format("ball {}", ball->id), "", world, offers);
  }
  visitPart(scene, *item, [&](auto& part) {
    offerFields(part.fields(),
                part.name.empty() ? item->path() : fmt::format("{}.{}", item->key(), keyWord(part.name)), "",
                world, offers);
  });
  // A group's balls are made anew, which only makes sense from the start.
  for (Control& offer : offers) offer.restarts = item->kind == Item::Kind::group;
  return offers;
}

Control withKind(Control control, Control::Kind kind, std::optional<double> present) {
  if (control.kind == Control::Kind::slider) {
    control.off = fmt::to_string(control.range.low);
    control.on =
        fmt::to_string(present && *present != control.range.low ? rounded(*present, 6) : control.range.high);
  }
  if (control.kind != Control::Kind::button) control.value = control.on;
  control.kind = kind;
  return control;
}

}  // namespace balls
