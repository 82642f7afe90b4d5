#include "engine/contacts/contact_store.hpp"

#include <algorithm>

namespace balls {
namespace {

std::vector<layout::ContactState> statesWithNothingLogged(const BallStore& store) {
  std::vector<layout::ContactState> states = store.buffers().contactStates.read(store.count());
  for (layout::ContactState& own : states) own.logged = 0;
  return states;
}

}  // namespace

std::string tileLimits(const DeviceTuning& tuning) {
  return fmt::format("#define TILE_MEMBERS {}\n#define TILE_PAIRS {}\n", tuning.tileMembers,
                     tuning.tilePairs);
}

ContactStore::ContactStore(Device& device)
    : device_(&device),
      colour_(device, "broadphase/colour_pairs.cl", "colourPairs", tileLimits(device.tuning())) {}

void ContactStore::reserve(std::size_t listRoom, std::size_t logRoom) {
  for (Side& side : sides_) {
    side.contacts.reserve(*device_, listRoom);
    side.links.reserve(*device_, listRoom);
  }
  log_.reserve(*device_, 2 * logRoom);
}

void ContactStore::release() {
  sides_ = {};
  log_ = {};
}

void ContactStore::keep(const layout::Step& step, const BallArguments& balls, const StatusBuffer& status,
                        const PairLists& lists, std::uint32_t side) {
  const Launch launch{device_->spreadByGroup(lists.tiles().size()).groups, device_->tuning().wideGroupSize};
  const Side &last = sides_.at(1 - side), &next = sides_.at(side);
  colour_.run(launch, step, balls, status, lists.tiles(), lists.tiles().count(), lists.pairs(), side,
              last.contacts, last.links, next.contacts, next.links);
}

std::vector<ContactRow> ContactStore::read(const BallStore& store, std::uint32_t stamp,
                                           std::uint32_t side) const {
  const std::uint32_t count = store.features().contacts ? store.count() : 0;
  const auto ids = store.buffers().ids.read(count);
  const auto chains = store.buffers().contactChains.read(count);
  const auto states = store.buffers().contactStates.read(count);
  const auto contacts = sides_.at(side).contacts.read();
  const auto links = sides_.at(side).links.read();
  const auto log = log_.read();

  std::vector<ContactRow> rows;
  for (std::uint32_t slot = 0; slot < count; ++slot) {
    if (ids[slot] == NO_BALL) continue;
    const auto first = static_cast<std::ptrdiff_t>(rows.size());
    const auto add = [&](const layout::StoredContact& contact, const layout::ContactLink& link,
                         layout::float2 normal) {
      const std::uint32_t kind = contact.tag >> CONTACT_STATE_SHIFT;
      if (kind != layout::CONTACT_NONE)
        rows.push_back(
            {slot, link.partner, contact.normal, contact.tangent, contact.roll, kind, normal.x, normal.y});
      return link.next;
    };
    for (std::uint32_t entry = side == 0 ? chains[slot].x : chains[slot].y; entry != 0;)
      entry = add(contacts.at(entry - 1), links.at(entry - 1), {});
    for (std::uint32_t entry = states[slot].logged; entry != 0 && (entry - 1) % 2 != stamp % 2;)
      entry = add(log.at(entry - 1).contact, log.at(entry - 1).link, log.at(entry - 1).normal);
    std::ranges::sort(rows.begin() + first, rows.end(), {}, &ContactRow::partner);
  }
  return rows;
}

void ContactStore::write(const BallStore& store, std::uint32_t stamp, std::uint32_t side,
                         std::span<const ContactRow> rows, bool keepsLists) {
  if (!store.features().contacts) return;
  std::vector<layout::ContactState> states = statesWithNothingLogged(store);
  std::vector<layout::uint2> chains(store.count());
  std::vector<layout::StoredContact> contacts;
  std::vector<layout::ContactLink> links;
  std::vector<layout::LoggedContact> log;
  for (const ContactRow& row : rows) {
    const layout::StoredContact contact{row.normal, row.tangent, row.roll, row.state << CONTACT_STATE_SHIFT};
    if (keepsLists && row.partner < FIRST_OBSTACLE_ID) {
      contacts.push_back(contact);
      std::uint32_t& chain = side == 0 ? chains[row.owner].x : chains[row.owner].y;
      links.push_back({row.partner, std::exchange(chain, contacts.size())});
    } else {
      const std::size_t index = log.size() + 1 - stamp % 2;
      log.resize(log.size() + 2);
      log[index] = {contact,
                    {row.partner, std::exchange(states[row.owner].logged, index + 1)},
                    {row.normalX, row.normalY}};
    }
  }
  reserve(contacts.size(), log.size() / 2);
  sides_.at(side).contacts.write(contacts);
  sides_.at(side).links.write(links);
  log_.write(log);
  store.buffers().contactStates.write(states);
  store.buffers().contactChains.write(chains);
}

void ContactStore::forgetLog(const BallStore& store) const {
  store.buffers().contactStates.write(statesWithNothingLogged(store));
}

}  // namespace balls
