#include "model/group.hpp"

#include "model/scene.hpp"

namespace balls {

Fields Orbit::fields() {
  return {
      placeField("centre", maybe(centre, "the middle of the world"), ""),
      Field("radius", &radius, "From the inner edge to the outer", "m", {0, 1e9}, Scale::length).required(),
      Field("falloff", maybe(falloff, "none"), "The density falls as exp(−r / falloff)", "m", lengthRange,
            Scale::length),
      Field("clockwise", &isClockwise, "")};
}

Fields Group::fields() {
  const bool isMade = listed.empty() && !hasTable;
  const bool isOpen = isMade || gaps != Gaps::none, takesSpeeds = isOpen || isAtRest();
  Fields sizeFields = sizes.fields(Scale::length, Scale::timesSquared, material.liquid && isMade);
  for (Field& field : sizeFields) field.applies = field.key == "radius" ? !isFilled() : isOpen;
  Word paints = choice(paint, {"mixed", "rainbow", "layers", "#rrggbb"});
  if (paint == Paint::plain) paints.text = colourWord(colour).text;
  paints.set = [this, choose = paints.set](std::string_view text) {
    choose(text.starts_with('#') ? "#rrggbb" : text);
    if (paint == Paint::plain) colour = parseColour(text);
  };
  return Fields{
             Field("name", &name, "For --set, pairs, links and measurements"),
             Field("csv", Member(BallTable{this, true}),
                   "A table or another file of the balls, beside the scene. What it lacks comes from the "
                   "keys below"),
             Field("table", Member(BallTable{this, false}), "The text of such a file"),
             Field("overlap", &overlap, "Listed balls that overlap no deeper are not moved apart",
                   "diameters", fractionRange),
             Field("count", &count, "Without a list", "", {0, maxBalls}).required().onlyIf(isMade),
             Field("fixed", &fixed, "COUNT leaves this group alone, and its balls scale with the world")
                 .onlyIf(isMade),
             placeField("region", maybe(region, "the world"),
                        "Where they start, clear of each other and of components")
                 .onlyIf(isMade),
             Field("layout", choice(layout, {"auto", "lattice", "random", "crystal"}),
                   "A lattice is shaken, and falls back on random places, as those do on it. A crystal is "
                   "triangular and exact")
                 .onlyIf(isMade),
             placeField(
                 "line", &line,
                 "In place of a region: they lie evenly along it, from end to end. COUNT leaves them alone")
                 .onlyIf(isMade),
             Field("orbit", maybe(orbit),
                   "In place of a region: they fill a ring, at the speeds that gravitation there calls for")
                 .onlyIf(isMade),
             material.liquidField()} +
         sizeFields + material.fields("the world's") +
         Fields{Field("charge", &charge, "Of each ball. It adds to any that a list gives", "C"),
                material.propulsionField(),
                Field("temperature", &temperature, "kT", "J", amountRange).onlyIf(takesSpeeds),
                Field("speed", &speed, "Root-mean-square, in place of a temperature", "m/s", {0, 1e9})
                    .onlyIf(takesSpeeds),
                Field("equal-speeds", &equalSpeeds, "Random directions only, in place of Maxwell's spread")
                    .onlyIf(takesSpeeds),
                Field("drift", &drift, "A common velocity", "m/s"),
                Field("swirl", &swirl, "The peak speed of two eddies that fill the region", "m/s"),
                Field("colour", paints, "By id, by x, by y, or all alike"),
                Field("names", &names, "Of its balls, in order"),
                Field("pictures", &pictures, "Likewise: PNG or JPEG files, which fill the discs"),
                Field("takes-added", &takesAdded, "Emitted and poured balls join this group"),
                stencil.textField().onlyIf(isMade),
                stencil.imageField().onlyIf(isMade),
                stencil.tracedField().onlyIf(isMade)};
}

void Group::check(const Keys& keys) {
  if (keys.has("csv") && keys.has("table")) keys.fail("csv", "give a csv file or a table, not both");
  if (region) keys.requireWithinWorld("region", region->low);
  if (region) keys.requireWithinWorld("region", region->high);
  if (line.size() == 1) keys.fail("line", "expected two points or more");
  if (region && !line.empty()) keys.fail("line", "give a region or a line, not both");
  if (orbit && (region || !line.empty() || layout != Layout::automatic))
    keys.fail("orbit", "it places the balls, so it goes with no region, line or layout");
  for (const double side : orbit ? std::vector{-1.0, 1.0} : std::vector<double>())
    keys.requireWithinWorld(
        "orbit", orbit->centre.value_or(keys.scene().settings.size / 2.0) + side * orbit->radius.high);
  for (const glm::dvec2 point : line) keys.requireWithinWorld("line", point);
  if (keys.has("speed") && speed > 0 && !keys.has("temperature")) temperature = 0;
  if (keys.has("temperature") && temperature > 0 && !keys.has("speed")) speed = 0;
  sizes.check(keys);
  if (material.liquid && keys.has("liquid")) sizes.suggestDensity(keys, Liquid::usualDensity);
  if (isFilled() && layout != Layout::automatic)
    keys.fail(keys.has("layout") ? "layout" : "liquid",
              "a liquid fills its region in rows, so it goes with no `layout`");
  if (isFilled() && region && !(region->size().x > 0 && region->size().y > 0))
    keys.fail("region", "a liquid needs a region with some width and some height");
  stencil.check(keys);
  if (!stencil.traced.empty() && (!line.empty() || orbit || layout == Layout::crystal))
    keys.fail(stencil.text.empty() ? "image" : "text",
              "it cuts a region, so it goes with neither a line, an orbit nor a crystal");
  checkList(keys);
  for (const auto& [key, list] : {std::pair("names", &names), std::pair("pictures", &pictures)}) {
    if (keys.has(key) && list->size() > count)
      keys.fail(key,
                fmt::format("there are {} of them, but the group has only {} balls", list->size(), count));
  }
  if (!keys.has("pictures")) return;
  for (std::string& picture : pictures) keys.at("pictures", [&] { picture = keys.badge(picture); });
}

}  // namespace balls
