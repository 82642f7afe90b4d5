#include "io/frames/lammps/styles.hpp"

#include <set>

#include "io/frames/ball_rows.hpp"

namespace balls {
namespace {

struct AtomStyle {
  std::string_view names;
  std::string_view atoms;       // three image flags may follow
  std::string_view velocities;  // those after id vx vy vz
  bool isGuessed = false;       // the others are rare, and would fit by chance
  std::string_view shapes{};    // what the header counts, in this style alone

  [[nodiscard]] bool has(std::string_view column) const {
    return atoms.find(column) != std::string_view::npos;
  }
};

constexpr std::array<AtomStyle, 14> atomStyles{
    {{"atomic", "id type x y z", "", true},
     {"charge", "id type q x y z", "", true},
     {"molecular bond angle", "id mol type x y z", "", true},
     {"full", "id mol type q x y z", "", true},
     {"sphere", "id type diameter volume-density x y z", "omegax omegay omegaz", true},
     {"dipole", "id type q x y z mux muy muz", "", true},
     {"bpm/sphere", "id mol type diameter volume-density x y z", "omegax omegay omegaz"},
     {"ellipsoid", "id type ellipsoidflag density x y z", "angmomx angmomy angmomz", true, "ellipsoids"},
     {"line", "id mol type lineflag density x y z", "omegax omegay omegaz", true, "lines"},
     {"tri", "id mol type triangleflag density x y z", "omegax omegay omegaz", true, "triangles"},
     {"body", "id type bodyflag mass x y z", "angmomx angmomy angmomz", true, "bodies"},
     {"peri", "id type volume density x y z"},
     {"template", "id mol type template-index template-atom x y z"},
     {"hybrid", "id type x y z"}}};

Names wordsInLine(std::string_view line) {
  WordRows rows(line);
  return rows.next() ? rows.words() : Names();
}

// Any further ones go by their numbers.
std::vector<std::string> columnsNamed(const std::string& names, std::size_t width) {
  const Names words = wordsInLine(names);
  std::vector<std::string> columns(words.begin(), words.end());
  while (columns.size() < width) columns.push_back(std::to_string(columns.size() + 1));
  return columns;
}

// Null if there is none. A suffix such as /kk names an accelerator.
const AtomStyle* styleNamed(std::string_view word) {
  const std::string given = lowerCase(word);
  const auto found = std::ranges::find_if(atomStyles, [&](const AtomStyle& style) {
    return std::ranges::any_of(wordsInLine(style.names), [&](std::string_view name) {
      return given == name || given.starts_with(fmt::format("{}/", name));
    });
  });
  return found == atomStyles.end() ? nullptr : &*found;
}

// The columns of `hybrid` and the styles after it, in which each comes once. Empty unless all are known.
std::string hybridColumns(const Names& styles, std::string_view AtomStyle::*section) {
  Names columns;
  for (const std::string_view name : styles) {
    const AtomStyle* style = styleNamed(name);
    if (style == nullptr) return "";
    for (const std::string_view column : wordsInLine(style->*section)) {
      if (std::ranges::count(columns, column) == 0) columns.push_back(column);
    }
  }
  return fmt::to_string(fmt::join(columns, " "));
}

// A hybrid that does not name its styles has unknown columns, but `write_data` always ends with the images.
std::vector<std::string> atomColumns(const AtomStyle& style, const DataSections& file, std::size_t width) {
  const bool isHybrid = style.names == "hybrid";
  const std::size_t own = wordsInLine(style.atoms).size();
  const bool hasImages =
      isHybrid ? width >= own + 3 && file.title().find("write_data") != std::string::npos : width == own + 3;
  std::vector<std::string> columns =
      columnsNamed(std::string(style.atoms), isHybrid ? width - (hasImages ? 3 : 0) : 0);
  if (hasImages) columns.insert(columns.end(), {"ix", "iy", "iz"});
  return columns;
}

struct AtomReading {
  AtomStyle style;
  BallFrame frame;
  Warnings warnings{};

