#include "io/frames/gsd_file.hpp"

#include <algorithm>
#include <optional>

#include "io/files.hpp"

namespace balls {
namespace {

static_assert(sizeof(GsdHeader) == 256 && sizeof(GsdEntry) == 32);
constexpr std::size_t nameUnit = 64;

// Calls `visit(code, a number of that type)` for each type that an array may have.
template <typename Visit>
void forEachGsdType(const Visit& visit) {
  std::uint8_t code = 0;
  std::apply([&](auto... numbers) { (visit(++code, numbers), ...); },
             std::tuple<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t, std::int8_t, std::int16_t,
                        std::int32_t, std::int64_t, float, double>());
}

template <typename Row>
std::string_view bytesOf(const Row* rows, std::size_t count = 1) {
  return {reinterpret_cast<const char*>(rows), count * sizeof(Row)};
}

template <typename Row>
Row rowAt(std::string_view bytes, std::size_t index) {
  Row row{};
  std::memcpy(static_cast<void*>(&row), &bytes[index * sizeof(Row)], sizeof(Row));
  return row;
}

std::string nameList(const std::vector<std::string>& names) {
  std::string list;
  for (const std::string& name : names) list += name + '\0';
  list.resize((list.size() / nameUnit + 1) * nameUnit);
  return list;
}

}  // namespace

GsdFileWriter::GsdFileWriter(const std::filesystem::path& path, std::string_view application,
                             std::string_view schema, std::uint32_t schemaVersion, const FileMark& from)
    : header_{.schemaVersion = schemaVersion} {
  application.copy(header_.application.data(), header_.application.size() - 1);
  schema.copy(header_.schema.data(), header_.schema.size() - 1);
  if (from.size > 0) carryOn(path, from);
  file_.emplace(path, from);
  if (from.size == 0) file_->append(bytesOf(&header_));
}

// Back to the index that the mark had, with no later frames in it, before the file is cut there.
void GsdFileWriter::carryOn(const std::filesystem::path& path, const FileMark& from) {
  std::ifstream stream = openFile(path);
  const GsdFileReader old(stream);
  header_ = old.header_;
  names_ = old.names_;
  index_ = old.index_;
  // An empty array may lie at the very end of a frame, but no frame starts with one.
  const auto later = std::ranges::find_if(
      index_, [&](const GsdEntry& entry) { return entry.at >= from.size && entry.rows > 0; });
  index_.erase(later, index_.end());
  if (index_.empty() || index_.size() > from.indexRoom || from.indexAt > from.size ||
      from.indexRoom > (from.size - from.indexAt) / sizeof(GsdEntry))
    throw Error("{} has a damaged index, so the run cannot add to it. Give the trajectory a new name",
                path.string());
  // A list of names that came with a later frame goes with it. The first list follows the header.
  if (header_.namesAt >= from.size) {
    names_.resize(std::ranges::count(index_, 0U, &GsdEntry::frame));
    header_.namesAt = sizeof header_;
    header_.namesRoom = nameList(names_).size() / nameUnit;
  }
  header_.indexAt = from.indexAt;
  header_.indexRoom = from.indexRoom;
  std::vector<GsdEntry> entries = index_;
  entries.resize(from.indexRoom);
  AtomicFile file(path, true);
  file.writeAt(from.indexAt, bytesOf(entries.data(), entries.size()));
  file.writeAt(0, bytesOf(&header_));
}

// The data goes first, and then what points to it.
void GsdFileWriter::addFrame(const Arrays& chunks) {
  GsdHeader next = header_;
  const std::size_t known = names_.size();
  for (const auto& [name, array] : chunks) {
    if (std::ranges::count(names_, name) == 0) names_.push_back(name);
  }
  if (names_.size() > known) {
    const std::string list = nameList(names_);
    next.namesRoom = list.size() / nameUnit;
    next.namesAt = file_->append(list);
  }
  if (index_.size() + chunks.size() > next.indexRoom) {
    std::vector<GsdEntry> larger = index_;
    larger.resize(next.indexRoom = 2 * (index_.size() + chunks.size()));
    next.indexAt = file_->append(bytesOf(larger.data(), larger.size()));
  }
  const std::uint64_t frame = index_.empty() ? 0 : index_.back().frame + 1;
  std::vector<GsdEntry> added;
  for (const auto& [name, array] : chunks) {
    GsdEntry& entry = added.emplace_back(
        GsdEntry{frame, array.shape.front(), file_->append(array.bytes),
                 static_cast<std::uint32_t>(array.shape.size() > 1 ? array.shape[1] : 1),
                 static_cast<std::uint16_t>(std::ranges::find(names_, name) - names_.begin())});
    forEachGsdType([&, &type = array.type](std::uint8_t code, auto number) {
      if (type == typeCode<decltype(number)>()) entry.type = code;
    });
  }
  std::ranges::sort(added, {}, &GsdEntry::name);
  if (next.indexAt != header_.indexAt || names_.size() > known) file_->overwrite(0, bytesOf(&next));
  file_->overwrite(next.indexAt + index_.size() * sizeof(GsdEntry), bytesOf(added.data(), added.size()));
  header_ = next;
  index_.insert(index_.end(), added.begin(), added.end());
  file_->endRecord();
}

FileMark GsdFileWriter::mark() const {
  FileMark own = file_->mark();
  own.indexAt = header_.indexAt;
  own.indexRoom = header_.indexRoom;
  return own;
}

GsdFileReader::GsdFileReader(std::istream& stream)
    : stream_(&stream),
      size_(static_cast<std::uint64_t>(std::max<std::streamoff>(stream.seekg(0, std::ios::end).tellg(), 0))) {
  if (size_ >= sizeof header_) header_ = rowAt<GsdHeader>(bytesAt(0, 1, sizeof header_), 0);
  if (size_ < sizeof header_ || header_.magic != GsdHeader::mark) throw Error("it is not a GSD file");
  const std::uint32_t major = header_.version >> 16;
  if (major > 2) throw Error("it is of GSD version {}, and only 1 and 2 are known", major);

  const std::string list = bytesAt(header_.namesAt, header_.namesRoom, nameUnit);
  for (std::size_t at = 0; at < list.size() && list[at] != '\0';
       at += major < 2 ? nameUnit : names_.back().size() + 1)
    names_.emplace_back(&list[at]);
  const std::string entries = bytesAt(header_.indexAt, header_.indexRoom, sizeof(GsdEntry));
  for (std::size_t k = 0; k < header_.indexRoom; ++k) {
    const auto entry = rowAt<GsdEntry>(entries, k);
    if (entry.at == 0) break;
    if (entry.name >= names_.size() || entry.frame >= header_.indexRoom || entry.frame + 1 < frames())
      throw Error("its index is damaged. Use an earlier copy");
    index_.push_back(entry);
  }
}

std::string GsdFileReader::schema() const {
  return {header_.schema.begin(), std::ranges::find(header_.schema, '\0')};
}

const GsdEntry* GsdFileReader::find(std::size_t frame, std::string_view name) const {
  for (auto entry = std::ranges::lower_bound(index_, frame, {}, &GsdEntry::frame);
       entry != index_.end() && entry->frame == frame; ++entry) {
    if (names_[entry->name] == name) return &*entry;
  }
  return nullptr;
}

std::vector<std::string> GsdFileReader::namesIn(std::size_t frame) const {
  std::vector<std::string> found;
  for (const GsdEntry& entry : index_) {
    if (entry.frame == frame && entry.rows > 0) found.push_back(names_[entry.name]);
  }
  return found;
}

std::vector<double> GsdFileReader::numbers(const GsdEntry& entry) {
  std::optional<std::vector<double>> values;
  forEachGsdType([&](std::uint8_t code, auto number) {
    if (code != entry.type || entry.columns == 0) return;
    const std::string bytes = bytesAt(entry.at, entry.rows, entry.columns * sizeof number);
    values.emplace(bytes.size() / sizeof number);
    for (std::size_t k = 0; k < values->size(); ++k)
      (*values)[k] = static_cast<double>(rowAt<decltype(number)>(bytes, k));
  });
  if (!values) throw Error("its {} does not hold numbers", names_[entry.name]);
  return std::move(*values);
}

Arrays GsdFileReader::chunks(std::size_t frame) {
  Arrays found;
  for (const GsdEntry& entry : index_) {
    forEachGsdType([&](std::uint8_t code, auto number) {
      if (entry.frame != frame || code != entry.type || entry.columns == 0) return;
      found[names_[entry.name]] = {typeCode<decltype(number)>(),
                                   {entry.rows, entry.columns},
                                   bytesAt(entry.at, entry.rows, entry.columns * sizeof number)};
    });
  }
  return found;
}

std::string GsdFileReader::bytesAt(std::uint64_t at, std::uint64_t count, std::uint64_t each) {
  if (at > size_ || count > (size_ - at) / each)
    throw Error("it is cut short or damaged. Use an earlier frame, or an earlier copy");
  std::string bytes(count * each, '\0');
  if (!stream_->seekg(static_cast<std::streamoff>(at)).read(bytes.data(), std::ssize(bytes)))
    throw Error("it cannot be read");
  return bytes;
}

}  // namespace balls
