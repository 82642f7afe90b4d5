// The text files of an event's folder: those that Opticks' reader needs, and the names behind the numbers.
#pragma once

#include <map>

#include "model/component.hpp"
#include "model/optics.hpp"
#include "model/provenance.hpp"
#include "rays/event.hpp"

namespace balls {

struct EventOrigin {
  Provenance provenance;
  std::string_view sceneText;
  const Optics* optics;
  std::span<const Component> components;
  std::uint32_t hitMask;
};

/// By the files' names. Like the arrays, they are the same in every run of one scene.
std::map<std::string, std::string> eventNotes(const EventOrigin& origin, const Event& event,
                                              std::size_t gensteps);

}  // namespace balls