  // A style is likelier if it leaves no type unused, and no ball without a mass.
  [[nodiscard]] int likelihood() const {
    std::set<std::uint16_t> used;
    for (const Ball& ball : frame.balls) used.insert(ball.group);
    return static_cast<int>(used.size() == frame.groups.size()) +
           static_cast<int>(frame.balls.front().mass > 0);
  }
};

AtomReading readAs(const AtomStyle& style, const DataSections& file, const DataSection& atoms,
                   glm::dvec2 corner, const BallFrame& empty) {
  AtomReading reading{style, empty};
  WordRows rows = atoms.title;
  readBallRows(atomColumns(style, file, atoms.firstRow().size()), rows, atoms.rows, corner, reading.frame,
               reading.warnings);
  if (reading.frame.groups.size() > empty.groups.size())
    throw Error("an atom is of '{}', but the header has {} atom types", reading.frame.groups.back(),
                empty.groups.size());
  return reading;
}

// Whether LAMMPS could take the file in this style, as far as the header and the first rows show.
bool couldBeOf(const AtomStyle& style, DataSections& file, const DataSection& atoms) {
  const Names row = atoms.firstRow();
  const std::vector<std::string> columns = atomColumns(style, file, row.size());
  if (!style.isGuessed || columns.size() != row.size()) return false;
  const auto isCounted = [&](const AtomStyle& other) {
    return !other.shapes.empty() && file.count(std::string(other.shapes)) > 0;
  };
  if (style.shapes.empty() ? std::ranges::any_of(atomStyles, isCounted) : !isCounted(style)) return false;
  for (std::size_t k = 0; k < row.size(); ++k) {
    const bool isWhole = columns[k] == "mol" || columns[k] == "type" || columns[k].starts_with('i');
    if (isWhole && row[k].find('.') != std::string_view::npos) return false;
  }
  const DataSection* velocities = file.find("Velocities");
  if (velocities != nullptr && velocities->firstRow().size() != 4 + wordsInLine(style.velocities).size())
    return false;
  return (style.has("mol") || file.count("bonds") == 0) &&
         (!style.has("density") || file.find("Masses") == nullptr);
}

AtomReading readGuessing(DataSections& file, const DataSection& atoms, glm::dvec2 corner,
                         const BallFrame& empty) {
  const auto nameOf = [](const AtomStyle& style) { return wordsInLine(style.names).front(); };
  std::vector<AtomStyle> styles;
  std::ranges::copy_if(atomStyles, std::back_inserter(styles),
                       [&](const AtomStyle& style) { return couldBeOf(style, file, atoms); });
  if (styles.size() == 1) return readAs(styles.front(), file, atoms, corner, empty);
  std::vector<AtomReading> readings;
  std::string faults;
  for (const AtomStyle& style : styles) {
    try {
      readings.push_back(readAs(style, file, atoms, corner, empty));
    } catch (const Error& error) {
      faults += fmt::format(". As {}: {}", nameOf(style), error.what());
    }
  }
  if (readings.empty())
    throw Error("line {}: the Atoms fit no known atom style{}", atoms.title.line(),
                faults.empty() ? ". Name it, as in `Atoms # full`, or load a dump" : faults);
  const auto best = std::ranges::max_element(readings, {}, &AtomReading::likelihood);
  for (const AtomReading& other : readings) {
    if (&other != &*best && other.likelihood() == best->likelihood() &&
        other.frame.balls != best->frame.balls)
      throw Error("line {0}: the atom style could be {1} or {2}. Name it, as in `Atoms # {1}`",
                  atoms.title.line(), nameOf(best->style), nameOf(other.style));
  }
  if (readings.size() > 1)
    best->warnings.push_back(
        fmt::format("The Atoms name no style, and are taken as '{}'", nameOf(best->style)));
  return std::move(*best);
}

void readDataVelocities(const DataSection& section, AtomReading& reading) {
  const std::size_t width = std::max<std::size_t>(section.firstRow().size(), 4);
  NamedColumns columns(
      columnsNamed(fmt::format("id vx vy vz {}", width > 4 ? reading.style.velocities : ""), width));
  const auto vx = columns.find({"vx"}), vy = columns.find({"vy"}), vz = columns.find({"vz"}),
             spin = columns.find({"omegaz", "omegax", "omegay"});
  Warnings unknown;
  columns.warnOfUnknown(unknown);
  for (const std::string& warning : unknown) reading.warnings.push_back(warning + " of the Velocities");
  PlaneCheck requirePlane;
  WordRows rows = section.title;
  BallFrame moving{columns.readBalls(rows, section.rows, [&](Ball& ball) {
    requirePlane(0, columns.number(vz));
    ball.velocity = {columns.single(vx), columns.single(vy)};
    ball.spin = columns.single(spin);
  })};
  sortByUniqueId(moving);
  for (auto own = moving.balls.begin(); Ball & ball : reading.frame.balls) {
    if (own->id != ball.id)
      throw Error("atom {} is in only one of the Atoms and the Velocities", std::min(own->id, ball.id));
    ball.velocity = own->velocity;
    ball.spin = own->spin;
    ++own;
  }
  reading.frame.hasVelocities = true;
}

}  // namespace

void readDataAtoms(DataSections& file, glm::dvec2 corner, BallFrame& frame, Warnings& warnings) {
  const std::uint64_t count = file.count("atoms", maxBalls);
  const DataSection *atoms = file.find("Atoms", count), *velocities = file.find("Velocities", count);
  if (count == 0) return;
  if (atoms == nullptr) throw Error("this LAMMPS data file has no section Atoms");
  const Names remark = wordsInLine(atoms->title.comment());
  const AtomStyle* named = remark.empty() ? nullptr : styleNamed(remark.front());
  // Our own files name the styles of a hybrid in their title.
  const std::string inTitle = file.titleValue("atom_style");
  const Names parts = remark.size() > 1 ? remark : wordsInLine(inTitle);
  const std::string ofAtoms = hybridColumns(parts, &AtomStyle::atoms),
                    ofVelocities = hybridColumns(parts, &AtomStyle::velocities);
  const AtomStyle hybrid{"hybrid of known styles", ofAtoms, ofVelocities};
  if (named != nullptr && named->names == "hybrid") {
    if (parts.size() > 1 && styleNamed(parts.front()) == named && !ofAtoms.empty()) {
      named = &hybrid;
    } else {
      warnings.emplace_back(
          "Sizes and charges of the style hybrid are read only if it names its parts, as in `Atoms # hybrid "
          "sphere charge`");
    }
  }
  AtomReading reading = named != nullptr ? readAs(*named, file, *atoms, corner, frame)
                                         : readGuessing(file, *atoms, corner, frame);
  if (velocities != nullptr) readDataVelocities(*velocities, reading);
  frame = std::move(reading.frame);
  warnings.insert(warnings.end(), reading.warnings.begin(), reading.warnings.end());
}

}  // namespace balls
