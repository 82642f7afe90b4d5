#include "rays/event_files.hpp"

#include <algorithm>

#include "core/parse.hpp"
#include "io/npy.hpp"

namespace balls {
namespace fs = std::filesystem;
namespace {

template <typename Row>
void writeRows(AtomicFile& file, std::span<const Row> rows) {
  file.write({reinterpret_cast<const char*>(rows.data()), rows.size_bytes()});
}

template <typename Row>
void writeBuffer(AtomicFile& file, const Buffer<Row>& buffer, std::size_t count) {
  constexpr std::size_t slice = 1 << 20;
  for (std::size_t done = 0; done < count; done += slice)
    writeRows<Row>(file, buffer.read(std::min(slice, count - done), done));
}

}  // namespace

std::vector<fs::path> eventFiles(const fs::path& folder) {
  std::vector<fs::path> files{"gs.npy",
                              "no.npy",
                              "ox.npy",
                              "ht.npy",
                              "rx.npy",
                              "ph.npy",
                              "ps.npy",
                              "rs.npy",
                              "fdom.npy",
                              "idom.npy",
                              "parameters.json",
                              "DeltaTime.ini",
                              "OpticksEvent_launch.ini",
                              "GMaterialLib.txt"};
  for (fs::path& file : files) file = folder / file;
  return files;
}

void prepareEventFolder(const fs::path& folder, std::uint64_t bytes) {
  std::error_code failure;
  fs::create_directories(folder, failure);
  if (failure) throw Error("cannot make the folder {}: {}", folder.string(), failure.message());
  for (const fs::path& file : eventFiles(folder)) requireWritable(file);
  const fs::space_info space = fs::space(folder, failure);
  if (failure || bytes <= space.available) return;
  throw Error(
      "the event takes up to {:.3g} GB, but {} has {:.3g} GB free. Ask for fewer particles, or use another "
      "disk",
      static_cast<double>(bytes) / 1e9, folder.string(), static_cast<double>(space.available) / 1e9);
}

void EventWriter::write(const fs::path& folder, const Event& event, std::span<const layout::Genstep> gensteps,
                        std::span<const Nopstep> nopsteps) {
  const std::uint64_t rows = event.rows();
  const layout::Domain& domain = event.domain;
  prepareEventFolder(folder, eventBytes(rows, domain.records));
  const auto open = [&](std::string_view name, const char* type,
                        std::vector<std::uint64_t> shape) -> AtomicFile& {
    AtomicFile& file = files_.emplace_back(folder / fmt::format("{}.npy", name));
    file.write(encodeNpy({type, std::move(shape), ""}));
    return file;
  };
  EventIndex index(event.device());
  index.rank(event);
  const Buffer<layout::Photon> hits = index.hits(event, hitMask_);

  writeRows(open("gs", "<f4", {gensteps.size(), 6, 4}), gensteps);
  writeRows(open("no", "<f4", {nopsteps.size(), 4, 4}), nopsteps);
  writeBuffer(open("ox", "<f4", {rows, 4, 4}), event.photons, rows);
  writeBuffer(open("ht", "<f4", {hits.size(), 4, 4}), hits, hits.size());
  writeBuffer(open("rx", "<i2", {rows, domain.records, 2, 4}), event.records, rows * domain.records);
  writeBuffer(open("ph", "<u8", {rows, 1, 2}), event.sequences, rows);
  writeBuffer(open("ps", "|u1", {rows, 1, 4}), event.phosel, rows);
  writeBuffer(open("rs", "|u1", {rows, domain.records, 1, 4}), event.recsel, rows * domain.records);

  const float end = domain.start + domain.duration;
  const std::array<layout::float4, 3> spans{
      {{domain.centre.x, domain.centre.y, 0, domain.extent},
       {domain.start, end, end, 0},
       {MIN_WAVELENGTH, MIN_WAVELENGTH + WAVELENGTH_SPAN, 20, WAVELENGTH_SPAN}}};
  writeRows<layout::float4>(open("fdom", "<f4", {3, 1, 4}), spans);
  writeRows<std::uint32_t>(open("idom", "<i4", {1, 1, 4}),
                           std::array{0U, event.rows(), bounces_, domain.records});
}

void EventWriter::commit() {
  for (AtomicFile& file : files_) file.commit();
}

HistoryCounts readHistories(const fs::path& folder) {
  const fs::path path = folder / "ph.npy";
  std::error_code ignored;
  if (!fs::exists(path, ignored))
    throw Error("{} is not an event's folder: it has no ph.npy. --event writes one", folder.string());
  std::string bytes = readFile(path, std::uintmax_t{16} << 30);
  const Array array = inContext(path.string(), [&] { return decodeNpy(std::move(bytes)); });
  if (array.type != "<u8" || array.shape.size() != 3 || array.shape[1] != 1 || array.shape[2] != 2)
    throw Error("{}: expected uint64 in the shape (N, 1, 2)", path.string());
  HistoryCounts counts;
  for (std::size_t at = 0; at < array.bytes.size(); at += sizeof(layout::Sequence)) {
    std::uint64_t code = 0;
    std::memcpy(&code, &array.bytes[at], sizeof code);
    if (code != 0) counts[code]++;
  }
  return counts;
}

}  // namespace balls
