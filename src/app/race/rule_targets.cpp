#include "app/race/rule_targets.hpp"

#include <set>

#include "app/gui/captions.hpp"
#include "app/panels/inspector.hpp"
#include "editor/lesson/offers.hpp"
#include "io/key_paths.hpp"
#include "io/scene_file.hpp"
#include "io/scene_writer.hpp"
#include "model/film/key_references.hpp"

namespace balls {
namespace {

// `change` may also give a name to the part that it needs.
void changeRules(FieldEditor& editor, const std::string& key, std::function<void(Scene&, HitRule&)> change) {
  editor.attempt(key, [change = std::move(change)](Workspace& space) {
    Scene next = space.session.scene();
    for (const Item item : space.tools.selection) {
      std::optional<HitRule>& rule = next.apparatus.components.at(item.index).onHit;
      change(next, rule ? *rule : rule.emplace());
    }
    space.edit(Revise{next});
  });
}

// A rule holds on to a part by its name, which outlasts the deletion of others.
std::string nameForRule(Scene& scene, Item item) {
  std::string name;
  visitPart(scene, item, [&](auto& part) {
    const std::string title = lowerCase(titleOf(scene, item));
    if (part.name.empty()) part.name = unusedName(scene, title.substr(0, title.rfind(' ')));
    name = part.name;
  });
  return name;
}

// Those that share a name come once, since a rule acts on them all.
Items targetsOfRules(const Scene& scene) {
  constexpr std::size_t most = 300;
  Items items;
  std::set<std::pair<Item::Kind, std::string>> titles;
  for (const Item item : itemsOf(scene)) {
    if (item.kind != Item::Kind::plot && items.size() < most &&
        titles.emplace(item.kind, titleOf(scene, item)).second)
      items.push_back(item);
  }
  return items;
}

std::vector<Control> settingsOnOffer(const Scene& scene, std::optional<Item> item) {
  std::vector<Control> offers = controlsOnOffer(scene, item);
  // A rule sets a vector as a whole, and not by its size and its angle.
  constexpr std::string_view size = ".size";
  std::erase_if(offers, [](const Control& own) { return own.name.ends_with(".angle"); });
  for (Control& own : offers) {
    if (!own.name.ends_with(size)) continue;
    own.name.resize(own.name.size() - size.size());
    own.key.resize(own.key.size() - size.size());
  }
  if (!item) offers.insert(offers.begin(), {.name = "caption", .key = "view.caption"});
  if (item && item->kind == Item::Kind::component) {
    const std::string& name = scene.apparatus.components[item->index].name;
    offers.push_back({.name = "colour", .key = fmt::format("components.{}.colour", keyWord(name))});
  }
  return offers;
}

// It starts as the key's present value or, for a switch, as the opposite.
void addSetting(Scene& scene, HitRule& rule, std::optional<Item> item, std::size_t offer) {
  if (item) nameForRule(scene, *item);
  const std::string key = settingsOnOffer(scene, item).at(offer).key;
  const Located now = locate(scene, key).at(0);
  std::string value = valueText(now.field);
  if (bool* const* flag = std::get_if<bool*>(&now.field.member)) value = fmt::to_string(!**flag);
  if (glm::dvec2* const* pair = std::get_if<glm::dvec2*>(&now.field.member);
      pair != nullptr && !now.element.empty())
    value = numberText(now.element.front() == "0" ? (*pair)->x : (*pair)->y);
  if (std::ranges::count(rule.set, key, &Assignments::value_type::first) == 0)
    rule.set.emplace_back(key, value);
}

// As "Position, x" for "position.0".
std::string keysInWords(std::span<const std::string> keys) {
  std::string text;
  for (const std::string& key : keys) {
    const std::string caption = key == "0" ? "x" : key == "1" ? "y" : captionOf(key);
    text += text.empty() ? caption : ", " + lowerCase(caption);
  }
  return text;
}

// After the name of its part, if it is of one.
std::string settingInWords(const std::string& key) {
  const std::vector<std::string> words = wordsOf(key);
  const bool isOfPart = words.size() > 2 && words.front().ends_with('s');
  return isOfPart ? fmt::format("{}: {}", words[1], keysInWords(std::span(words).subspan(2)))
                  : keysInWords(std::span(words).subspan(words.size() > 1 ? 1 : 0));
}

// A value of TOML as the user types it, and back. Text has no quotes there.
std::string shownValue(const std::string& value) {
  return value.starts_with('"') ? changed({}, Set("description", value)).description : value;
}

std::string storedValue(const std::string& typed) {
  const std::optional<double> number = toNumber(typed);
  if (number && std::isfinite(*number)) return numberText(*number);
  return typed == "true" || typed == "false" || typed.starts_with('[') ? typed : quotedText(typed);
}

bool removeButton() {
  alignRight(px(26));
  const bool isPressed = button(icon(0xF00D, "x") + "###Take out", false, px(26));
  tooltip("Take this out of the rule");
  return isPressed;
}

// A list in two stages: first the world or a part, and then its keys.
void drawSettingOffers(const Scene& scene, FieldEditor& editor) {
  int& stage = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("stage"), -1);
  label("Change");
  tooltip("Gives a setting of the world, or of any part, a new value");
  ImGui::SetNextItemWidth(-1);
  if (!beginList("##set", "Choose a setting", ImGuiComboFlags_HeightLarge)) {
    stage = -1;
    return;
  }
  std::vector<std::optional<Item>> subjects(1);
  std::ranges::copy(targetsOfRules(scene), std::back_inserter(subjects));
  if (stage < 0 || stage >= std::ssize(subjects)) {
    for (int k = 0; const std::optional<Item>& item : subjects) {
      if (entry(item ? titleOf(scene, *item) : "The world", false, ImGuiSelectableFlags_DontClosePopups))
        stage = k;
      ++k;
    }
  } else {
    const std::optional<Item> item = subjects[static_cast<std::size_t>(stage)];
    for (std::size_t offer = 0; const Control& own : settingsOnOffer(scene, item)) {
      if (entry(keysInWords(wordsOf(own.name))))
        changeRules(editor, "set", [=](Scene& next, HitRule& rule) { addSetting(next, rule, item, offer); });
      ++offer;
    }
  }
  ImGui::EndCombo();
}

}  // namespace

