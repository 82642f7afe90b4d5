#include "model/film/key_references.hpp"

#include "model/keys/item.hpp"

namespace balls {
namespace {

// A key such as "components.gate.enabled", in its three parts. The last begins with its dot.
struct KeyOfPart {
  std::string list, name, rest;
};

std::optional<KeyOfPart> splitAtName(const std::string& key) {
  const std::size_t first = key.find('.') + 1;
  if (first == 0 || first == key.size()) return {};
  const std::size_t quotes = key[first] == '"' || key[first] == '\'' ? 1 : 0;
  const std::size_t end = key.find(quotes > 0 ? key[first] : '.', first + quotes);
  if (end == std::string::npos) return {};
  return KeyOfPart{key.substr(0, first - 1), key.substr(first + quotes, end - first - quotes),
                   key.substr(end + quotes)};
}

// None if that is no list of parts.
std::optional<Names> namesInList(const Scene& scene, std::string_view key) {
  std::optional<Names> names;
  forEachList(scene, [&](Item::Kind kind, const auto& list) {
    if (Item{kind}.key() != key) return;
    names.emplace();
    for (const auto& part : list) names->push_back(part.name);
  });
  return names;
}

bool isAmongNames(const std::string& name, const Names& names) {
  return std::ranges::any_of(names, [&](std::string_view own) { return isNameOf(name, own); });
}

// It stays as it is unless the part that had it now has another.
std::string newNameOf(const std::string& name, std::string_view list, const Scene& old, const Scene& next) {
  const std::optional<Names> before = namesInList(old, list), after = namesInList(next, list);
  if (!before || !after || before->size() > after->size() || isAmongNames(name, *after)) return name;
  for (std::size_t index = 0; index < before->size(); ++index) {
    if (isNameOf(name, (*before)[index]) && !(*after)[index].empty()) return std::string((*after)[index]);
  }
  return name;
}

}  // namespace

std::string keyWord(const std::string& name) {
  if (name.find_first_of(".[]\"'") == std::string::npos) return name;
  return fmt::format("{1}{0}{1}", name, name.find('"') == std::string::npos ? '"' : '\'');
}

void followRenamesInKeys(const Scene& old, Scene& next) {
  const auto follow = [&](std::string& key) {
    const std::optional<KeyOfPart> part = splitAtName(key);
    if (!part) return;
    if (const std::string name = newNameOf(part->name, part->list, old, next); name != part->name)
      key = fmt::format("{}.{}{}", part->list, keyWord(name), part->rest);
  };
  for (Control& control : next.lesson.controls) follow(control.key);
  for (Component& own : next.apparatus.components) {
    if (!own.onHit) continue;
    for (std::string& name : own.onHit->remove) name = newNameOf(name, "components", old, next);
    for (auto& assignment : own.onHit->set) follow(assignment.first);
  }
}

void dropOrphansOfRules(std::vector<Component>& components, const Scene& scene) {
  const auto hasGone = [&](const std::string& name, std::string_view list) {
    const std::optional<Names> names = namesInList(scene, list);
    return names && !isAmongNames(name, *names) &&
           !(toNumber(name).value_or(never) < static_cast<double>(names->size()));
  };
  for (Component& own : components) {
    if (!own.onHit) continue;
    std::erase_if(own.onHit->remove, [&](const std::string& name) { return hasGone(name, "components"); });
    std::erase_if(own.onHit->set, [&](const auto& value) {
      const std::optional<KeyOfPart> part = splitAtName(value.first);
      return part && hasGone(part->name, part->list);
    });
  }
}

}  // namespace balls
