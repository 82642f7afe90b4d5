#include "engine/matter/link_edits.hpp"

#include <set>

#include "core/sorted.hpp"
#include "engine/bodies/catches.hpp"
#include "engine/bodies/readings.hpp"
#include "engine/measure/queries.hpp"
#include "engine/overlaps.hpp"
#include "engine/system.hpp"

namespace balls {
namespace {

std::vector<Ball> pickedByIds(const FrameState& frame, std::vector<std::uint32_t> ids) {
  sortUnique(ids);
  const std::vector<PickedBall> picked = pickBalls(frame, ids);
  return {picked.begin(), picked.end()};
}

std::vector<Ball> ballsOfTies(const FrameState& frame, std::span<const Tie> ties) {
  return pickedByIds(frame, idsOfTies(ties));
}

// A ball that has just gone has not yet been missed by its constraints.
bool hasBothEnds(const Tie& tie, std::span<const Ball> balls) {
  return tie.isWhole() && ballWithId(balls, tie.first) != nullptr &&
         (tie.isAnchored() || ballWithId(balls, tie.second) != nullptr);
}

std::vector<Ball> ballsOfGroup(const FrameState& frame, const Link& link, std::span<const Ball> all) {
  const Matter& matter = frame.matter();
  const std::vector<std::uint16_t> groups = groupsNamed(matter, {}, link.ends.group());
  if (groups.empty()) {
    const std::vector<std::string> known = groupNames(matter, {});
    link.origin.fail(fmt::format(
        "no group has the name '{}'.{}", link.ends.group(),
        known.empty() ? " Give one a `name`" : suggestion(link.ends.group(), {known.begin(), known.end()})));
  }
  std::vector<Ball> members;
  members.reserve(all.size());
  std::ranges::copy_if(all, std::back_inserter(members),
                       [&](const Ball& ball) { return std::ranges::count(groups, ball.group) > 0; });
  return members;
}

// Links whose ends are alike, but for their anchors and lengths, have the same.
std::size_t fingerprintOf(const LinkEnds& ends) {
  const std::vector<std::uint32_t> ids = ends.ids();
  return std::hash<std::string>()(ends.group()) +
         std::hash<std::string>()(ends.components.empty() ? "" : ends.components.front()) +
         (ids.empty() ? 0 : (std::size_t{ids.front()} << 32 | ids.back()));
}

// If it `isEased`, its anchor and its length have already been taken to where they are now.
bool tiesAlike(const Link& old, const Link& link, bool isEased) {
  // A spring of no length and a pin are constraints of two sorts.
  if (link.ends.ball && (old.kind == Link::Kind::spring) != (link.kind == Link::Kind::spring)) return false;
  if (!isEased) return old.ends == link.ends;
  LinkEnds ends = old.ends;
  std::tie(ends.anchor, ends.length) = std::tie(link.ends.anchor, link.ends.length);
  return ends == link.ends;
}

// For each link, the old one whose constraints it keeps, or NO_BALL. Those keep their order.
std::vector<std::uint32_t> keptFrom(std::span<const Link> old, std::span<const Link> links,
                                    std::span<const std::string> remade, const Trend& trend) {
  std::set<std::pair<std::size_t, std::size_t>> byFingerprint;  // once the next old one has failed to match
  const auto firstAlike = [&](std::size_t from, const Link& link, bool isEased) {
    if (from == old.size() || tiesAlike(old[from], link, isEased)) return from;
    if (byFingerprint.empty()) {
      for (std::size_t k = from; k < old.size(); ++k) byFingerprint.emplace(fingerprintOf(old[k].ends), k);
    }
    const std::size_t print = fingerprintOf(link.ends);
    for (auto own = byFingerprint.lower_bound({print, from});
         own != byFingerprint.end() && own->first == print; ++own) {
      if (tiesAlike(old[own->second], link, isEased)) return own->second;
    }
    return old.size();
  };
  std::vector<std::uint32_t> sources;
  std::size_t next = 0;
  for (const Link& link : links) {
    const std::size_t found = firstAlike(next, link, Trend::rateOf(trend.links, sources.size()) != nullptr);
    const bool isRemade = std::ranges::any_of(
        remade, [&](const std::string& name) { return isNameOf(link.ends.group(), name); });
    if (found != old.size()) next = found + 1;
    sources.push_back(found == old.size() || isRemade ? NO_BALL : static_cast<std::uint32_t>(found));
  }
  return sources;
}

// The nodes know the slots.
void moveLinkedBalls(System& system, std::span<const Ball> before, std::span<const Ball> after) {
  if (std::ranges::equal(before, after)) return;
  const Links& links = system.state.links;
  links.findNodes(system.state.balls, system.nextStep());
  const std::vector<std::uint32_t> ids = links.nodeIds().read();
  const std::vector<layout::Node> nodes = links.nodes().read(ids.size());
  std::vector<std::uint32_t> slots;
  std::vector<layout::int2> places;
  for (const Ball& ball : after) {
    slots.push_back(nodes[rankOfId(ids, ball.id)].slot);
    places.push_back(system.state.balls.ticks().fromMetres(ball.position));
  }
  system.moveSlots(slots, places);
  system.state.mayOverlap = true;
}

// Of rods, and of ropes that are stretched. A pin goes to its ball.
void takePresentLengths(System& system, std::vector<Tie> ties) {
  Links& links = system.state.links;
  const std::vector<Ball> balls = ballsOfTies(system, ties);
  for (Tie& tie : ties) {
    const Link::Kind kind = tie.kind(links.list());
    if (kind == Link::Kind::spring || !hasBothEnds(tie, balls)) continue;
    const auto distance = static_cast<float>(glm::length(spanOf(tie, balls, system.model.settings)));
    if (tie.constraint.state == layout::CONSTRAINT_PIN) {
      tie.anchor = ballWithId(balls, tie.first)->position;
    } else if (kind == Link::Kind::rod || distance > tie.constraint.length) {
      tie.constraint.length = distance;
    }
  }
  links.assign(links.list(), ties, system.state.balls.ticks());
}

}  // namespace

void setLinks(Simulation& simulation, const std::vector<Link>& links, std::span<const std::string> remade) {
  const std::vector<Link>& old = simulation.links().list();
  const std::vector<std::uint32_t> sources = keptFrom(old, links, remade, simulation.trend());
  if (std::ranges::equal(old, links, {}, &Link::ends, &Link::ends) &&
      std::ranges::count(sources, NO_BALL) == 0) {
    const auto takeRules = [&](System& system) { system.state.links.setRules(links); };
    if (links != old)
      differOnlyInColour(old, links) ? simulation.repaint(takeRules) : simulation.edit(takeRules);
    return;
  }
  std::vector<std::uint32_t> ids;
  bool hasGroups = false;
  for (std::size_t rule = 0; rule < links.size(); ++rule) {
    if (sources[rule] != NO_BALL) continue;
    std::ranges::copy(links[rule].ends.ids(), std::back_inserter(ids));
    hasGroups |= !links[rule].ends.group().empty();
  }
  const std::vector<Ball> known = hasGroups ? simulation.balls() : pickedByIds(simulation, ids);
  const std::vector<Tie> oldTies = simulation.links().ties(simulation.ticks());
  std::vector<Tie> ties;
  for (std::uint32_t rule = 0; rule < links.size(); ++rule) {
    const Link& link = links[rule];
    if (sources[rule] != NO_BALL) {
      auto tie = std::ranges::lower_bound(oldTies, sources[rule], {},
                                          [](const Tie& own) { return own.constraint.rule; });
      for (; tie != oldTies.end() && tie->constraint.rule == sources[rule]; ++tie) {
        Tie& kept = ties.emplace_back(*tie);
        kept.constraint.rule = rule;
        if (link.ends == old[sources[rule]].ends) continue;
        if (link.ends.anchor && kept.isAnchored()) kept.anchor = *link.ends.anchor;
        if (link.ends.length && kept.constraint.state != layout::CONSTRAINT_PIN)
          kept.constraint.length = static_cast<float>(*link.ends.length);
      }
    } else {
      std::vector<Tie> made =
          link.ends.group().empty()
              ? tiesOf(link, rule, known, simulation.settings())
              : tiesOf(link, rule, ballsOfGroup(simulation, link, known), simulation.settings());
      // A mesh may be too large to copy lightly.
      if (ties.empty()) std::swap(ties, made);
      ties.insert(ties.end(), made.begin(), made.end());
    }
  }
  std::vector<Tie> rigid;
  std::ranges::copy_if(ties, std::back_inserter(rigid),
                       [&](const Tie& tie) { return tie.kind(links) != Link::Kind::spring; });
  const std::vector<Ball> before = ballsOfTies(simulation, rigid);
  std::vector<Ball> after = before;
  if (const Tie* stuck = drawTight(rigid, links, after, simulation.settings()))
    links[stuck->constraint.rule].origin.fail(
        fmt::format("the links of ball {} cannot all have their lengths. Change a length, or move an anchor",
                    stuck->first));
  simulation.edit([&](System& system) {
    system.state.links.assign(links, ties, system.state.balls.ticks());
    moveLinkedBalls(system, before, after);
  });
}

void followMovedBalls(System& system, std::vector<std::uint32_t> ids) {
  Links& links = system.state.links;
  if (links.empty() || ids.empty()) return;
  std::ranges::sort(ids);
  const auto hasMoved = [&](const Tie& tie) {
    return std::ranges::binary_search(ids, tie.first) || std::ranges::binary_search(ids, tie.second);
  };
  std::vector<Tie> ties = links.ties(system.state.balls.ticks());
  if (std::ranges::none_of(ties, hasMoved)) return;
  const std::vector<Ball> before = ballsOfTies(system, ties);
  if (system.state.controller.steps() == 0) {
    for (Tie& tie : ties) {
      const LinkEnds& ends = links.list()[tie.constraint.rule].ends;
      if (!hasMoved(tie) || !hasBothEnds(tie, before)) continue;
      if (tie.constraint.state == layout::CONSTRAINT_PIN) {
        if (!ends.ball) tie.anchor = ballWithId(before, tie.first)->position;
      } else if (!ends.length && ends.lengths.empty()) {
        tie.constraint.length = static_cast<float>(glm::length(spanOf(tie, before, system.model.settings)));
      }
    }
    links.assign(links.list(), ties, system.state.balls.ticks());
  }
  std::vector<Ball> after = before;
  drawTight(ties, links.list(), after, system.model.settings, ids);
  moveLinkedBalls(system, before, after);
}

void partLinkedBalls(System& system, const std::function<void()>& moveApart) {
  constexpr int rounds = 20;
  constexpr double leastStrain = 1e-4;  // what is left would come back as a jerk
  const Links& links = system.state.links;
  const bool areSprings =
      std::ranges::all_of(links.list(), [](const Link& own) { return own.kind == Link::Kind::spring; });
  std::vector<Tie> ties = areSprings ? std::vector<Tie>() : links.ties(system.state.balls.ticks());
  std::vector<Ball> now, drawn;
  const auto areOut = [&](double strain) {
    drawn = now = ballsOfTies(system, ties);
    drawTight(ties, links.list(), drawn, system.model.settings, {}, strain);
    return drawn != now;
  };
  // A large mesh is stretched by its load, and must stay so.
  if (ties.empty() || areOut(usualStrain)) return moveApart();
  moveApart();
  if (!areOut(usualStrain)) return;
  const std::vector<Ball> parted = now;
  bool isOut = true;
  for (int round = 0; round < rounds && isOut; ++round) {
    moveLinkedBalls(system, now, drawn);
    moveApart();
    isOut = areOut(leastStrain);
  }
  // Drawing them tight may have wedged one in a wall, which is worse than where they first were.
  if (isOut && measureOverlaps(system, 0).worst > usualStrain) {
    moveLinkedBalls(system, now, parted);
    moveApart();
  }
  if (isOut) takePresentLengths(system, std::move(ties));
  system.state.mayOverlap = false;
}

std::vector<ConstraintLine> constraintLines(const FrameState& frame, std::span<const std::size_t> links) {
  std::vector<Tie> ties = frame.links().ties(frame.ticks());
  std::vector<bool> isWanted(frame.links().list().size(), links.empty());
  for (const std::size_t link : links) {
    if (link < isWanted.size()) isWanted[link] = true;
  }
  std::erase_if(ties, [&](const Tie& tie) { return !isWanted[tie.constraint.rule]; });
  const std::vector<Ball> balls = ballsOfTies(frame, ties);
  std::vector<ConstraintLine> lines;
  for (const Tie& tie : ties) {
    if (!hasBothEnds(tie, balls)) continue;
    const glm::dvec2 from = ballWithId(balls, tie.first)->position;
    lines.push_back({tie.constraint.rule,
                     from,
                     from + spanOf(tie, balls, frame.settings()),
                     {tie.first, tie.second},
                     tie.constraint.tension});
  }
  for (const auto& [link, ends] : spansOfCables(frame)) {
    if (!isWanted[link] || !frame.links().list()[link].ends.reachesComponents()) continue;
    for (std::size_t k = 0; k < ends.size(); k += 2) lines.push_back({link, ends[k], ends[k + 1]});
  }
  return lines;
}

std::vector<LinkReading> readLinks(const FrameState& frame) {
  std::vector<LinkReading> readings = frame.links().readings();
  for (const auto& [link, cable] : readEachCable(frame)) readings[link] += cable;
  return readings;
}

std::vector<Link> presentLinks(const FrameState& frame) {
  const std::vector<Tie> ties = frame.links().ties(frame.ticks());
  const std::vector<Ball> balls = ballsOfTies(frame, ties);
  std::vector<Link> links = frame.links().list(), pins;
  std::map<std::size_t, LinkEnds> cables = presentCables(frame);
  for (std::size_t index = 0; index < links.size(); ++index)
    links[index].ends = links[index].ends.reachesComponents() ? cables[index] : LinkEnds();
  for (const Tie& tie : ties) {
    if (!hasBothEnds(tie, balls)) continue;
    LinkEnds& ends = links[tie.constraint.rule].ends;
    if (!tie.isAnchored()) {
      ends.between.emplace_back(tie.first, tie.second);
      ends.lengths.push_back(tie.constraint.length);
      continue;
    }
    const bool isOwn = frame.links().list()[tie.constraint.rule].ends.ball.has_value() && !ends.ball;
    (isOwn ? ends : pins.emplace_back().ends) = {
        .ball = tie.first, .anchor = tie.anchor, .length = tie.constraint.length};
  }
  noteCatches(frame, links);
  std::erase_if(links, [](const Link& link) { return link.ends == LinkEnds(); });
  links.insert(links.end(), pins.begin(), pins.end());
  return links;
}

}  // namespace balls
