#include "model/film/timeline.hpp"

namespace balls {

Fields Cue::fields() {
  return {
      Field("name", &name, "For the scrubber and --set"),
      Field("at", &at, "The simulated time", "s", {-1e15, 1e15}, Scale::times).required(),
      Field("set", Member(AnyKeys{&set}), "Keys as for --set, with their new values"),
      Field("over", &over, "Numbers and colours take so long to get there", "s", amountRange, Scale::times),
      Field("ease", choice(ease, {"smooth", "linear"}), "How they do"),
      Field("from", Member(AnyKeys{&from}), "What they start from, if not from the values that they have"),
      Field("add", Member(AnyKeys{&add, true}), "New parts, under the names of their lists"),
      Field("remove", &remove, "Parts, such as \"components.gate\", or balls, such as \"ball.7\""),
      Field("remake", &remakes,
            "A group that gets another size or colour has its balls made anew, as with any other key"),
      Field("grab", maybe(grab), "Pulls a ball, as the mouse does"),
      Field("let-go", &letsGo, "Ends that"),
      Field("drag", maybe(drag), "Pushes components through the balls; `{}` lets them go"),
      Field("brush", maybe(brush), "Acts once on the balls in a circle"),
      Field("pour", maybe(pour), "Adds balls at once, where there is room"),
      Field("place", maybe(place), "Sets one ball going"),
      placeField("drop", maybe(drop), "Adds a ball of the usual size there"),
      Field("count", maybe(count), "Adds or removes balls, to have so many", "", {0, maxBalls}),
      Field("add-balls", &addedBalls, "As the text of a CSV file").withLines(),
      Field("change-balls", &changedBalls, "Likewise: each replaces the ball of its id").withLines()};
}

void Cue::check(const Keys& keys) {
  source.place = keys.placeOf(keys.has("set")      ? "set"
                              : keys.has("add")    ? "add"
                              : keys.has("remove") ? "remove"
                                                   : "at");
  if (over > 0 && set.empty())
    keys.fail("over", "only the keys of `set` can change gradually, and there are none");
}

}  // namespace balls
