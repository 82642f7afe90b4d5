#include "model/matter/link.hpp"

namespace balls {
namespace {

template <typename Ends, typename Visit>
void forEachId(Ends& ends, const Visit& visit) {
  if (ends.ball) visit(*ends.ball);
  for (auto& id : ends.balls) visit(id);
  for (auto& pair : ends.between) {
    visit(pair.x);
    visit(pair.y);
  }
}

// The key of the form that is in use.
std::string_view formOf(const LinkEnds& ends, const Keys& keys) {
  std::string_view form;
  for (const auto& [key, isUsed] :
       {std::pair("ball", ends.ball.has_value()), std::pair("balls", !ends.balls.empty()),
        std::pair("chain", !ends.chain.empty()), std::pair("mesh", !ends.mesh.empty()),
        std::pair("between", !ends.between.empty())}) {
    if (isUsed && !form.empty()) keys.fail(key, fmt::format("give '{}' or '{}', not both", form, key));
    if (isUsed) form = key;
  }
  if (form.empty() && !ends.components.empty()) return "components";
  if (form.empty())
    keys.fail("balls",
              "a link needs `balls = [0, 1]`, or `ball` and `anchor`, or `components`, or a group as its "
              "`chain` or `mesh`");
  return form;
}

void checkEndsOnComponents(const LinkEnds& ends, const Keys& keys) {
  constexpr std::size_t maxPulleys = 8;
  const std::string_view key = ends.components.empty() ? "over" : "components";
  if (!ends.group().empty() || !ends.between.empty() || !ends.pins.empty() ||
      ends.ids().size() + ends.components.size() + (ends.anchor ? 1 : 0) != 2)
    keys.fail(key, "such a link has two ends in all, among `ball`, `balls`, `components` and `anchor`");
  if (ends.components.size() == 2 && isNameOf(ends.components[0], ends.components[1]))
    keys.fail(key, "a part cannot be linked to itself");
  if (ends.over.size() > maxPulleys)
    keys.fail("over", fmt::format("a rope may run over {} pulleys at most", maxPulleys));
}

void checkEnds(const LinkEnds& ends, std::string_view form, const Keys& keys) {
  if (ends.reachesComponents()) {
    checkEndsOnComponents(ends, keys);
  } else if (ends.ball && !ends.anchor) {
    keys.fail("ball", "it needs an anchor, such as `anchor = [2, 2]`, or one of the `components`");
  } else if (ends.anchor && !ends.ball) {
    keys.fail("anchor", "it holds one `ball`. To hold many, use `pins`");
  }
  if (ends.at.size() > ends.components.size())
    keys.fail("at", "expected one point for each of the `components`");
  if (ends.anchor) keys.requireWithinWorld("anchor", *ends.anchor);
  for (const glm::dvec2 pin : ends.pins) keys.requireWithinWorld("pins", pin);
  if (ends.balls.size() == 1) keys.fail("balls", "expected two ids or more");
  forEachId(ends, [&](double id) {
    if (id != std::floor(id) || id < idRange.low || id > idRange.high)
      keys.fail(form, fmt::format("an id is a whole number from 0, and not {}", id));
  });
  if (!ends.lengths.empty() && (ends.lengths.size() != ends.between.size() || ends.length))
    keys.fail("lengths", "expected one for each pair in `between`, and no `length`");
}

}  // namespace

std::vector<std::uint32_t> LinkEnds::ids() const {
  std::vector<std::uint32_t> all;
  forEachId(*this, [&](double id) { all.push_back(static_cast<std::uint32_t>(id)); });
  return all;
}

void LinkEnds::renumber(const std::function<std::uint32_t(std::uint32_t)>& next) {
  forEachId(*this, [&](auto& id) { id = next(static_cast<std::uint32_t>(id)); });
}

Fields Link::fields() {
  return {
      Field("name", &name, "For --set, and for its tension in plots and reports"),
      Field("ball", maybe(ends.ball), "The id of a ball that is tied to an anchor", "", idRange),
      placeField("anchor", maybe(ends.anchor), "A fixed point. At the ball's centre, a rod is a pin"),
      Field("components", &ends.components, "One or two that it has an end on, and moves with"),
      placeField("at", &ends.at, "Where on each of those it starts; by default at its position"),
      Field("over", &ends.over, "Circles that it runs over, in order. It turns one that is free"),
      placeField("pegs", &ends.pegs,
                 "The corners and the centres of circles that a rope starts caught on, in order"),
      Field("turns", &ends.turns, "By which it turns left at each of those", "°"),
      Field("balls", &ends.balls, "Two ids or more, each tied to the next", "", idRange),
      Field("chain", &ends.chain, "A group, each of whose balls is tied to the next"),
      Field("mesh", &ends.mesh, "A group, each of whose balls is tied to its neighbours"),
      Field("between", &ends.between, "Pairs of ids"),
      placeField("pins", &ends.pins, "Of these balls, the nearest to each point is held where it starts"),
      Field("kind", choice(kind, kindNames), "A rope only pulls. With a stiffness, the default is a spring"),
      Field("length", maybe(ends.length, "as it starts"), "Between the centres", "m", {0, 1e9},
            Scale::length),
      Field("lengths", &ends.lengths, "One for each pair in `between`", "m", {0, 1e9}, Scale::length),
      Field("stiffness", maybe(stiffness), "Of a spring", "N/m", amountRange),
      Field("damping", &damping, "Likewise", "N s/m", amountRange),
      Field("break-force", maybe(breakForce, "never"), "It breaks under a greater pull or push", "N",
            {1e-20, 1e20}),
      Field("colour", colourWord(colour), "")};
}

void Link::check(const Keys& keys) {
  const std::string_view form = formOf(ends, keys);
  checkEnds(ends, form, keys);
  if (ends.turns.size() != ends.pegs.size()) keys.fail("turns", "expected one for each of the `pegs`");
  origin = {keys.placeOf(!ends.components.empty() ? "components" : ends.over.empty() ? form : "over")};
  if (!ends.over.empty() && !keys.has("kind") && keys.has("over") && !stiffness) kind = Kind::rope;
  if (stiffness && !keys.has("kind")) kind = Kind::spring;
  if (kind == Kind::spring) {
    if (!stiffness) keys.fail("stiffness", "a spring needs one, in N/m");
    return;
  }
  if ((keys.has("stiffness") && stiffness) || (keys.has("damping") && damping > 0))
    keys.fail(keys.has("stiffness") ? "stiffness" : "damping",
              R"(only a spring has one. Make it `kind = "spring"`, or leave this out)");
  stiffness.reset();
  damping = 0;
}

}  // namespace balls
