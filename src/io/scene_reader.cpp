#include "io/scene_reader.hpp"

#include <set>
#include <sstream>

#include "io/frames/group_file.hpp"
#include "io/key_paths.hpp"
#include "io/pictures/badge.hpp"
#include "io/pictures/tracing.hpp"
#include "io/scene_writer.hpp"
#include "io/sound/midi.hpp"
#include "io/tables/potential_csv.hpp"
#include "io/toml_values.hpp"

namespace balls {
namespace {

// An Error that has its place already.
struct PlacedError : Error {
  using Error::Error;
};

struct Input {
  Scene* scene;
  const FileReader* readFile;
  bool isFile;  // else the keys of a Set, which have no lines, and reach into what the scene already has
};

// NOLINTBEGIN(misc-no-recursion): tables nest, as deep as the scene's structs or a key of a Set do
void patchElements(toml::node& list, const toml::table& changes) {
  toml::array* items = list.as_array();
  if (items == nullptr) throw Error("it has one value, and no keys of its own");
  for (const auto& [word, change] : changes) {
    const std::size_t index = PartNames(std::vector<std::string>(items->size())).indicesOf(word).front();
    if (index == items->size()) items->push_back(0);
    if (change.is_table()) patchElements((*items)[index], *change.as_table());
    if (!change.is_table()) items->replace(items->cbegin() + static_cast<std::ptrdiff_t>(index), change);
  }
}

class TableReader final : public Keys {
 public:
  TableReader(Input input, const toml::table& keys, std::string path)
      : input_(input), keys_(&keys), path_(std::move(path)) {}

  void read(const Table& table, bool isNew) const {
    Fields fields = fieldsOf(table);
    std::set<std::pair<std::string_view, std::string_view>> wereRequired;
    for (const Field& field : fields) {
      if (field.isRequired && !isNew) wereRequired.emplace(field.key, field.help);
    }
    for (std::size_t row = 0; row < fields.size(); ++row) {
      const std::string_view key = fields[row].key;
      const toml::node* node = keys_->get(key);
      if (node == nullptr) {
        if (fields[row].isRequired && !wereRequired.contains({key, fields[row].help})) failMissing(key);
        continue;
      }
      const bool wasAbsent = fields[row].isAbsent;
      const bool removes =
          fields[row].setPresent && (!has(key) || node->value<std::string_view>() == fields[row].ifAbsent);
      if (wasAbsent != removes) fields[row].setPresent(!removes);
      if (wasAbsent) fields = fieldsOf(table);
      if (!removes) at(key, [&] { readValue(*node, fields[row], isNew || wasAbsent); });
      fields = fieldsOf(table);
    }
    for (const auto& [key, value] : *keys_) {
      if (findField(fields, key) == nullptr) failUnknown(key, table);
    }
    // Another surface may have no use for the histogram or the motion of the last.
    for (const Field& field : table.fields()) {
      if (!field.applies && field.setPresent && !field.isAbsent) field.setPresent(false);
    }
    table.check(*this);
  }

  [[nodiscard]] const Scene& scene() const override { return *input_.scene; }

  [[nodiscard]] bool has(std::string_view key) const override {
    return keys_->contains(key) && (input_.isFile || keys_->get(key)->value<std::string_view>() != "");
  }

  [[noreturn]] void fail(std::string_view key, std::string_view message) const override {
    throw PlacedError("{}: {}", placeOf(key), message);
  }

  [[nodiscard]] std::string placeOf(std::string_view key) const override {
    if (!input_.isFile || scene().name.empty()) return fmt::format("{}{}", path_, key);
    const toml::node* node = keys_->get(key);
    return fmt::format("{}:{}: key '{}'", scene().name, (node != nullptr ? node : keys_)->source().begin.line,
                       key);
  }

  [[nodiscard]] std::string readNamedFile(const std::string& name, std::uintmax_t maxBytes) const override {
    return (*input_.readFile)(name, maxBytes, true);
  }

  [[nodiscard]] Points trace(const std::string& text, const std::string& image) const override {
    if (!text.empty()) return traceText(text);
    const std::string bytes = (*input_.readFile)(image, maxPictureBytes, false);
    return inContext(image, [&] { return tracePicture(decodePicture(bytes)); });
  }

  [[nodiscard]] std::string badge(const std::string& given) const override {
    if (isBadge(given)) decodeBadge(given);
    if (given.empty() || isBadge(given)) return given;
    const std::string bytes = (*input_.readFile)(given, maxPictureBytes, false);
    return inContext(given, [&] { return encodeBadge(decodePicture(bytes)); });
  }

  void at(std::string_view key, const std::function<void()>& action) const override {
    try {
      action();
    } catch (const PlacedError&) {
      throw;
    } catch (const Error& error) {
      fail(key, error.what());
    }
  }

 private:
  [[noreturn]] void failMissing(std::string_view key) const {
    for (const auto& [given, value] : *keys_) {
      if (input_.isFile && isNearSpelling(given, key))
        fail(given, "unknown here." + suggestion(given, {key}));
    }
    fail(key, "it is needed here, but missing");
  }

  [[noreturn]] void failUnknown(std::string_view key, const Table& table) const {
    if (findField(table.fields(), key) != nullptr)
      fail(key, "it has no use with this shape, surface, particle, liquid or list of balls");
    const Fields fields = fieldsOf(table);
    const auto meant = [&](const std::string& path) {
      fail(key, fmt::format("unknown here. Did you mean '{}{}'?", input_.isFile ? "" : path_, path));
    };
    Names known;
    for (const Field& field : fields) known.push_back(field.key);
    if (const auto near = nearestSpelling(key, known)) meant(std::string(*near));
    for (const Field& field : fields) {
      const Table* inner = std::get_if<Table>(&field.member);
      for (const Field& own : inner != nullptr ? fieldsOf(*inner) : Fields()) {
        if (isNearSpelling(key, own.key)) meant(fmt::format("{}.{}", field.key, own.key));
      }
    }
    fail(key, "unknown here." + suggestion(key, known));
  }