void drawRemovals(Workspace& space, FieldEditor& editor, const HitRule& rule) {
  const Scene& scene = space.session.scene();
  label("Shatter another");
  ImGui::SetNextItemWidth(-1);
  if (beginList("##remove", "Choose a part", ImGuiComboFlags_HeightLarge)) {
    for (const Item item : targetsOfRules(scene)) {
      if (item.kind != Item::Kind::component || !entry(titleOf(scene, item))) continue;
      changeRules(editor, "remove", [item](Scene& next, HitRule& own) {
        own.remove.push_back(nameForRule(next, item));
        sortUnique(own.remove);
      });
    }
    ImGui::EndCombo();
  }
  ImGui::Indent(px(10));
  for (const std::string& name : rule.remove) {
    ImGui::PushID(name.c_str());
    ImGui::AlignTextToFramePadding();
    plain(shortened(name, widthLeft() - px(32)));
    if (removeButton())
      changeRules(editor, "remove", [name](Scene&, HitRule& own) { std::erase(own.remove, name); });
    ImGui::PopID();
  }
  ImGui::Unindent(px(10));
  editor.drawRefusal("remove");
}

void drawSettings(Workspace& space, FieldEditor& editor, const HitRule& rule) {
  drawSettingOffers(space.session.scene(), editor);
  ImGui::Indent(px(10));
  for (const auto& setting : rule.set) {
    const std::string& key = setting.first;
    const auto replace = [&](const std::optional<std::string>& value) {
      changeRules(editor, "set", [key, value](Scene&, HitRule& own) {
        const auto found = std::ranges::find(own.set, key, &Assignments::value_type::first);
        if (found != own.set.end() && value) found->second = *value;
        if (found != own.set.end() && !value) own.set.erase(found);
      });
    };
    ImGui::PushID(key.c_str());
    label(shortened(settingInWords(key), px(130)));
    tooltip(key);
    if (setting.second == "true" || setting.second == "false") {
      if (bool isOn = setting.second == "true"; tick("##value", isOn)) replace(fmt::to_string(isOn));
    } else if (const auto typed = textBox("##value", shownValue(setting.second), widthLeft() - px(30))) {
      replace(storedValue(*typed));
    }
    if (removeButton()) replace({});
    ImGui::PopID();
  }
  ImGui::Unindent(px(10));
  editor.drawRefusal("set");
}

}  // namespace balls
