#include "io/frames/gsd_file.hpp"

#include <algorithm>
#include <optional>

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

}  // namespace

GsdFileWriter::GsdFileWriter(const std::filesystem::path& path, std::string_view application,
                             std::string_view schema, std::uint32_t schemaVersion)
    : file_(path), header_{.schemaVersion = schemaVersion} {
  application.copy(header_.application.data(), header_.application.size() - 1);
  schema.copy(header_.schema.data(), header_.schema.size() - 1);
  append(bytesOf(&header_));
}

std::uint64_t GsdFileWriter::append(std::string_view bytes) {
  file_.writeAt(size_, bytes);
  return std::exchange(size_, size_ + bytes.size());
}

// The data goes first, and then what points to it.
void GsdFileWriter::addFrame(const Arrays& chunks) {
  if (frames_ == 0) {
    std::string list;
    for (const auto& [name, array] : chunks) list += names_.emplace_back(name) + '\0';
    header_.namesRoom = list.size() / nameUnit + 1;
    list.resize(header_.namesRoom * nameUnit);
    header_.namesAt = append(list);
  }
  std::vector<GsdEntry> added;
  for (const auto& [name, array] : chunks) {
    GsdEntry& entry = added.emplace_back(
        GsdEntry{frames_, array.shape.front(), append(array.bytes),
                 static_cast<std::uint32_t>(array.shape.size() > 1 ? array.shape[1] : 1),
                 static_cast<std::uint16_t>(std::ranges::find(names_, name) - names_.begin())});
    forEachGsdType([&, &type = array.type](std::uint8_t code, auto number) {
      if (type == typeCode<decltype(number)>()) entry.type = code;
    });
  }
  if (index_.size() + added.size() > header_.indexRoom) {
    std::vector<GsdEntry> larger = index_;
    larger.resize(2 * (index_.size() + added.size()));
    header_.indexAt = append(bytesOf(larger.data(), larger.size()));
    header_.indexRoom = larger.size();
    file_.writeAt(0, bytesOf(&header_));
  }
  file_.writeAt(header_.indexAt + index_.size() * sizeof(GsdEntry), bytesOf(added.data(), added.size()));
  index_.insert(index_.end(), added.begin(), added.end());
  frames_++;
  file_.commit();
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

std::string GsdFileReader::bytesAt(std::uint64_t at, std::uint64_t count, std::uint64_t each) {
  if (at > size_ || count > (size_ - at) / each)
    throw Error("it is cut short or damaged. Use an earlier frame, or an earlier copy");
  std::string bytes(count * each, '\0');
  if (!stream_->seekg(static_cast<std::streamoff>(at)).read(bytes.data(), std::ssize(bytes)))
    throw Error("it cannot be read");
  return bytes;
}

}  // namespace balls
