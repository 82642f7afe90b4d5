// Each struct of a scene describes itself once, in fields(): a row for each key. Scene files, --set, the
// flags, the panel, scaling and the manual's reference all work from those rows. A member's initial value is
// its default. What ties several keys together goes in the struct's check(), which runs after they are read.
#pragma once

#include <functional>
#include <memory>
#include <variant>

#include "core/parse.hpp"
#include "core/sorted.hpp"
#include "model/plane.hpp"

namespace balls {

struct Field;
struct Group;
struct Scene;
using Fields = std::vector<Field>;
using Names = std::vector<std::string_view>;

/// The keys that have just been read into one struct. Errors name their place in the file.
class Keys {
 public:
  virtual ~Keys() = default;
  /// As far as it has been read.
  [[nodiscard]] virtual const Scene& scene() const = 0;
  [[nodiscard]] virtual bool has(std::string_view key) const = 0;
  [[noreturn]] virtual void fail(std::string_view key, std::string_view message) const = 0;
  /// As an error would name it.
  [[nodiscard]] virtual std::string placeOf(std::string_view key) const = 0;
  /// Gives any Error of `action` the place of the key.
  virtual void at(std::string_view key, const std::function<void()>& action) const = 0;
  /// The text of a file that the scene names.
  [[nodiscard]] virtual std::string readNamedFile(const std::string& name, std::uintmax_t maxBytes) const = 0;

  /// The closed rings around some text or, if that is empty, around what a picture's file shows.
  [[nodiscard]] virtual std::vector<glm::dvec2> trace(const std::string& text,
                                                      const std::string& image) const = 0;
  /// The picture in this file, in the form in which a scene holds it. Text in that form stays as it is.
  [[nodiscard]] virtual std::string badge(const std::string& given) const = 0;
  /// Fails unless the point lies in the world, give or take this fraction of it.
  void requireWithinWorld(std::string_view key, glm::dvec2 point, double slack = 1e-12) const;
};

/// A struct that has fields. Their rows may depend on the values of earlier ones.
struct Table {
  std::function<Fields()> fields;
  std::function<void(const Keys&)> check;
  Table (*fresh)();  ///< another of its type, with the defaults

  /// `Pointer` may own it.
  template <typename Pointer>
  static Table of(Pointer own) {  // NOLINT(performance-unnecessary-value-param): mostly a plain pointer
    return {[own] { return own->fields(); },
            [=](const Keys& keys) {
              if constexpr (requires { own->check(keys); }) own->check(keys);
            },
            [] { return of(std::make_shared<std::remove_reference_t<decltype(*own)>>()); }};
  }
};

struct List {
  std::size_t size;
  std::function<void(std::size_t)> resize;
  std::function<Table(std::size_t)> at;
  std::function<std::string(std::size_t)> nameAt;
  Table (*fresh)();
  std::function<void(std::size_t from, std::size_t to)> move;  ///< those in between make way
  std::function<void(const std::vector<std::size_t>& sorted)> erase;
};

/// One type of a variant, as the manual lists it.
struct Alternative {
  std::string_view name;
  std::string_view help;
  Table table;
};

/// A value that goes by a word, such as an enum, a colour or the type of a variant.
struct Word {
  std::string text;
  std::function<void(std::string_view)> set;
  Names choices{};
  std::vector<Alternative> (*alternatives)() = nullptr;
  bool takesList = false;  ///< a list of words stands for those words, joined by commas
};

/// Points of (nm, value), or one value for all wavelengths.
struct Spectral {
  std::vector<glm::dvec2>* points;
};

/// A group's balls as CSV, or the name of such a file.
struct BallTable {
  Group* group;
  bool isFile;
};

/// One number for a downward gravity, or else [x, y].
struct Gravity {
  double* down;
  double* across;
};

/// Keys with their values as TOML, in the form that --set takes them.
using Assignments = std::vector<std::pair<std::string, std::string>>;

/// A table of any keys of the scene or, if it holds parts, of new elements by the names of their lists.
struct AnyKeys {
  Assignments* values;
  bool holdsParts = false;
};

using Member =
    std::variant<double*, std::uint64_t*, std::uint32_t*, bool*, std::string*, glm::dvec2*, glm::uvec2*,
                 Range*, Region*, std::vector<double>*, std::vector<glm::dvec2>*, std::vector<std::string>*,
                 Gravity, Spectral, BallTable, Word, Table, List, AnyKeys>;

template <typename T>
concept Described = requires(T described) {
  described.fields();
};

/// `reach()` gives the vector, for a change.
template <typename Reach>
List listOf(std::size_t size, Reach reach) {
  using Part = typename std::remove_reference_t<decltype(reach())>::value_type;
  return {size,
          [=](std::size_t wanted) { reach().resize(wanted); },
          [=](std::size_t index) { return Table::of(&reach().at(index)); },
          [=](std::size_t index) { return reach().at(index).name; },
          [] { return Table::of(std::make_shared<Part>()); },
          [=](std::size_t from, std::size_t to) {
            std::vector<Part>& parts = reach();
            const Part part = parts.at(from);
            parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(from));
            parts.insert(parts.begin() + static_cast<std::ptrdiff_t>(to), part);
          },
          [=](const std::vector<std::size_t>& sorted) { eraseAt(reach(), sorted); }};
}

