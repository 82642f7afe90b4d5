#include "engine/rules/firing.hpp"

#include "engine/matter/link_edits.hpp"
#include "engine/measure/queries.hpp"
#include "engine/rules/vacancy.hpp"
#include "engine/system.hpp"

namespace balls {
namespace {

// Notes in the log what a rule does to the components. Returns false if it is broken, or waits.
bool fireOnComponents(Components& components, const Hit& hit) {
  const std::vector<Component>& all = components.list();
  const Component& own = all[hit.component];
  if (!isFiredByHost(own) || !own.enabled) return false;
  const HitRule& rule = *own.onHit;
  auto& entries = components.ruleLog().entries;
  RuleLog::Entry& entry = entries[hit.component];
  if (entry.isRemoved || (rule.wait > 0 && hit.time < entry.readyAt)) return false;
  entry.fired = std::min(entry.fired + 1, UINT32_MAX - 1);
  if (rule.wait > 0) components.rules().rest(hit.component, entry.readyAt = hit.time + rule.wait);
  if (!rule.set.empty()) entry.setAt = hit.time;
  entry.isRemoved = entry.fired >= rule.breaksAfter.value_or(UINT32_MAX);
  for (const std::string& name : rule.remove) {
    for (std::size_t index = 0; index < all.size(); ++index) {
      if (all[index].enabled && isNameOf(name, all[index].name)) entries[index].isRemoved = true;
    }
  }
  return true;
}

// Gives the balls their colours and speeds, and notes their new sizes. Returns whether any speed may differ.
bool changeRuledBalls(System& system, std::vector<Hit> fired) {
  const std::vector<Component>& components = system.state.components.list();
  std::erase_if(fired, [&](const Hit& hit) {
    const HitRule& rule = *components[hit.component].onHit;
    return !rule.paints() && !rule.resizes() && rule.speedUp == 1;
  });
  std::vector<std::uint32_t> ids(fired.size());
  std::ranges::transform(fired, ids.begin(), &Hit::id);
  std::vector<layout::RuledBall> ruled;
  for (const auto& [slot, k] : slotsOf(system, ids))
    ruled.push_back(
        {effectsOf(system.model.settings, components[fired[k].component]), slot, fired[k].normal});
  if (ruled.empty()) return false;
  const Buffer sent(*system.device, ruled);
  runOnBalls(system, "hits/fired_rules.cl", "applyFiredRules", sent.count(), sent);
  return std::ranges::any_of(ruled, [](const layout::RuledBall& own) { return own.rule.speedUp != 1; });
}

// A ball stays where it is if there is no room near the target. Returns whether it has moved.
bool teleportBall(System& system, std::uint32_t id, glm::dvec2 target) {
  const auto slots = slotsOf(system, {&id, 1});
  if (slots.empty()) return false;
  const std::uint32_t slot = slots.front().first;
  const Ball ball = system.state.balls.readSlots(slot, 1, system.nextStep()).front();
  const double radius = ball.radius;
  // It arrives a hair beyond the target, so that a portal there does not send it straight back.
  if (ball.velocity != glm::vec2(0))
    target += glm::normalize(glm::dvec2(ball.velocity)) * (1e-5 * system.model.settings.size.x);
  const double reach = 8 * radius + 2 * system.state.balls.sizes().maxRadius;
  target = glm::clamp(target, glm::dvec2(0), system.model.settings.size);
  const std::optional<glm::dvec2> place = Vacancy(system, Region{target, target}.grown(reach), radius, slot)
                                              .nearest(target, radius, std::min(reach, 30 * radius));
  if (!place) return false;
  system.moveSlots({slot}, {system.state.balls.ticks().fromMetres(*place)});
  followMovedBalls(system, {id});
  return true;
}

}  // namespace

void prepareRules(System& system) {
  State& state = system.state;
  Components& components = state.components;
  state.nursery.prepare(system);
  components.rules().rank(*system.device, state.rankings.openAmong(components.list()));
  if (!components.rules().needList()) return;
  state.hitList.prepare(*system.device, state.balls.count());
  components.enclosures().prepare(system);
}

void collectHits(System& system, std::span<const Interval> steps, std::uint32_t first) {
  State& state = system.state;
  if (!state.components.rules().needList()) return;
  for (const Hit& hit : state.hitList.take(steps, first)) {
    if ((hit.purposes & FOR_RANKING) != 0)
      state.rankings.note(state.components.list()[hit.component], {hit.id, hit.time});
    if ((hit.purposes & FOR_RULE) != 0) state.components.ruleLog().pending.push_back(hit);
  }
}

bool fireRules(System& system) {
  State& state = system.state;
  std::vector<Hit> fired;
  for (const Hit& hit : std::exchange(state.components.ruleLog().pending, {})) {
    if (fireOnComponents(state.components, hit)) fired.push_back(hit);
  }
  bool hasChanged = changeRuledBalls(system, fired);
  for (const Hit& hit : fired) {
    const HitRule& rule = *state.components.list()[hit.component].onHit;
    if (rule.spawn && state.balls.count() + state.nursery.waiting() < rule.maxBalls)
      state.nursery.expect(hit.id);
    if (rule.teleport) hasChanged |= teleportBall(system, hit.id, *rule.teleport);
  }
  return hasChanged;
}

std::optional<RuleSetting> takeRuleSetting(Simulation& simulation) {
  const std::optional<std::size_t> index = simulation.components().ruleLog().dueToSet();
  if (!index) return {};
  const double time = simulation.repaint([&](System& system) {
    return std::exchange(system.state.components.ruleLog().entries[*index].setAt, never);
  });
  return RuleSetting{*index, time};
}

}  // namespace balls
