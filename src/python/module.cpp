// balls._core: the library, with the GIL released in every call. balls/world.py gives it its Python manners.
#include <pybind11/numpy.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "library/balls.hpp"

namespace {

namespace py = pybind11;
using balls::World;
using Numbers = py::array_t<double, py::array::c_style>;
using Path = std::filesystem::path;
using Unlocked = py::call_guard<py::gil_scoped_release>;

std::span<const double> spanOf(const Numbers& numbers) {
  return {numbers.data(), static_cast<std::size_t>(numbers.size())};
}

World::Columns columnsOf(const std::array<Numbers, 7>& all) {
  return {spanOf(all[0]), spanOf(all[1]), spanOf(all[2]), spanOf(all[3]),
          spanOf(all[4]), spanOf(all[5]), spanOf(all[6])};
}

// The array takes over the memory.
template <typename Number>
py::array_t<Number> inTwoColumns(std::vector<Number> numbers) {
  using Vector = std::vector<Number>;
  auto owned = std::make_unique<Vector>(std::move(numbers));
  const py::capsule keeper(owned.get(),
                           [](void* own) { std::default_delete<Vector>()(static_cast<Vector*>(own)); });
  const Vector& kept = *owned.release();
  return py::array_t<Number>({static_cast<py::ssize_t>(kept.size() / 2), py::ssize_t{2}}, kept.data(),
                             keeper);
}

template <typename Call>
auto unlocked(const Call& call) {
  const py::gil_scoped_release release;
  return call();
}

World heedingSignals(World world) {
  world.setPoll([] {
    const py::gil_scoped_acquire acquire;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  });
  return world;
}

// A message may quote a file's bytes.
py::str textOf(std::string_view bytes) {
  return py::bytes(bytes.data(), bytes.size()).attr("decode")("utf-8", "replace");
}

py::list textsOf(const std::vector<std::string>& all) {
  py::list texts;
  for (const std::string& text : all) texts.append(textOf(text));
  return texts;
}

void translate(std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param): pybind11's type
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const py::builtin_exception&) {
    throw;
  } catch (const std::runtime_error& error) {
    PyErr_SetObject(py::module_::import("balls").attr("Error").ptr(), textOf(error.what()).ptr());
  }
}

void defineOpening(py::module_& module) {
  module.def(
      "open",
      [](const Path& scene, std::optional<std::uint64_t> count, const World::Changes& set, const Path& load,
         std::optional<std::int64_t> frame, std::optional<std::size_t> device, bool trustKernels) {
        return heedingSignals(World::from({scene, count, set, load, frame, device, trustKernels}));
      },
      Unlocked());
  module.def("from_columns", [](const std::array<Numbers, 7>& all, const World::Changes& set,
                                std::optional<std::size_t> device, bool trustKernels) {
    return unlocked([&, columns = columnsOf(all)] {
      return heedingSignals(World::fromColumns(columns, set, device, trustKernels));
    });
  });
  // A pickle can run anything anyway, so its kernels are trusted.
  module.def(
      "from_bytes", [](const std::string& bytes) { return heedingSignals(World::fromBytes(bytes, true)); },
      Unlocked());
}

void defineBalls(py::class_<World>& world) {
  world.def("count", &World::count, Unlocked());
  world.def("group_names",
            [](const World& self) { return textsOf(unlocked([&] { return self.groupNames(); })); });
  world.def("read", [](const World& self, int property, Numbers& into) {
    const std::span room(into.mutable_data(), static_cast<std::size_t>(into.size()));
    unlocked([&] { self.read(static_cast<World::Property>(property), room); });
  });
  world.def("contacts", [](const World& self) {
    balls::Contacts all = unlocked([&] { return self.contacts(); });
    return py::make_tuple(inTwoColumns(std::move(all.ids)), inTwoColumns(std::move(all.point)),
                          inTwoColumns(std::move(all.normal)), inTwoColumns(std::move(all.force)));
  });
  world.def("write", [](World& self, int property, const Numbers& values) {
    unlocked([&, given = spanOf(values)] { self.write(static_cast<World::Property>(property), given); });
  });
  world.def("add", [](World& self, const std::array<Numbers, 7>& all) {
    return unlocked([&, columns = columnsOf(all)] { return self.add(columns); });
  });
  world.def(
      "remove", [](World& self, const std::vector<std::uint32_t>& ids) { self.remove(ids); }, Unlocked());
}

void defineCommands(py::class_<World>& world) {
  world.def(
      "run",
      [](World& self, double time, double warmup, std::optional<double> every, const Path& log,
         const std::vector<std::string>& quantities, const Path& trajectory, const Path& event,
         bool records) {
        return self.run({time, warmup, every, log, quantities, trajectory, event, records});
      },
      Unlocked());
  world.def(
      "trace",
      [](World& self, std::optional<std::uint64_t> count, std::optional<double> time, const Path& event,
         bool records, const std::string& hitMask) {
        return self.trace({count, time, event, records, hitMask});
      },
      Unlocked());
  world.def("picture",
            [](World& self, int width, int height, const World::Changes& view, const Path& output) {
              return py::bytes(unlocked([&] { return self.picture({width, height, view, {}, output}); }));
            });
  world.def("to_bytes", [](World& self) { return py::bytes(unlocked([&] { return self.toBytes(); })); });
  world.def("save", &World::save, Unlocked());
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  py::register_local_exception_translator(translate);
  module.attr("version") = BALLS_VERSION;
  py::class_<World> world(module, "World");
  world.def("step", &World::step, Unlocked());
  world.def("advance_to", &World::advanceTo, Unlocked());
  world.def("reset_averages", &World::resetAverages, Unlocked());
  world.def("set", &World::set, Unlocked());
  world.def("report", &World::report, Unlocked());
  world.def("quantities", &World::quantities, Unlocked());
  world.def("time", &World::time);
  world.def("steps", &World::steps);
  world.def("size", [](const World& self) { return std::pair(self.box().width, self.box().height); });
  world.def("take_warnings", [](World& self) { return textsOf(self.takeWarnings()); });
  defineOpening(module);
  defineBalls(world);
  defineCommands(world);
}
