#pragma once

#include "model/matter/interactions.hpp"

namespace balls {

/// The groups as files and programs see them, numbered from 0 without gaps: the scene's, then those of
/// emitters that have their own, then one for any other balls.
class GroupList {
 public:
  /// The last is left out unless one of `balls` is in it.
  GroupList(const Matter& matter, std::span<const Emitter> emitters, std::span<const Ball> balls = {});

  /// No two are alike. A group without one is "group K" or "emitter K", by its index in the scene.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  /// From Ball::group, and back.
  [[nodiscard]] std::uint32_t indexOf(std::uint16_t group) const;
  [[nodiscard]] std::uint16_t groupAt(std::size_t index) const { return groups_.at(index); }

 private:
  void add(std::string name, std::size_t group);

  std::vector<std::string> names_;
  std::vector<std::uint16_t> groups_;
  std::size_t ofScene_;
};

}  // namespace balls