template <typename T>
Member memberOf(T* value) {
  if constexpr (Described<T>) {
    return Table::of(value);
  } else if constexpr (requires { value->front().fields(); }) {
    return listOf(value->size(), [value]() -> T& { return *value; });
  } else {
    return value;
  }
}

/// Where a field's value lies. While an optional one is absent, `member` is a stand-in with the defaults.
struct Slot {
  // NOLINTBEGIN(google-explicit-constructor): a row names its member and no more
  Slot(Member own) : member(std::move(own)) {}
  Slot(Word word) : member(std::move(word)) {}
  template <typename T>
  Slot(T* value) : member(memberOf(value)) {}
  // NOLINTEND(google-explicit-constructor)

  Member member;
  bool isAbsent = false;
  std::string_view ifAbsent;  ///< what its absence means
  std::function<void(bool)> setPresent;
};

template <typename T>
inline T standIn{};

template <typename T>
Slot maybe(std::optional<T>& value, std::string_view ifAbsent = "none") {
  Slot slot(value ? &*value : &standIn<T>);
  slot.isAbsent = !value;
  slot.ifAbsent = ifAbsent;
  slot.setPresent = [&value](bool present) { value = present ? std::optional(T{}) : std::nullopt; };
  return slot;
}

/// One type of a variant whose first means none, or one member of that type.
template <typename T, typename Variant, typename Part = std::identity>
Slot ifHeld(Variant& variant, Part part = {}) {
  T* held = std::get_if<T>(&variant);
  Slot slot(&std::invoke(part, held != nullptr ? *held : standIn<T>));
  slot.isAbsent = held == nullptr;
  slot.ifAbsent = "none";
  slot.setPresent = [&variant](bool present) { variant = present ? Variant(T{}) : Variant(); };
  return slot;
}

/// `names` are in the order of the enum's values.
template <typename Enum>
Word choice(Enum& value, const Names& names) {
  return {std::string(names.at(static_cast<std::size_t>(value))),
          [&value, names](std::string_view text) { value = parseChoice<Enum>(text, names); }, names};
}

/// As Ball::colour.
Word colourWord(std::uint32_t& colour);

/// The words of a list, as commas, semicolons or spaces part them.
std::vector<std::string> listedWords(std::string_view text);

/// How a value follows when a scene is stretched, or grows to hold more balls. See setup/scaling.hpp.
enum class Scale { none, place, x, y, length, inFrame, alongAxis, times, timesSquared, over };

inline constexpr Range anyNumber{-1e12, 1e12};
inline constexpr Range amountRange{0, 1e15};
inline constexpr Range lengthRange{1e-12, 1e9};
inline constexpr Range massRange{1e-15, 1e15};
inline constexpr Range idRange{0, 0xFFFFFFFFU};
inline constexpr Range fractionRange{0, 1};

struct Field : Slot {
  /// The range is that of each number, or of the length of a list of tables.
  Field(std::string_view name, Slot slot, std::string_view meaning, std::string_view units = "",
        Range allowed = anyNumber, Scale scaling = Scale::none)
      : Slot(std::move(slot)), key(name), help(meaning), unit(units), range(allowed), scale(scaling) {}

  Field&& required(bool condition = true) && {
    isRequired = condition;
    return std::move(*this);
  }
  /// For a text that may have several lines. Any other is read with spaces for its control characters.
  Field&& withLines() && {
    holdsLines = true;
    return std::move(*this);
  }
  /// For a potential, whose points may also come from the file that a text names.
  Field&& orFromFile() && {
    mayNameFile = true;
    return std::move(*this);
  }
  /// For a key whose default depends on others. A scene that is written gives it, whatever its value.
  Field&& writtenIf(bool condition) && {
    isAlwaysWritten = condition;
    return std::move(*this);
  }
  Field&& onlyIf(bool condition) && {
    applies = condition;
    return std::move(*this);
  }

  std::string_view key;
  std::string_view help;
  std::string_view unit;
  Range range;
  Scale scale;
  bool isRequired = false;
  bool isAlwaysWritten = false;
  bool holdsLines = false;
  bool mayNameFile = false;
  bool applies = true;  ///< else only the manual lists it
};

/// For points or regions of the world, which follow it when it is stretched.
inline Field placeField(std::string_view key, Slot slot, std::string_view help) {
  return {key, std::move(slot), help, "m", anyNumber, Scale::place};
}

/// Those that apply.
Fields fieldsOf(const Table& table);
/// Null if there is none.
const Field* findField(const Fields& fields, std::string_view key);

inline Fields operator+(Fields first, Fields second) {
  first.insert(first.end(), std::move_iterator(second.begin()), std::move_iterator(second.end()));
  return first;
}

template <typename... Visitors>
struct Overloaded : Visitors... {
  using Visitors::operator()...;
};
template <typename... Visitors>
Overloaded(Visitors...) -> Overloaded<Visitors...>;

}  // namespace balls
