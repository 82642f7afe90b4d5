// A scene's `pegs`: the corners and circles that a rope is caught on as it starts.
#include "engine/bodies/catches.hpp"

#include <glm/trigonometric.hpp>
#include <set>

#include "engine/bodies/parts.hpp"
#include "engine/bodies/rigging.hpp"
#include "engine/matter/links.hpp"

namespace balls {

void Rigging::catchRopes() {
  std::map<std::uint32_t, std::size_t> taken;  // of each link's pegs, by its earlier cables
  for (layout::Cable& cable : plan.cables) {
    const LinkEnds& ends = frame.links().list()[cable.rule].ends;
    const auto placeOfWrap = [&](const layout::Wrap& wrap) {
      return presentPlace(wrap.mover, toDvec2(wrap.centre));
    };
    // Its pulleys are listed too, which says between which of them each peg comes.
    std::uint32_t wrap = 1;
    for (std::size_t& next = taken[cable.rule]; next < ends.pegs.size() && cable.catches != 0; ++next) {
      const auto distance = [&](const layout::Wrap& own) {
        return glm::length(frame.settings().shortestWay(placeOfWrap(own) - ends.pegs[next]));
      };
      const double slop = 1e-4 * frame.settings().size.x, turn = glm::radians(ends.turns[next]);
      if (cable.wraps[wrap].radius != 0 &&
          distance(cable.wraps[wrap]) < slop + 0.5 * std::abs(cable.wraps[wrap].radius)) {
        cable.wraps[wrap].radius = std::copysign(cable.wraps[wrap].radius, static_cast<float>(turn));
        if (wrap + 1 == cable.count) {
          ++next;
          break;
        }
        cable.wraps[wrap++].angle = static_cast<float>(std::abs(turn));
        continue;
      }
      const auto peg = std::ranges::min_element(plan.pegs, {}, distance);
      if (peg == plan.pegs.end() || distance(*peg) > slop || cable.count == MAX_WRAPS) continue;
      std::shift_right(cable.wraps + wrap, cable.wraps + ++cable.count, 1);
      cable.wraps[wrap++] = {peg->centre, std::copysign(peg->radius, static_cast<float>(turn)),
                             static_cast<float>(std::abs(turn)), peg->mover, 0};
    }
  }
}

void noteCatches(const FrameState& frame, std::span<Link> links) {
  for (Link& link : links)
    std::tie(link.ends.pegs, link.ends.turns) = std::pair(Points(), std::vector<double>());
  if (frame.mechanism().blueprint().cables.empty()) return;
  const Parts parts{frame};
  std::map<std::uint32_t, LinkEnds> found;
  std::set<std::uint32_t> caught;
  for (const layout::Cable& cable : frame.mechanism().cables().read()) {
    LinkEnds& own = found[cable.rule];
    for (const layout::Wrap& wrap : std::span(cable.wraps, cable.count).subspan(1)) {
      if (wrap.radius == 0) continue;
      if (wrap.stays == 0) caught.insert(cable.rule);
      own.pegs.push_back(parts.pointOn(wrap.mover, wrap.centre));
      own.turns.push_back(std::copysign(glm::degrees(double{wrap.angle}), wrap.radius));
    }
  }
  for (const std::uint32_t index : caught) {
    LinkEnds& ends = links[index].ends;
    if (ends != LinkEnds()) std::tie(ends.pegs, ends.turns) = std::tie(found[index].pegs, found[index].turns);
  }
}

}  // namespace balls
