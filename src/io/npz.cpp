#include "io/npy.hpp"

#include <zip.h>

#include <array>
#include <deque>
#include <memory>

#include "core/parse.hpp"
#include "io/files.hpp"

namespace balls {
namespace {

using Zip = std::unique_ptr<zip_t, decltype(&zip_discard)>;
constexpr std::string_view npy = ".npy";

// Grows as the data comes, since the sizes that a damaged file claims cannot be trusted.
std::string readEntry(zip_t* zip, zip_uint64_t index, std::uintmax_t maxBytes) {
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(zip, index, 0), zip_fclose);
  if (!file) throw Error("{}", zip_strerror(zip));
  std::string bytes;
  std::array<char, 1 << 16> block{};
  for (zip_int64_t size = 0; (size = zip_fread(file.get(), block.data(), block.size())) != 0;) {
    if (size < 0) throw Error("{}", zip_file_strerror(file.get()));
    bytes.append(block.data(), static_cast<std::size_t>(size));
    if (bytes.size() > maxBytes) throw Error("it unpacks to far more than the file could hold");
  }
  return bytes;
}

}  // namespace

void writeNpz(const std::filesystem::path& path, Arrays arrays) {
  // The archive is made in memory, so that AtomicFile can do the writing.
  const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> memory(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  Zip zip(memory ? zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr) : nullptr, zip_discard);
  if (!zip) throw std::bad_alloc();
  zip_source_keep(memory.get());
  const auto failure = [&](const char* reason) {
    return Error("cannot write {}: {}", path.string(), reason);
  };
  std::deque<std::string> entries;
  while (!arrays.empty()) {
    const auto taken = arrays.extract(arrays.begin());
    const std::string& bytes = entries.emplace_back(encodeNpy(taken.mapped()));
    const zip_int64_t index = zip_file_add(zip.get(), (taken.key() + std::string(npy)).c_str(),
                                           zip_source_buffer(zip.get(), bytes.data(), bytes.size(), 0), 0);
    if (index < 0 ||
        zip_set_file_compression(zip.get(), static_cast<zip_uint64_t>(index), ZIP_CM_STORE, 0) != 0) {
      throw failure(zip_strerror(zip.get()));
    }
  }
  if (zip_close(zip.get()) != 0) throw failure(zip_strerror(zip.get()));
  std::ignore = zip.release();  // closing has freed it

  AtomicFile file(path);
  std::string block(1 << 20, '\0');
  zip_source_open(memory.get());
  for (zip_int64_t size = 0; (size = zip_source_read(memory.get(), block.data(), block.size())) != 0;) {
    if (size < 0) throw failure(zip_error_strerror(zip_source_error(memory.get())));
    file.write({block.data(), static_cast<std::size_t>(size)});
  }
  zip_source_close(memory.get());
  file.commit();
}

Arrays readNpz(const std::filesystem::path& path, std::string_view only) {
  std::error_code failure;
  std::uintmax_t room = 64 * std::filesystem::file_size(path, failure) + (1 << 20);
  if (failure) throw Error("cannot read {}: {}", path.string(), failure.message());
  const Zip zip(zip_open(path.string().c_str(), ZIP_RDONLY, nullptr), zip_discard);
  if (!zip) throw Error("{} is cut short, damaged, or not an .npz file. Use an earlier copy", path.string());

  Arrays arrays;
  for (zip_int64_t index = 0; index < zip_get_num_entries(zip.get(), 0); ++index) {
    const char* stored = zip_get_name(zip.get(), static_cast<zip_uint64_t>(index), 0);
    const std::string name = stored != nullptr ? stored : "";
    if (!name.ends_with(npy)) continue;
    const std::string key = name.substr(0, name.size() - npy.size());
    if (!only.empty() && key != only) continue;
    inContext(fmt::format("{} is damaged, so use an earlier copy. In {}", path.string(), name), [&] {
      std::string bytes = readEntry(zip.get(), static_cast<zip_uint64_t>(index), room);
      room -= bytes.size();
      arrays[key] = decodeNpy(std::move(bytes));
    });
  }
  return arrays;
}

}  // namespace balls
