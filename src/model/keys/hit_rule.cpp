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
      Field("grow", &grow, "The ball's radius is multiplied by this, at the same density", "", {0.25, 2}),
      Field("split", &split, "The ball becomes two, each of half its area"),
      Field("speed-up", &speedUp, "Its speed is multiplied by this", "", {0, 10}),
      Field("colour", paint, "It takes this colour, or the next of the rainbow"),
      Field("breaks-after", maybe(breaksAfter, "never"), "The component is gone after so many hits", "",
            {1, 1e9}),
      Field("least-speed", &minSpeed, "A slower touch is no hit, and plays no note", "m/s", {0, 1e9}),
      Field("largest", maybe(largest, "auto"), "No radius grows beyond it", "m", lengthRange, Scale::length),
      Field("smallest", maybe(smallest, "auto"), "No radius falls below it", "m", lengthRange, Scale::length),
      Field("fastest", maybe(fastest, "auto"), "No ball is sped up beyond it", "m/s", {0, 1e9}),
      Field("most-balls", &maxBalls, "No ball splits once there are so many", "", {1, 1e9})};
}

}  // namespace balls
