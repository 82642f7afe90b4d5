#include "run/contact_file.hpp"

#include "io/npy.hpp"
#include "io/outputs/output_paths.hpp"
#include "platform/atomic_file.hpp"

namespace balls {
namespace {

template <typename Number>
Array inTwoColumns(const std::vector<Number>& numbers) {
  Array array = Array::of<Number>(numbers);
  array.shape = {numbers.size() / 2, 2};
  return array;
}

void writeCsv(const std::filesystem::path& path, const ContactList& contacts) {
  constexpr std::size_t partBytes = 1 << 20;
  AtomicFile file(path);
  std::string text = "first,second,x,y,normal_x,normal_y,force_x,force_y\n";
  for (std::size_t k = 0; k < contacts.ids.size(); k += 2) {
    fmt::format_to(std::back_inserter(text), "{},{},{:.11g},{:.11g},{:.9g},{:.9g},{:.9g},{:.9g}\n",
                   contacts.ids[k], contacts.ids[k + 1], contacts.points[k], contacts.points[k + 1],
                   contacts.normals[k], contacts.normals[k + 1], contacts.forces[k], contacts.forces[k + 1]);
    if (text.size() < partBytes) continue;
    file.write(text);
    text.clear();
  }
  file.write(text);
  file.commit();
}

}  // namespace

void writeContacts(const std::filesystem::path& path, const ContactList& contacts) {
  if (endingOf(path) != ".npz") return writeCsv(path, contacts);
  Arrays arrays;
  arrays["ids"] = inTwoColumns(contacts.ids);
  arrays["point"] = inTwoColumns(contacts.points);
  arrays["normal"] = inTwoColumns(contacts.normals);
  arrays["force"] = inTwoColumns(contacts.forces);
  writeNpz(path, std::move(arrays));
}

}  // namespace balls
