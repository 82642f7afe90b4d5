#include "model/surfaces.hpp"

namespace balls {

Fields Solid::fields() {
  return {Field("restitution", maybe(restitution, "the world's"), "", "", fractionRange),
          Field("friction", maybe(friction, "the world's"), "", "", {0, 10}),
          Field("static-friction", maybe(staticFriction, "the friction"), "Until it starts to slide", "",
                {0, 10}),
          Field("belt", &belt, "The speed of the surface along itself. What lies on top goes to the right",
                "m/s", {-1e9, 1e9})};
}

Fields Outcomes::fields() {
  return {Field("mirror", &mirror, "Reflects", "", fractionRange),
          Field("diffuse", &diffuse, "Reflects by the cosine law", "", fractionRange),
          Field("absorb", &absorb, "Removes", "", fractionRange),
          Field("detect", &detect, "Removes and counts", "", fractionRange)};
}

void Outcomes::check(const Keys& keys) const {
  if (const double total = mirror + diffuse + absorb + detect; std::abs(total - 1) > 1e-6)
    keys.fail("scattering",
              fmt::format("mirror, diffuse, absorb and detect must add up to 1, not {:g}", total));
}

Fields Monitor::fields() {
  return {Field("side", choice(side, {"back", "both", "front"}),
                "To count from. The front is a circle's outside, or an edge's left as you walk along it")};
}

Fields Supermirror::fields() {
  return {Field("reflectivity", &reflectivity, "R₀", "", fractionRange),
          Field("critical-q", &criticalQ, "Qc", "1/Å", {1e-9, 10}),
          Field("slope", &slope, "α", "Å", {0, 1e6}),
          Field("m", &m, "Where it cuts off, in Qc. Below 1 it scales Qc, and 0 absorbs", "", {0, 100}),
          Field("cutoff-width", &cutoffWidth, "W", "1/Å", {1e-9, 10})};
}

Fields Chopper::fields() {
  return {Field("frequency", &frequency, "", "1/s", {0, 1e12}).required(),
          Field("open", &open, "That part", "", fractionRange).required(),
          Field("delay", &delay, "When it first opens", "s", {-1e9, 1e9})};
}

Fields DiscChopper::fields() {
  return {
      Field("disc-radius", &radius, "From its axis to the plane", "m", lengthRange, Scale::length).required(),
      Field("slit-width", &slitWidth, "", "m", {0, 1e9}, Scale::length).required(),
      Field("slits", &slits, "Evenly spaced", "", {1, 100'000}),
      Field("frequency", &frequency, "The slits move from the edge's first point to its last", "turns/s",
            {-1e12, 1e12})
          .required(),
      Field("delay", &delay, "When the middle of a slit passes the position", "s", {-1e9, 1e9}),
      Field("jitter", &jitter, "Of the disc's angle for each ray, to either side", "°", {0, 180})};
}

Fields Powder::fields() {
  return {Field("chance", &chance, "", "", fractionRange),
          Field("lattice-spacings", &spacings, "Equally likely", "Å", {1e-30, 1e30}).required()};
}

void Powder::check(const Keys& keys) const {
  if (spacings.empty())
    keys.fail("lattice-spacings", "expected a list of lengths in angstroms, such as [3.14, 1.92]");
}

Fields UserSurface::fields() {
  return {Field("scattering-source", &kernel.source, "The kernel's text, in place of its file").withLines(),
          Field("parameters", &values, "For the kernel", "", {-1e30, 1e30})};
}

}  // namespace balls
