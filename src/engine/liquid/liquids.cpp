#include "engine/liquid/liquids.hpp"

#include <glm/vec4.hpp>

#include "engine/matter/material_table.hpp"
#include "engine/stepping/solver_tuning.hpp"
#include "engine/stepping/step_plan.hpp"
#include "engine/storage/ball_kernel.hpp"
#include "model/force_field.hpp"

namespace balls {
namespace {

// The liquid gives way by this share under the greatest pressure that is expected. Sound is then ten times as
// fast as the flow.
constexpr double compression = 0.01;
// In spacings: how far sound goes in a step. It is stable up to about 1.9.
constexpr double soundTravel = 1.4;
// A metre of wetted rim is a spring of this many moduli over a spacing.
constexpr double rimStiffness = 0.36;

void addTo(layout::KindSums& all, const layout::KindSums& part) {
  for (const auto number : {&layout::float4::x, &layout::float4::y, &layout::float4::z, &layout::float4::w}) {
    all.least.*number = std::min(all.least.*number, part.least.*number);
    all.most.*number = std::max(all.most.*number, part.most.*number);
    all.total.*number += part.total.*number;
  }
}

// In m^2/s^2: twice the energy of a kilogram, which in a pool at rest is gravity times the depth.
double headOf(const Settings& world, glm::dvec2 place, double speedSquared) {
  const glm::dvec2 fall = world.gravityVector();
  for (int axis = 0; axis < 2; ++axis) {
    if (!world.isPeriodic(axis))
      speedSquared +=
          2 * std::abs(fall[axis]) * (fall[axis] < 0 ? place[axis] : world.size[axis] - place[axis]);
  }
  return speedSquared;
}

// Likewise of other forces. They act through about half of the liquid, or across their regions.
double headOfForces(const FrameState& frame, const layout::ForceLoad& load, double area) {
  double widest = load.pulled > 0 || load.driven > 0 ? never : 0;
  for (const ForceField& field : frame.forceFields())
    widest =
        std::max(widest, field.region ? std::max(field.region->size().x, field.region->size().y) : never);
  return accelerationOf(load) * std::min(std::sqrt(area) / 2, widest);
}

double headOfParticles(const FrameState& frame) {
  const Launch launch = frame.device().spread(frame.count(), 256);
  const Buffer<layout::float4> results(frame.device(), launch.groups);
  Kernel(frame.device(), "liquid/survey.cl", "sumParticles")
      .run(launch, frame.nextStep(), frame.store().buffers().arguments(), results);
  glm::dvec4 sum(0);
  for (const layout::float4 part : results.read()) sum += glm::dvec4(part.x, part.y, part.z, part.w);
  return sum.w > 0 ? headOf(frame.settings(), glm::dvec2(sum) / sum.w, sum.z / sum.w) : 0;
}

}  // namespace

void Liquids::survey(const FrameState& frame) {
  if (!frame.hasLiquid()) {
    if (hasParticles()) *this = {};
    return;
  }
  Device& device = frame.device();
  const Launch launch = device.spread(frame.count(), 256);
  const Buffer<layout::LiquidSums> results(device, launch.groups);
  Kernel(device, "liquid/survey.cl", "surveyLiquids")
      .run(launch, frame.nextStep(), frame.store().buffers().arguments(),
           static_cast<float>(frame.materials().attraction().liquid.radius), results);
  const std::vector<layout::LiquidSums> parts = results.read();
  sums_ = frame.count() > 0 ? parts.front() : layout::LiquidSums{};
  for (std::size_t k = 1; k < parts.size(); ++k) {
    addTo(sums_.liquid, parts[k].liquid);
    addTo(sums_.solid, parts[k].solid);
  }
}

// In N/m. It goes by the balls' energy, and so stays the same while they fall.
double Liquids::expectedPressure(const FrameState& frame, const Activity& activity) const {
  // A jet or a body sets a little of the liquid moving at its own speed, which may give way four times more.
  constexpr double shareOfDriven = 0.25;
  // Cohesion presses on the inside of a liquid with this many tensions over a spacing.
  constexpr double cohesion = 2.3;
  const Settings& world = frame.settings();
  const glm::dvec2 fall = world.gravityVector();
  double head =
      headOf(world, {activity.meanAcross, activity.meanHeight}, activity.rmsSpeed * activity.rmsSpeed);
  // Other balls may be about to strike it, or may lie idle elsewhere.
  if (sums_.solid.total.x > 0) head = std::max(head, headOfParticles(frame));
  head = std::max(std::hypot(head, headOfForces(frame, activity.farLoad, sums_.liquid.total.z)),
                  shareOfDriven * activity.apparatusSpeed * activity.apparatusSpeed);
  double pressure = head * sums_.liquid.most.z + cohesion * activity.attraction.liquid.tension / spacing();
  const double own = pressure;
  // A piston's load adds to that. A body's comes only on the little liquid that it lands on.
  for (const Drive::Press& press : activity.drive.presses) {
    const double load = press.load(fall) / std::max(press.width, spacing());
    pressure = std::max(pressure, press.direction == glm::dvec2(0) ? shareOfDriven * load : own + load);
  }
  return pressure;
}

StepLimit Liquids::longestStep(const Activity& activity) const {
  // In radii, which keeps the particles from passing through each other.
  constexpr double fastestTravel = 0.7;
  // The rates of viscosity, in its own units: between particles, and on a metre of rim.
  constexpr double diffusion = 5, rimDrag = 0.5;
  const double viscosity = activity.attraction.liquid.viscosity;
  // These are rates, in 1/s. The first two are of springs, and add up as their squares.
  const double sound = soundSpeed() / (soundTravel * spacing());
  const double floating = std::sqrt(rimStiffness / 2 * modulus_ * exposure_ / spacing());
  const double viscous = viscosity * (diffusion / sums_.liquid.least.y + rimDrag * exposure_ / spacing());
  StepLimit limit{1 / (std::hypot(sound, floating) + viscous), viscous > std::max(sound, floating)
                                                                   ? Bound::viscosity
                                                               : floating > sound ? Bound::floating
                                                                                  : Bound::sound};
  limit.add(fastestTravel * sums_.liquid.least.x / activity.maxSpeed, Bound::fastestBall);
  return limit;
}

SizeStatistics Liquids::solids() const {
  layout::KindSums solid = sums_.solid;
  if (solid.total.x == 0) {
    const float radius = LIQUID_REACH * sums_.liquid.least.x, count = sums_.liquid.total.x;
    const auto area = static_cast<float>(discArea(radius));
    solid.least = solid.most = {radius, area * sums_.liquid.least.z, sums_.liquid.least.z, 0};
    solid.total = {count, count * radius, count * area, count * solid.least.y};
  }
  return {.count = static_cast<std::uint64_t>(solid.total.x),
          .minRadius = solid.least.x,
          .maxRadius = solid.most.x,
          .minMass = solid.least.y,
          .maxMass = solid.most.y,
          .maxMassPerDiameter = static_cast<float>(std::sqrt(discArea(0.5) * solid.most.y * solid.most.z)),
          .radiusSum = solid.total.y,
          .areaSum = solid.total.z,
          .massSum = solid.total.w};
}

// Any change makes the liquid breathe, so the modulus rises in jumps and falls only when far too high.
std::optional<LiquidLoad> Liquids::plan(const FrameState& frame, const Activity& activity) {
  constexpr double risesBeyond = 1.1, keptDownTo = 0.6, fall = 0.98;
  if (!hasParticles()) return {};
  exposure_ = std::max<double>(activity.drive.exposure, sums_.solid.most.w);
  // A thick liquid has short steps in any case, and its own stress must not compress it.
  const double viscosity = activity.attraction.liquid.viscosity;
  const double wanted =
      std::max({expectedPressure(frame, activity) / compression, viscosity * viscosity / sums_.liquid.least.y,
                sums_.liquid.least.y / (idleStep * idleStep)});
  if (wanted > risesBeyond * modulus_) modulus_ = wanted;
  if (wanted < keptDownTo * modulus_) modulus_ *= fall;
  return LiquidLoad{longestStep(activity), sums_.liquid.least.x, solids()};
}

double Liquids::mostStrain() const {
  constexpr double lostVolume = 0.02;
  return lostVolume * compression / 2 * modulus_ * sums_.liquid.total.z;
}

double Liquids::soundSpeed() const {
  return hasParticles() ? std::sqrt(modulus_ / sums_.liquid.least.z) : 0;
}

layout::LiquidLaw Liquids::law(const FrameState& frame, double h) const {
  // In the times that sound takes to cross the liquid, or at least so many spacings. It is slow enough that
  // the liquid follows without a wave.
  constexpr double relaxationTime = 30, leastWidth = 8;
  // In steps, and in the times that sound takes for a spacing. The second is half of critical damping.
  constexpr double dampingSteps = 0.22, settlingTime = 1.7;
  const LiquidSummary& all = frame.materials().attraction().liquid;
  if (!hasParticles()) return {.modulus = 1, .radius = static_cast<float>(all.radius)};
  const double crossing = spacing() / soundSpeed();
  const double width = std::max(std::sqrt(sums_.liquid.total.x), static_cast<float>(leastWidth));
  h = std::min(h > 0 ? h : never, soundTravel * crossing);
  // More damping would throw a light thing back and forth.
  const double mostSettling = spacing() / (h * rimStiffness * modulus_ * exposure_);
  return {.modulus = static_cast<float>(modulus_),
          .relaxation = static_cast<float>(1 / (relaxationTime * width * crossing)),
          .damping = static_cast<float>(dampingSteps * h),
          .settling = static_cast<float>(std::min(settlingTime * crossing, mostSettling)),
          .radius = areAlike(frame) ? sums_.liquid.most.x : static_cast<float>(all.radius),
          .mass = sums_.liquid.most.y,
          .viscosity = static_cast<float>(all.viscosity),
          .tension = static_cast<float>(all.tension)};
}

bool Liquids::areAlike(const FrameState& frame) const {
  const layout::KindSums& own = sums_.liquid;
  return frame.materials().attraction().liquid.kinds == 1 &&
         (!hasParticles() || (own.least.x == own.most.x && own.least.y == own.most.y));
}

const Liquids::Scratch& Liquids::scratch(const FrameState& frame) const {
  const std::size_t slots = frame.store().buffers().ids.size();
  scratch_->shoreCounts.reserve(frame.device(), slots);
  scratch_->shores.reserve(frame.device(), 2 * slots);
  return *scratch_;
}

// The names here are part of the snapshot format.
void Liquids::transfer(const FrameState& frame, const Archive& archive) {
  if (!frame.hasLiquid()) return;
  std::vector all{sums_};
  archive.fixedRows<float>("liquid_sums", all);
  archive.value("liquid_modulus", modulus_);
  archive.value("liquid_exposure", exposure_);
  Archive::require(exposure_ >= 0 && exposure_ < never, "liquid_exposure");
  sums_ = all.front();
  const auto isSound = [](const layout::KindSums& own) {
    return own.total.x == 0 ||
           (own.total.x > 0 && own.total.x <= maxBalls && own.least.x > 0 && own.least.y > 0 &&
            own.least.z > 0 && std::isfinite(own.most.x + own.most.y + own.most.z + own.most.w));
  };
  Archive::require(isSound(sums_.liquid) && isSound(sums_.solid), "liquid_sums");
  Archive::require(std::isfinite(modulus_) && (modulus_ > 0 || !hasParticles()), "liquid_modulus");
}

}  // namespace balls
