#include "model/optics.hpp"

namespace balls {

Fields Material::fields() {
  const auto curve = [](ByWavelength& points) { return Member(Spectral{&points}); };
  return {Field("name", &name, "For a component's `material`").required(),
          Field("index", curve(index), "Of refraction; 1 if not given", "", {0.1, 100}),
          Field("absorption-length", curve(absorptionLength), "", "m", {1e-12, 1e12}),
          Field("scattering-length", curve(scatteringLength), "", "m", {1e-12, 1e12}),
          Field("reemission", curve(reemission), "The chance of it, after an absorption", "", fractionRange),
          Field("emission", &emission, "Of re-emitted, scintillation and Cerenkov light", "nm", lightBand),
          Field("light-yield", &lightYield,
                "For a collision's approach, ½m*u². The ball with the lower id must be inside", "photons/J",
                amountRange),
          Field("decay-time", &decayTime, "Of that light", "s", {0, 1e9}),
          Field("cerenkov-yield", &cerenkovYield,
                "Times sin²θ, from a ball faster than c/n. Only if `light-speed` is lowered", "photons/m",
                amountRange)};
}

Fields Source::fields() {
  const bool isLight = particle == Particle::light;
  Word particles = choice(particle, {"light", "neutron"});
  particles.set = [this, was = particle, choose = particles.set](std::string_view text) {
    choose(text);
    if (particle == was) return;
    wavelength = particle == Particle::light ? Source().wavelength : Range{0.6, 8.2};
    temperature = 0;
    polarisation = Polarisation::mixed;
  };
  return {
      Field("name", &name, "For --set"),
      Field("particle", particles, ""),
      Field("count", &count, "", "", {0, maxRays}),
      placeField("position", &position, "The middle of a line across the beam").required(),
      Field("width", &width, "Of that line", "m", {0, 1e9}, Scale::length),
      Field("direction", &direction, "Anticlockwise from +x", "°"),
      Field("profile", choice(profile, {"even", "disc", "cosine"}),
            "A disc has offsets R√u, as for a round beam. The last spreads by the cosine law, up to 90°"),
      Field("spread", &spread, "To either side", "°", {0, 180}),
      Field("wavelength", &wavelength,
            "Of light; for neutrons in Å, from 0.01 to 1000 and [0.6, 8.2] by default", "nm",
            isLight ? lightBand : Range{0.01, 1000}),
      Field("polarisation", choice(polarisation, {"s", "p", "mixed"}), "Of light: across the plane, or in it")
          .onlyIf(isLight),
      Field("temperature", &temperature, "Neutrons have Maxwell's flux, in place of even wavelengths", "K",
            {0, 1e9})
          .onlyIf(!isLight),
      Field("pulse", &pulse, "The starts are spread over so long", "s", {0, 1e9})};
}

Fields Optics::fields() {
  return {
      Field("material", &ambient, "Outside all shapes"),
      Field("light-speed", &lightSpeed, "Lower it to watch light travel, and to let balls outrun it", "m/s",
            {0.01, 1e9}),
      Field("bounces", &bounces, "A ray that is still going after so many steps is stopped, with a warning",
            "", {1, 1'000'000}),
      Field("records", &records, "Points of its path that are kept for each particle", "", {1, maxRecords}),
      Field("duration", maybe(duration, "ample"), "The longest flight that records can hold", "s",
            {1e-18, 1e9}),
      Field("ball-time", &ballTime, "The default for `trace --time`", "s", amountRange)};
}

}  // namespace balls
