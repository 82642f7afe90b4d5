#include "model/film/hit_rule.hpp"

namespace balls {

Fields HitRule::fields() {
  const Word paint{isRainbow ? "rainbow" : colourWord(colour).text,
                   [this](std::string_view text) {
                     isRainbow = lowerCase(trimmed(text)) == "rainbow";
                     colourWord(colour).set(isRainbow ? "" : text);
                   },
                   {"rainbow", "#rrggbb"}};
  return {
      Field("when", choice(when, {"hits", "passes", "leaves"}),
            "A ball hits it, passes through it, or has got wholly out of a closed shape or an arc"),
      Field("wait", &wait, "After it has fired, it rests for so long", "s", amountRange, Scale::times),
      Field("grow", &grow, "The ball's radius is multiplied by this, at the same density", "", {0.25, 2}),
      Field("split", &split, "The ball becomes two, each of half its area"),
      Field("spawn", &spawn, "One like it starts where and as it did, as soon as there is room"),
      placeField("teleport", maybe(teleport), "It flies on from there, or from the nearest free place"),
      Field("speed-up", &speedUp, "Its speed is multiplied by this", "", {0, 10}),
      Field("colour", paint, "It takes this colour, or the next of the rainbow"),
      Field("breaks-after", maybe(breaksAfter, "never"), "The component shatters once it has fired so often",
            "", {1, 1e9}),
      Field("remove", &remove, "The components of these names shatter"),
      Field("set", Member(AnyKeys{&set}), "Keys with their new values, as in a timeline"),
      Field("least-speed", &minSpeed, "A slower touch is no hit, and plays no note", "m/s", {0, 1e9}),
      Field("largest", maybe(largest, "auto"), "No radius grows beyond it", "m", lengthRange, Scale::length),
      Field("smallest", maybe(smallest, "auto"), "No radius falls below it", "m", lengthRange, Scale::length),
      Field("fastest", maybe(fastest, "auto"), "No ball is sped up beyond it", "m/s", {0, 1e9}),
      Field("most-balls", &maxBalls, "No ball splits or is spawned once there are so many", "", {1, 1e9})};
}

void HitRule::check(const Keys& keys) {
  if (teleport && keys.has("teleport")) keys.requireWithinWorld("teleport", *teleport);
  // A timeline's way of naming them will do too.
  constexpr std::string_view list = "components.";
  for (std::string& name : remove) {
    while (name.starts_with(list)) name.erase(0, list.size());
  }
}

}  // namespace balls
