#include "model/instrument.hpp"

namespace balls {

Fields Instrument::fields() {
  const bool times = kind == Kind::stopwatch;
  return {Field("name", &name, "Its caption. A gauge's quantities start with it, as in `gas.pressure`"),
          Field("kind", choice(kind, kindNames), "").required(),
          Field("text", &text, "What it says").withLines().required().onlyIf(kind == Kind::text),
          Field("text-size", &textSize, "As a factor on the usual", "", {0.5, 4}).onlyIf(kind == Kind::text),
          Field("finish", &finish, "The name of the component that a ranking's balls must reach")
              .onlyIf(kind == Kind::ranking),
          placeField("points", &points, "A ruler's two ends, or a protractor's arm, corner and arm")
              .required()
              .onlyIf(hasPoints()),
          placeField("region", &region, "Of a gauge. A piston across it cuts it off")
              .required()
              .onlyIf(kind == Kind::gauge),
          placeField("position", &position, "Of any other kind").required().onlyIf(hasPosition()),
          Field("start", &start, "The name of the monitor that starts a stopwatch").onlyIf(times),
          Field("stop", &stop, "Likewise").onlyIf(times),
          Field("started", maybe(started), "When it was started by hand", "s", amountRange)
              .onlyIf(times && start.empty()),
          Field("stopped", maybe(stopped), "Likewise", "s", amountRange).onlyIf(times && stop.empty()),
          Field("quantity", &quantity, "That a readout shows").onlyIf(kind == Kind::readout),
          Field("profile", choice(profile, profileNames), "A gauge also reads slices along this axis")
              .onlyIf(kind == Kind::gauge),
          Field("bins", &bins, "The number of those", "", {1, maxBins})
              .onlyIf(kind == Kind::gauge && profile != Profile::none),
          Field("average", &average, "A run reports the gauge's means over time, and not its last instant")
              .onlyIf(kind == Kind::gauge)};
}

void Instrument::check(const Keys& keys) const {
  const std::size_t wanted = kind == Kind::ruler ? 2 : 3;
  if (hasPoints() && points.size() != wanted) keys.fail("points", fmt::format("expected {} points", wanted));
  if (kind == Kind::gauge && (name.empty() || name.find(',') != std::string::npos))
    keys.fail("name", "a gauge needs a name, with no comma in it");
}

Fields PlotSettings::fields() {
  return {Field("name", &name, "Its title"),
          Field("kind",
                choice(kind, {"curves", "speeds", "density", "monitors", "table", "histories", "orbits",
                              "profile", "ranges", "energies"}),
                ""),
          Field("x", &x, "A [quantity](measuring.md#quantities)").onlyIf(kind == Kind::curves),
          Field("y", &y,
                "One or more, with commas between them. For a profile, a gauge's name and one of its "
                "columns, as in `bed.vx`")
              .onlyIf(kind == Kind::curves || kind == Kind::profile),
          Field("fit", &fit, "Adds the first curve's line of least squares").onlyIf(kind == Kind::curves),
          Field("balls", &balls, "The ids of those in a table", "", {0, 4e9}).onlyIf(kind == Kind::table),
          Field("in-films", &isFilmed, "Films show it too").onlyIf(kind != Kind::histories)};
}

}  // namespace balls