  void descend(const toml::node& node, std::string_view name, const Table& table, bool isNew) const {
    if (!node.is_table()) throw Error("expected a table{}", input_.isFile ? "" : ", or one of its keys");
    TableReader(input_, *node.as_table(), fmt::format("{}{}.", path_, name)).read(table, isNew);
  }

  void readList(const toml::node& node, const Field& field, const List& list) const {
    PartNames names;
    const auto readItem = [&](const toml::node& item, std::size_t index, std::string_view name) {
      const bool isNew = index == names.size();
      if (static_cast<double>(index) >= field.range.high)
        throw Error("a scene may have {} {} at most", field.range.high,
                    field.key == "balls" ? "groups" : field.key);
      if (isNew) names.addUnnamed();
      list.resize(names.size());
      descend(item, fmt::format("{}.{}", field.key, name), list.at(index), isNew);
    };
    if (const toml::array* items = node.as_array()) {
      list.resize(0);
      for (const toml::node& item : *items) readItem(item, names.size(), std::to_string(names.size()));
      return;
    }
    if (input_.isFile) throw Error("write each one under [[{}]], with double brackets", field.key);
    if (!node.is_table()) throw Error("expected a name or an index, and a key, as in {}.0.name", field.key);
    names = PartNames(list);
    for (const auto& [name, item] : *node.as_table()) {
      for (const std::size_t index : names.indicesOf(name)) readItem(item, index, name);
    }
  }

  void readBalls(const std::string& given, const BallTable& balls) const {
    Group& group = *balls.group;
    Warnings& warnings = input_.scene->warnings;
    if (!balls.isFile) {
      std::istringstream table(given);
      return listIn(group, parseFrame(table, {}, -1, warnings));
    }
    const std::unique_ptr<std::istream> file = input_.readFile->openFrames(given);
    listFileIn(group, inContext(given, [&] { return parseFrame(*file, given, -1, warnings); }), *this,
               warnings);
  }

  void readPotential(const std::string& name, Points& points) const {
    if (name.empty()) return points.clear();
    const std::string text = readNamedFile(name, maxPotentialBytes);
    points = inContext(name, [&] { return parsePotentialCsv(text, input_.scene->warnings); });
  }

  // The scene keeps the notes, and no longer needs the file.
  void readTune(const std::string& name, const Word& notes) const {
    const std::string bytes = (*input_.readFile)(name, maxMidiBytes, false);
    notes.set(textOfChords(inContext(name, [&] { return parseMidi(bytes); })));
  }

  void readValue(const toml::node& node, const Field& field, bool isNew) const {
    if (const auto* table = std::get_if<Table>(&field.member)) return descend(node, field.key, *table, isNew);
    if (const auto* list = std::get_if<List>(&field.member)) return readList(node, field, *list);
    if (const auto* balls = std::get_if<BallTable>(&field.member)) return readBalls(scalarText(node), *balls);
    if (field.key == "notes" && node.is_string() && isMidiName(scalarText(node)))
      return readTune(scalarText(node), std::get<Word>(field.member));
    if (field.mayNameFile && node.is_string())
      return readPotential(scalarText(node), *std::get<Points*>(field.member));
    if (input_.isFile || !node.is_table() || std::holds_alternative<AnyKeys>(field.member))
      return decode(node, field);
    if (std::holds_alternative<Points*>(field.member)) throw Error("give the whole list of points");
    toml::table whole = toml::parse("value = " + valueText(field));
    patchElements(*whole.get("value"), *node.as_table());
    decode(*whole.get("value"), field);
  }

  Input input_;
  const toml::table* keys_;
  std::string path_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

Set Set::under(std::string_view key) const {
  const std::vector<std::string> start = wordsOf(std::string(key));
  Set some = *this;
  std::erase_if(some.values, [&](const auto& value) {
    return std::ranges::mismatch(start, wordsOf(value.first)).in1 != start.end();
  });
  return some;
}

void readInto(const Field& field, const std::string& text) {
  if (!text.starts_with('[')) return decode(toml::value<std::string>(text), field);
  decode(*parseToml("value = " + text, std::string(field.key)).get("value"), field);
}

void readInto(Scene& scene, std::string_view toml, const FileReader& readFile) {
  TableReader({&scene, &readFile, true}, parseToml(toml, scene.name), "").read(Table::of(&scene), true);
}

void readInto(Scene& scene, const Set& set, const FileReader& readFile) {
  toml::table root;
  for (const auto& [key, text] : set.values) {
    const std::vector<std::string> words = wordsOf(key);
    toml::table* table = &root;
    for (const std::string& word : std::span(words).first(words.size() - 1)) {
      table = table->emplace<toml::table>(word).first->second.as_table();
      if (table == nullptr) throw Error("{}: '{}' is set as a whole too. Give one or the other", key, word);
    }
    // Numbers and words stay text, which the fields read as they do any string.
    if (trimmed(text).find_first_of("[{\"'") != 0) {
      table->insert_or_assign(words.back(), text);
      continue;
    }
    const toml::table parsed = parseToml("value = " + text, key);
    if (parsed.size() > 1) throw Error("{}: expected one value", key);
    table->insert_or_assign(words.back(), *parsed.get("value"));
  }
  TableReader({&scene, &readFile, false}, root, "").read(Table::of(&scene), false);
}

}  // namespace balls
