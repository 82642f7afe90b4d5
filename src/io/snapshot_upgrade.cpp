#include "io/snapshot.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <glm/vec4.hpp>

namespace balls {
namespace {

template <typename Number>
void putValue(Arrays& state, std::string_view name, Number value) {
  state[fmt::format("state_{}", name)] = Array::of<Number>(std::vector{value});
}

template <typename Number>
Number valueOf(const Arrays& state, std::string_view name) {
  const std::vector<Number> one = rowsOf<Number>(state, fmt::format("state_{}", name));
  if (one.size() != 1) throw Error("the snapshot is damaged: its '{}' is not one number", name);
  return one.front();
}

// Format 1 gave each ball eight slots. One was live if the last step had stamped it, and its fourth number
// was the bounce's decay, or 2 for a resting contact. Format 2 has a row for each: owner, partner, three
// forces, a state and a surface's normal. Without that normal, the force stays for one step more.
void upgradeContacts(Arrays& state) {
  constexpr std::size_t slotsPerBall = 8;
  constexpr std::uint32_t bouncing = 1;
  constexpr std::uint32_t resultant = 2;
  const auto keys = rowsOf<std::uint32_t, std::array<std::uint32_t, 2>>(state, "state_contact_key");
  const auto contacts = rowsOf<float, std::array<float, 4>>(state, "state_contact");
  if (keys.size() != contacts.size())
    throw Error("the snapshot is damaged: its 'contact' does not agree with the rest");
  const auto lastStamp = static_cast<std::uint32_t>(valueOf<std::uint64_t>(state, "steps") + 1);
  std::vector<std::array<std::uint32_t, 8>> rows;
  for (std::size_t slot = 0; slot < keys.size(); ++slot) {
    const auto [partner, stamp] = keys[slot];
    if (stamp != lastStamp) continue;
    const auto [normal, tangent, roll, decay] = contacts[slot];
    const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); };
    rows.push_back({static_cast<std::uint32_t>(slot / slotsPerBall), partner,
                    bits(decay == 2 ? normal : decay), bits(tangent), bits(roll),
                    decay == 2 ? resultant : bouncing});
  }
  state["state_contacts"] = Array::of<std::uint32_t>(rows);
}

// Format 1 kept the open epoch's counts for each work-item.
void upgradeCounters(Arrays& state) {
  struct Counters {
    glm::uvec4 counts;
    float virial, worst;
    std::array<float, 4> wallImpulses;
  };
  const std::vector<Counters> perItem = rowsOf<std::uint32_t, Counters>(state, "state_tallies");
  auto virial = valueOf<double>(state, "virial");
  float worst = 0;
  glm::vec<4, std::uint64_t> counts(0);
  std::vector<std::array<float, 4>> impulses;
  for (const Counters& own : perItem) {
    counts += own.counts;
    virial += own.virial;
    worst = std::max(worst, own.worst);
    impulses.push_back(own.wallImpulses);
  }
  for (int k = 0; const char* name : {"epoch_hits", "epoch_wall_hits", "epoch_held", "epoch_crowded"})
    putValue(state, name, counts[k++]);
  putValue(state, "virial", virial);
  putValue(state, "epoch_worst", worst);

  state["state_wall_impulses"] = Array::of<float>(impulses);
}

// Format 1 told a ball's group from its id.
void upgradeGroups(Arrays& state, const Scene& scene) {
  std::vector<std::uint64_t> ends;
  ends.reserve(scene.groups.size());
  for (const Group& group : scene.groups) ends.push_back((ends.empty() ? 0 : ends.back()) + group.count);
  std::vector<std::uint16_t> groups;
  for (const std::uint32_t id : rowsOf<std::uint32_t>(state, "state_id"))
    groups.push_back(groupIndex(static_cast<std::size_t>(std::ranges::upper_bound(ends, id) - ends.begin())));
  if (std::ranges::any_of(groups, std::identity{})) state["state_group"] = Array::of<std::uint16_t>(groups);

  putValue(state, "later_group", groupIndex(ends.size()));
}

// The open epoch goes on with its step. A grid plan of zeros has the grid planned anew, and the balls sorted.
void upgradePlan(Arrays& state) {
  const auto speedLimit = valueOf<double>(state, "plan_speed_limit");
  putValue(state, "plan_ordinary_speed", speedLimit);
  putValue(state, "plan_likely_speed", speedLimit);

  putValue(state, "plan_skin", 2 * valueOf<double>(state, "plan_reach"));

  state["state_energy_budget"] = Array::of<double>(std::vector<double>());
  state["state_grid_plan"] = Array::of<double>(std::vector<std::array<double, 4>>(1));
  state["state_sorted_ticks"] = Array::of<std::int32_t>(std::vector<std::int32_t>());
}

// Format 2 kept the open epoch's impulses for each work-item, and worked the pressure out from all the walls.
// That reading is kept for the time so far.
void upgradePressure(Arrays& state, const Settings& world) {
  const auto open = rowsOf<float, std::array<float, 4>>(state, "state_wall_impulses");
  double all = 0;
  for (std::size_t wall = 0; wall < 4; ++wall) {
    const std::string name = fmt::format("wall_impulse_{}", wall);
    auto impulse = valueOf<double>(state, name);
    for (const auto& own : open) impulse += own.at(wall);
    putValue(state, name, impulse);
    all += impulse;
  }
  const double walls =
      (world.isPeriodic(0) ? 0 : 2 * world.size.y) + (world.isPeriodic(1) ? 0 : 2 * world.size.x);
  const double inBulk = valueOf<double>(state, "thermal_integral") + valueOf<double>(state, "virial") / 2;
  putValue(state, "pressure_integral", walls > 0 ? all / walls : inBulk / world.area());
}

}  // namespace

void upgradeSnapshot1(Arrays& state, const Scene& scene) {
  upgradeContacts(state);
  upgradeCounters(state);
  upgradeGroups(state, scene);
  upgradePlan(state);
}

void upgradeSnapshot2(Arrays& state, const Scene& scene) {
  upgradePressure(state, scene.settings);
  state["state_bath_energy"] = Array::of<double>(std::vector<double>());
  putValue<std::uint8_t>(state, "upgraded", 1);  // see Archive::value()
}

}  // namespace balls
