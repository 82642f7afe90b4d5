#include "model/matter/references.hpp"

#include <unordered_set>

#include "model/film/key_references.hpp"

namespace balls {
namespace {

template <typename Visit>
void forEachNamedList(const Scene& old, const Scene& next, const Visit& visit) {
  visit(old.groups, next.groups);
  visit(old.apparatus.emitters, next.apparatus.emitters);
  visit(old.apparatus.components, next.apparatus.components);
}

// The names that pairs, links and joints may give.
class KnownNames {
 public:
  explicit KnownNames(const Scene& scene) {
    forEachNamedList(scene, scene, [&](const auto& list, const auto&) {
      for (const auto& part : list) {
        if (!part.name.empty()) names_.insert(lowerCase(part.name));
      }
    });
  }

  [[nodiscard]] bool has(std::string_view name) const {
    return isNameOf(name, everyBall) || isNameOf(name, theWalls) || names_.contains(lowerCase(name));
  }

 private:
  std::unordered_set<std::string> names_;
};

void followRename(const Scene& old, const Scene& next, const KnownNames& known, std::string& name) {
  if (name.empty() || known.has(name)) return;
  forEachNamedList(old, next, [&](const auto& before, const auto& after) {
    for (std::size_t index = 0; index < before.size() && before.size() <= after.size(); ++index) {
      if (isNameOf(name, before[index].name) && !after[index].name.empty()) name = after[index].name;
    }
  });
}

// Of the groups and the emitters that a pair names. A surface adds nothing.
double sumOfMeanRadii(const Scene& scene, const PairRule& rule) {
  double sum = 0;
  for (const std::string& given : rule.groups) {
    double radii = 0, parts = 0;
    const auto take = [&](const std::string& name, double radius) {
      if (!isNameOf(given, name) && !isNameOf(given, everyBall)) return;
      radii += radius;
      ++parts;
    };
    for (const Group& group : scene.groups)
      take(group.name, group.listed.empty() ? group.sizes.radius.high : group.listed.front().radius);
    for (const Emitter& emitter : scene.apparatus.emitters) take(emitter.name, emitter.sizes.radius.high);
    sum += parts > 0 ? radii / parts : 0;
  }
  return sum;
}

}  // namespace

void followRenames(const Scene& old, const Scene& next, std::span<Link> links, std::span<Joint> joints) {
  if (links.empty() && joints.empty()) return;
  const KnownNames known(next);
  for (Joint& joint : joints) {
    for (std::string& name : joint.components) followRename(old, next, known, name);
  }
  for (Link& link : links) {
    followRename(old, next, known, link.ends.chain);
    followRename(old, next, known, link.ends.mesh);
    for (std::string& name : link.ends.components) followRename(old, next, known, name);
    for (std::string& name : link.ends.over) followRename(old, next, known, name);
  }
}

void followRenames(const Scene& old, Scene& next) {
  followRenamesInKeys(old, next);
  followRenames(old, next, next.links, next.apparatus.joints);
  if (next.pairs.empty() && next.instruments.empty()) return;
  const KnownNames known(next);
  for (Instrument& instrument : next.instruments) followRename(old, next, known, instrument.finish);
  for (PairRule& rule : next.pairs) {
    for (std::string& name : rule.groups) followRename(old, next, known, name);
  }
}

void dropOrphans(Scene& scene) {
  dropOrphansOfRules(scene.apparatus.components, scene);
  if (scene.apparatus.joints.empty() && scene.links.empty() && scene.pairs.empty()) return;
  const KnownNames known(scene);
  const ComponentNames names(scene.apparatus.components);
  const auto isMissing = [&](const std::string& name) { return !names.find(name); };
  std::erase_if(scene.apparatus.joints,
                [&](const Joint& joint) { return std::ranges::any_of(joint.components, isMissing); });
  std::erase_if(scene.links, [&](const Link& link) {
    return std::ranges::any_of(link.ends.components, isMissing) ||
           std::ranges::any_of(link.ends.over, isMissing);
  });
  std::erase_if(scene.pairs, [&](const PairRule& rule) {
    return !std::ranges::all_of(rule.groups, [&](const std::string& name) { return known.has(name); });
  });
  std::erase_if(scene.links, [&](const Link& link) {
    const auto isIts = [&](const Group& group) { return isNameOf(link.ends.group(), group.name); };
    return !link.ends.group().empty() && std::ranges::none_of(scene.groups, isIts);
  });
}

void renumberLinks(std::vector<Link>& links, const std::function<std::uint32_t(std::uint32_t)>& next) {
  for (Link& link : links) {
    LinkEnds& ends = link.ends;
    ends.renumber(next);
    if (std::ranges::count(ends.ids(), NO_BALL) == 0) continue;
    for (std::size_t k = 1; k < ends.balls.size(); ++k)
      ends.between.emplace_back(ends.balls[k - 1], ends.balls[k]);
    LinkEnds left{.pins = ends.pins, .length = ends.length};
    for (std::size_t k = 0; k < ends.between.size(); ++k) {
      if (std::max(ends.between[k].x, ends.between[k].y) == NO_BALL) continue;
      left.between.push_back(ends.between[k]);
      if (!ends.lengths.empty()) left.lengths.push_back(ends.lengths[k]);
    }
    ends = left.between.empty() ? LinkEnds() : left;
  }
  std::erase_if(links, [](const Link& link) { return link.ends == LinkEnds(); });
}

void resizeWithPairs(Scene& scene, const std::function<void()>& resize) {
  std::vector<double> before;
  before.reserve(scene.pairs.size());
  for (const PairRule& rule : scene.pairs) before.push_back(sumOfMeanRadii(scene, rule));
  resize();
  for (std::size_t index = 0; index < before.size(); ++index) {
    PairRule& rule = scene.pairs[index];
    const double factor = before[index] > 0 ? sumOfMeanRadii(scene, rule) / before[index] : 1;
    if (rule.sigma) *rule.sigma *= factor;
    for (glm::dvec2& point : rule.potential) point.x *= factor;
  }
}

bool isLinkedWhole(const Scene& scene, const Group& group) {
  return std::ranges::any_of(scene.links,
                             [&](const Link& link) { return isNameOf(link.ends.group(), group.name); });
}

}  // namespace balls
