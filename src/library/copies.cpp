// A world as bytes: what only the library knows of it, with its recipe if it is still as that makes it, or
// else a snapshot.
#include "io/scene_file.hpp"
#include "io/scene_writer.hpp"
#include "io/snapshot.hpp"
#include "library/parts.hpp"
#include "platform/scratch_folder.hpp"
#include "run/scene_request.hpp"
#include "session/saving.hpp"

namespace balls {

std::string World::toBytes() {
  const Parts& own = parts();
  const Scene& scene = own.session->scene();
  Json notes{{"version", programVersion},           {"name", scene.name},
             {"picture", scene.film.picture},       {"inputs", own.inputs.files},
             {"resumed", own.inputs.snapshot},      {"steps_at_start", own.stepsAtStart},
             {"trusts_all", own.trust->trustsAll()}};
  if (own.askedDevice) notes["device"] = *own.askedDevice;
  if (own.recipe) {
    notes.update({{"recipe", sceneToToml(own.recipe->scene)},
                  {"as_saved", own.recipe->scene.isAsSaved},
                  {"changes", own.recipe->changes.values}});
    if (own.recipe->count) notes["count"] = *own.recipe->count;
  } else {
    const ScratchFolder folder;
    savePresent(*own.session, folder / "world.npz");
    notes["snapshot"] = readFile(folder / "world.npz", UINTMAX_MAX);
  }
  // MessagePack's text takes any bytes, which JSON's does not.
  std::string bytes;
  Json::to_msgpack(notes, bytes);
  return bytes;
}

World World::fromBytes(std::string_view bytes, bool trustKernels) try {
  const Json notes = Json::from_msgpack(bytes);
  if (notes.at("version") != programVersion)
    throw Error("this world was copied by Balls {}. To keep one between versions, save a snapshot",
                notes.at("version").get<std::string>());
  const auto given = [&]<typename Value>(const char* key, std::optional<Value> value) {
    return notes.contains(key) ? notes[key].get<Value>() : value;
  };
  std::optional<Parts::Recipe> recipe;
  Scene scene;
  if (notes.contains("recipe")) {
    recipe = {parseScene(notes["recipe"].get<std::string>(), notes.at("name")),
              given("count", std::optional<std::uint64_t>()), Set(notes.at("changes").get<Assignments>())};
    recipe->scene.isAsSaved = notes.at("as_saved");
    scene = sceneFrom(recipe->scene, recipe->changes, recipe->count);
  } else {
    const ScratchFolder folder;
    writeFile(folder / "world.npz", notes.at("snapshot").get_ref<const std::string&>());
    scene = readSnapshot(folder / "world.npz");
    scene.film.picture = notes.at("picture");
  }
  scene.warnings.clear();
  // The yes is for the kernels that it has. It trusts others only if the first world did.
  const std::shared_ptr<KernelTrust> trust = Parts::trustOf(trustKernels && notes.at("trusts_all"));
  if (trustKernels) trust->ask = [](const KernelQuestion&) { return Consent::once; };
  auto parts =
      std::make_unique<Parts>(std::move(scene), given("device", std::optional<std::size_t>()), trust);
  trust->ask = {};
  parts->recipe = std::move(recipe);
  parts->inputs = {notes.at("inputs").get<std::vector<std::filesystem::path>>(),
                   notes.at("resumed").get<std::string>()};
  parts->stepsAtStart = notes.at("steps_at_start");
  return World(std::move(parts));
} catch (const Json::exception&) {
  throw Error("these bytes are not those of a world, or are damaged");
}

}  // namespace balls
