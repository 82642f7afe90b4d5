#include "app/panels/field_editor.hpp"

#include <regex>

#include "app/gui/captions.hpp"
#include "app/panels/force_fields.hpp"
#include "core/sums.hpp"
#include "editor/presets.hpp"
#include "io/scene_writer.hpp"

namespace balls {
namespace {

// Those of a pair, a range, a region or a few points, in twos. None for any other field.
std::vector<double> pairsOf(const Field& field) {
  constexpr std::size_t maxPoints = 6;
  using Numbers = std::vector<double>;
  return std::visit(
      Overloaded{[](glm::dvec2* pair) {
                   return Numbers{pair->x, pair->y};
                 },
                 [](glm::uvec2* pair) {
                   return Numbers{1.0 * pair->x, 1.0 * pair->y};
                 },
                 [](const Gravity& own) {
                   return Numbers{*own.across, 0.0 - *own.down};
                 },
                 [](Range* range) {
                   return Numbers{range->low, range->high};
                 },
                 [](Region* own) {
                   return Numbers{own->low.x, own->low.y, own->high.x, own->high.y};
                 },
                 [](Points* points) {
                   Numbers all;
                   for (const glm::dvec2 point : points->size() > maxPoints ? Points() : *points)
                     all.insert(all.end(), {point.x, point.y});
                   return all;
                 },
                 [](const auto&) { return Numbers(); }},
      field.member);
}

// Typed text stays text, whatever it starts with.
std::string asText(std::string typed) {
  return typed.empty() ? "" : valueText(Field("", &typed, ""));
}

// The label of a row, with its tooltip. `path` leads to the field from the top of the scene.
void labelField(const Field& field, const std::string& path, std::string_view name = "") {
  const std::string caption = name.empty() ? captionOf(path) : std::string(name),
                    meaning = helpOf(field, path);
  label(caption);
  std::vector<std::string> lines{
      std::holds_alternative<Range*>(field.member) ? "The least and the greatest" : "", limitsOf(field)};
  if (field.setPresent && !std::holds_alternative<Table>(field.member))
    lines.push_back(fmt::format("If empty: {}", absenceOf(field)));
  std::erase(lines, "");
  tooltip(meaning.empty() ? caption : meaning, fmt::format("{}", fmt::join(lines, "\n")));
}

// A refusal begins with the path of a key, which may be another than the one that was changed.
std::string plainRefusal(std::string message, const std::string& path) {
  const std::size_t colon = message.find(": ");
  if (message.starts_with(path + ": ")) {
    message.erase(0, colon + 2);
  } else if (colon != std::string::npos && message.find(' ') > colon && message.find('.') < colon &&
             message.find(':') == colon) {
    message.replace(0, colon, captionOf(message.substr(0, colon)));
  }
  std::erase(message, '`');
  // A limit that is written with an exponent only guards the arithmetic.
  const std::regex guards(R"(from (\S+) to 1e\+\d+(?=, got '[^e]{0,8}'))");
  message = std::regex_replace(message, guards, "of $1 or more");
  message = std::regex_replace(message, std::regex(R"(of 1e-\d+ or more)"), "above 0");
  message = std::regex_replace(message, std::regex(R"( of -1e\+\d+ or more)"), "");
  if (message.find(':') == std::string::npos) message[0] = static_cast<char>(std::toupper(message[0]));
  return message;
}

}  // namespace

void FieldEditor::attempt(const std::string& key, Workspace::Change change) {
  space_->defer([path = pathOf(key), change = std::move(change)](Workspace& space) {
    space.refusal = {};
    try {
      change(space);
    } catch (const Error& error) {
      space.refusal = {path, plainRefusal(error.what(), path)};
    }
  });
}

void FieldEditor::send(const std::string& key,
                       std::function<Set(const Session&, const std::string&)> change) {
  attempt(key, [tables = tables_, change = std::move(change)](Workspace& space) {
    Set all;
    for (const std::string& table : tables)
      std::ranges::copy(change(space.session, table).values, std::back_inserter(all.values));
    space.edit(all);
  });
}

void FieldEditor::send(const std::string& key, const std::string& text) {
  if (apply_) return attempt(key, [apply = apply_, key, text](Workspace& space) { apply(space, key, text); });
  send(key, [key, text](const Session&, const std::string& table) { return Set(table + "." + key, text); });
}

void FieldEditor::drawRefusal(const std::string& key) {
  if (space_->refusal.first == pathOf(key)) remark(space_->refusal.second, errorColour());
}

void FieldEditor::drawNumbers(const Field& field, const std::string& key,
                              const std::vector<double>& numbers) {
  const float width = (widthLeft() - px(4)) / 2;
  const bool isRange = std::holds_alternative<Range*>(field.member);
  for (std::size_t k = 0; k < numbers.size(); ++k) {
    if (k % 2 == 1) gap(4);
    const auto typed = numberBox(fmt::format("##{}", k).c_str(), numbers[k], width, field.unit);
    if (!typed) continue;
    // A size at an angle gives both numbers.
    if (numbers.size() == 2 &&
        (typed->find(" at ") != std::string::npos || typed->find('@') != std::string::npos)) {
      send(key, asText(*typed));
      continue;
    }
    std::vector<std::string> cells, pairs;
    cells.reserve(numbers.size());
    for (const double number : numbers) cells.push_back(fmt::format("'{}'", number));
    cells[k] = typed->empty() ? "''" : asText(*typed);
    // One number stays one, and an end that passes the other takes it along.
    if (const double value = valueOfSum(*typed).value_or(numbers[k]);
        isRange && (k == 0 ? numbers[0] == numbers[1] || value > numbers[1] : value < numbers[0]))
      cells[1 - k] = cells[k];
    for (std::size_t first = 0; first < cells.size(); first += 2)
      pairs.push_back(fmt::format("[{}, {}]", cells[first], cells[first + 1]));
    send(key, pairs.size() == 1 ? pairs.front() : fmt::format("[{}]", fmt::join(pairs, ", ")));
  }
}

void FieldEditor::drawColour(const std::string& key, const Word& word) {
  constexpr std::array<std::uint32_t, 8> palette{0xFF5A6E, 0xFF8E4A, 0xFFCB47, 0x8FDE5D,
                                                 0x2FD6B0, 0x38B6FF, 0xBF73FF, 0xD5DCF0};
  const float side = ImGui::GetFrameHeight();
  const ImU32 colour = word.text.starts_with('#') ? opaque(parseColour(word.text))
                                                  : ImGui::GetColorU32(ImGuiCol_FrameBgHovered);
  if (ImGui::ColorButton("##swatch", ImColor(colour), ImGuiColorEditFlags_NoTooltip, {side, side}))
    ImGui::OpenPopup("palette");
  enrol("list", "##swatch", word.text);
  if (ImGui::BeginPopup("palette")) {
    std::optional<std::string> chosen;
    for (const std::uint32_t own : palette) {
      const std::string text = fmt::format("#{:06x}", own);
      if (ImGui::ColorButton(text.c_str(), ImColor(opaque(own)), ImGuiColorEditFlags_NoTooltip, {side, side}))
        chosen = text;
      if (own != palette.back()) ImGui::SameLine();
    }
    for (const std::string_view name : word.choices) {
      if (!name.starts_with('#') && entry(captionOfChoice(name), name == word.text)) chosen = name;
    }
    if (chosen) {
      send(key, *chosen);
      ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
  }
  gap(4);
  if (const auto typed = textBox("##colour", word.text, -1, "", "automatic")) send(key, asText(*typed));
}

void FieldEditor::drawWord(const Field& field, const std::string& key, const Word& word) {
  if (std::ranges::count(word.choices, "#rrggbb") > 0) return drawColour(key, word);
  if (word.takesList && word.choices.empty()) {
    if (const auto typed = textBox("##list", word.text, -1, "", "none")) send(key, asText(*typed));
    return;
  }
  Names choices = word.choices;
  if (choices.empty()) {
    choices = {"vacuum"};
    for (const Material& material : space_->session.scene().optics.materials)
      choices.emplace_back(material.name);
  }
  const auto captionFor = [&](std::string_view text) {
    if (field.key == "fill" && text == "solid") return std::string("Outside");
    return word.choices.empty() ? std::string(text) : captionOfChoice(text);
  };
  const auto choose = [&](const std::string& text) {
    send(key, [key, text](const Session& session, const std::string& table) {
      return choiceFor(session, table, key, text);
    });
  };
  ImGui::SetNextItemWidth(-1);
  if (!beginList("##word", captionFor(word.text), ImGuiComboFlags_HeightLargest)) return;
  const std::vector<Alternative> alternatives =
      word.alternatives != nullptr ? word.alternatives() : std::vector<Alternative>();
  for (std::size_t k = 0; k < choices.size(); ++k) {
    if (choices[k] != "FILE.cl") {
      if (entry(captionFor(choices[k]), choices[k] == word.text) && choices[k] != word.text)
        choose(std::string(choices[k]));
    } else if (const auto file = textBox("##file", "", px(150), "", "your kernel.cl")) {
      choose(*file);
      ImGui::CloseCurrentPopup();
    }
    if (k < alternatives.size()) tooltip(alternatives[k].help);
  }
  ImGui::EndCombo();
}

void FieldEditor::drawText(const Field& field, const std::string& key) {
  std::string* const* text = std::get_if<std::string*>(&field.member);
  std::vector<std::string>* const* names = std::get_if<std::vector<std::string>*>(&field.member);
  const std::string shown = field.isAbsent     ? ""
                            : text != nullptr  ? **text
                            : names != nullptr ? fmt::format("{}", fmt::join(**names, ", "))
                                               : valueText(field);
  if (shown.find('\n') != std::string::npos)
    return dim(fmt::format("{} lines", std::ranges::count(shown, '\n') - 1));
  const bool isScalar = std::holds_alternative<double*>(field.member);
  std::optional<std::string> typed =
      isScalar && !field.isAbsent
          ? numberBox("##value", *std::get<double*>(field.member), widthLeft(), field.unit)
          : textBox("##value", shown, -1, field.unit, absenceOf(field));
  if (!typed) return;
  if (isScalar) std::ranges::replace(*typed, ',', '.');
  if (std::holds_alternative<std::uint64_t*>(field.member)) std::erase(*typed, ',');
  if (names == nullptr) return send(key, text != nullptr ? asText(*typed) : *typed);
  std::vector<std::string> given = splitAtCommas(*typed);
  send(key, valueText(Field("", &given, "")));
}

void FieldEditor::drawValue(const Field& field, const std::string& key) {
  const bool isTable = std::holds_alternative<Table>(field.member);
  if (field.setPresent && (isTable || std::holds_alternative<Region*>(field.member))) {
    bool isPresent = !field.isAbsent;
    if (tick(isTable ? "##present" : "Only a part", isPresent)) {
      send(key, [key, isPresent](const Session& session, const std::string& table) {
        return isPresent ? presenceFor(session, table, key) : Set(table + "." + key, "");
      });
    }
    if (field.isAbsent || isTable) return;
  }
  if (bool* const* flag = std::get_if<bool*>(&field.member)) {
    if (bool value = **flag; tick("##flag", value)) send(key, value ? "true" : "false");
  } else if (const auto* word = std::get_if<Word>(&field.member)) {
    drawWord(field, key, *word);
  } else if (const std::vector<double> numbers = pairsOf(field); !numbers.empty() && !field.isAbsent) {
    drawNumbers(field, key, numbers);
  } else if (!isTable) {
    drawText(field, key);
  }
}

// NOLINTNEXTLINE(misc-no-recursion): tables nest
void FieldEditor::draw(const Field& field, const std::string& prefix, std::string_view name) {
  const std::string key = prefix + std::string(field.key);
  ImGui::PushID((tables_.front() + key).c_str());
  labelField(field, pathOf(key), name);
  ImGui::BeginGroup();
  drawValue(field, key);
  ImGui::EndGroup();
  ImGui::PopID();
  drawRefusal(key);
  if (field.key == "charge" && *std::get<double*>(field.member) != 0) offerCoulomb(*space_);
  const auto* inner = std::get_if<Table>(&field.member);
  if (inner == nullptr || field.isAbsent) return;
  ImGui::Indent(px(10));
  for (const Field& own : fieldsOf(*inner)) draw(own, key + ".");
  ImGui::Unindent(px(10));
}

void FieldEditor::drawWithSwitch(const Field& field, double (*whenOn)(const Session&)) {
  const std::string key(field.key);
  ImGui::PushID(pathOf(key).c_str());
  labelField(field, pathOf(key));
  if (bool isOn = *std::get<double*>(field.member) != 0; tick("##on", isOn))
    send(key, [=](const Session& session, const std::string& table) {
      return Set(table + "." + key, isOn ? whenOn(session) : 0);
    });
  gap(4);
  drawText(field, key);
  ImGui::PopID();
  drawRefusal(key);
}

void FieldEditor::drawWithSlider(const Field& field, Range part, const std::string& prefix,
                                 std::string_view name) {
  const std::string key = prefix + std::string(field.key);
  const std::string path = pathOf(key);
  ImGui::PushID(path.c_str());
  labelField(field, path, name);
  const double value = *std::get<double*>(field.member);
  const float box = px(76);
  if (double moved = value; slider("##slider", moved, part, widthLeft() - box - px(4))) {
    // The whole drag is one step of Undo.
    const double step = roundStep(std::abs(part.high - part.low) / 200);
    attempt(key, [set = Set(path, rounded(std::round(moved / step) * step, 6)),
                  begins = ImGui::IsItemActivated()](Workspace& space) {
      if (begins) space.session.apply(BeginUndoStep());
      space.session.apply(set);
    });
  }
  gap(4);
  if (const auto typed = numberBox("##value", value, box, field.unit)) send(key, *typed);
  ImGui::PopID();
  drawRefusal(key);
}

}  // namespace balls
