#include "io/sound/midi.hpp"

#include <fstream>

#include "fixture.hpp"
#include "fuzz/readers.hpp"
#include "io/scene_file.hpp"
#include "io/scene_writer.hpp"
#include "platform/scratch_folder.hpp"
#include "sound/listener.hpp"

namespace balls::test {

TEST(Midi, TheNotesOfAllTracksComeInOrderOfTimeWithoutTheDrums) {
  EXPECT_EQ(textOfChords(parseMidi(sampleMidi())), "60+48 64 67 24");
}

TEST(Midi, AFileThatCannotBePlayedSaysWhy) {
  const auto refusal = [](const std::string& bytes) { return errorOf([&] { parseMidi(bytes); }); };
  std::string good = sampleMidi();
  EXPECT_THAT(refusal("C4 E4 G4"), testing::HasSubstr("no MIDI file"));
  EXPECT_THAT(refusal(good.substr(0, good.size() - 3)), testing::HasSubstr("cut short"));
  good[11] = 0;
  EXPECT_THAT(refusal(good), testing::HasSubstr("no notes"));
  good[9] = 2;
  EXPECT_THAT(refusal(good), testing::HasSubstr("format 2"));
}

TEST(Midi, ComponentsOfOneNamePlayItTogetherAndASavedSceneNeedsNoFile) {
  const ScratchFolder folder;
  std::ofstream(folder / "Song.MID", std::ios::binary) << sampleMidi();
  std::ofstream(folder / "s.toml") << R"(world = { size = [20, 4] }
      balls = [{ table = "x,y,vx\n5,2,4" }]
      components = [{ name = "bar", shape = "segment", points = [[7, 0], [7, 4]], notes = "Song.MID" },
                    { name = "bar", shape = "segment", points = [[2, 0], [2, 4]], notes = "Song.MID" }])";
  const std::string saved = sceneToToml(loadScene((folder / "s.toml").string()));
  std::filesystem::remove(folder / "Song.MID");
  const auto simulation = start(saved);
  Listener listener(device());
  listener.listen(*simulation, {{0, 0}, {20, 4}});
  simulation->advanceTo(3);
  std::vector<int> pitches;
  for (const PlayedNote& note : listener.take(*simulation, 100).notes) pitches.push_back(note.pitch);
  EXPECT_THAT(pitches, testing::ElementsAre(60, 48, 64, 67));
}

}  // namespace balls::test
