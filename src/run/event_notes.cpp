#include "run/event_notes.hpp"

#include "run/report.hpp"

namespace balls {

std::map<std::string, std::string> eventNotes(const EventOrigin& origin, const Event& event,
                                              std::size_t gensteps) {
  std::vector<std::string> materials{"vacuum"}, components;
  for (const Material& material : origin.optics->materials) materials.push_back(material.name);
  components.reserve(origin.components.size());
  for (const Component& own : origin.components) components.push_back(own.nameAt(components.size()));

  // The keys with capitals, and `mode`, are Opticks'.
  Json parameters = provenanceReport(origin.provenance);
  parameters.update({{"mode", "COMPUTE_MODE"},
                     {"Note", ""},
                     {"NumGensteps", gensteps},
                     {"NumPhotons", event.rows()},
                     {"NumRecords", std::uint64_t{event.rows()} * event.domain.records},
                     {"BounceMax", origin.optics->bounces},
                     {"RecordMax", event.domain.records},
                     {"hit_mask", maskLabel(origin.hitMask)},
                     {"materials", materials},
                     {"components", components},
                     {"scene_text", origin.sceneText}});
  std::ranges::transform(materials, materials.begin(), onOneLine);
  // -1 is what Opticks gives for a time that was not taken.
  return {{"parameters.json", jsonText(parameters) + "\n"},
          {"DeltaTime.ini", "OPropagator::launch_0=-1\n"},
          {"OpticksEvent_launch.ini", "launch001=-1\n"},
          {"GMaterialLib.txt", fmt::format("{}\n", fmt::join(materials, "\n"))}};
}

}  // namespace balls
