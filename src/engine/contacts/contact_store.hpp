#pragma once

#include <array>

#include "engine/broadphase/pair_lists.hpp"
#include "layouts/contacts.h"

namespace balls {

/// One remembered contact, as a snapshot holds it.
struct ContactRow {
  std::uint32_t owner = 0;    ///< a slot
  std::uint32_t partner = 0;  ///< an id
  float normal = 0, tangent = 0, roll = 0;
  std::uint32_t state = 0;         ///< see layout::StoredContact
  float normalX = 0, normalY = 0;  ///< see layout::LoggedContact
};

/// What the contact law remembers from step to step: the contacts on the kept lists, and a log of all others.
/// The lists have two sides, so that new ones can be made from the last.
class ContactStore {
 public:
  explicit ContactStore(Device& device);

  /// For lists with this many places, and this many logged contacts a step. Keeps what it holds.
  void reserve(std::size_t listRoom, std::size_t logRoom);
  void release();

  /// Makes the lists of `side` from the near pairs, and carries the contacts over from the other side.
  void keep(const layout::Step& step, const BallArguments& balls, const StatusBuffer& status,
            const PairLists& lists, std::uint32_t side);

  [[nodiscard]] const Buffer<layout::StoredContact>& contacts(std::uint32_t side) const {
    return sides_.at(side).contacts;
  }
  /// CONTACT_PARAMETERS of kernels/measure/stress.h.
  [[nodiscard]] std::tuple<std::uint32_t, BufferRef, BufferRef, BufferRef> readerArguments(
      std::uint32_t side) const {
    return {side, sides_.at(side).contacts, sides_.at(side).links, log_};
  }
  [[nodiscard]] std::uint32_t logRoom() const { return static_cast<std::uint32_t>(log_.size() / 2); }
  /// The end of SOLVER_PARAMETERS.
  [[nodiscard]] std::tuple<BufferRef, std::uint32_t> logArguments() const { return {log_, logRoom()}; }

  /// All that the step with this stamp would find, by owner and partner.
  [[nodiscard]] std::vector<ContactRow> read(const BallStore& store, std::uint32_t stamp,
                                             std::uint32_t side) const;
  /// Replaces them. Those between balls go to the log too, unless `keepsLists`; new lists must then be made.
  void write(const BallStore& store, std::uint32_t stamp, std::uint32_t side,
             std::span<const ContactRow> rows, bool keepsLists);
  void forgetLog(const BallStore& store) const;

 private:
  Device* device_;
  Kernel colour_;
  struct Side {
    Buffer<layout::StoredContact> contacts;
    Buffer<layout::ContactLink> links;
  };
  std::array<Side, 2> sides_;
  Buffer<layout::LoggedContact> log_;
};

/// The size of a tile's local memory, for the kernels that have one.
std::string tileLimits(const DeviceTuning& tuning);

}  // namespace balls
