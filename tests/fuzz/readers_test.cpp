// A short, seeded stand-in for libFuzzer.
#include "fuzz/readers.hpp"

#include "fixture.hpp"
#include "io/files.hpp"
#include "io/frames/gsd.hpp"
#include "io/frames/xyz.hpp"
#include "io/npy.hpp"
#include "io/pictures/badge.hpp"
#include "io/pictures/png.hpp"
#include "io/scene_file.hpp"
#include "platform/scratch_folder.hpp"
#include "run/run_record.hpp"

namespace balls::test {
namespace {

// Changes a few bytes many times over, and expects that some results are read and some refused.
void survivesDamage(const std::string& good, std::string_view letters, int trials,
                    const std::function<void(std::string_view)>& read) {
  Random random(1, 0);
  const auto below = [&](std::size_t size) {
    return static_cast<std::size_t>(random.uniform() * static_cast<double>(size));
  };
  int refused = 0;
  for (int trial = 0; trial < trials; ++trial) {
    std::string bytes = good;
    for (int edit = 0; edit <= trial % 3; ++edit) {
      bytes[below(bytes.size())] =
          letters.empty() ? static_cast<char>(below(256)) : letters[below(letters.size())];
    }
    refused += errorOf([&] { read(bytes); }) == "no error" ? 0 : 1;
  }
  EXPECT_GT(refused, 0);
  EXPECT_LT(refused, trials);
}

}  // namespace

TEST(Readers, ADamagedCsvIsReadOrRefused) {
  survivesDamage("A title\nid;x;\"y\";colour\r\n0;1,5;2;#ff0000\r\n1;3;4e1;-1\r\n", ",;\"\n\t #-e.019", 3000,
                 tryCsv);
}

TEST(Readers, ADamagedDumpIsReadOrRefused) {
  survivesDamage(
      "ITEM: NUMBER OF ATOMS\n2\nITEM: BOX BOUNDS pp ff pp\n0 6\n-1 4\n0 1\nITEM: ATOMS id type xs y\n2 1 "
      "0.5 2\n1 3 0.1 1\n",
      "\n :-e.019xs", 3000, tryCsv);
}

TEST(Readers, ADamagedDataFileIsReadOrRefused) {
  const std::string header = "title\n2 atoms\n2 atom types\n0 6 xlo xhi\n-1 4 ylo yhi\n";
  for (const char* sections :
       {"Atom Type Labels\n1 A\n2 B\nMasses\nA 2\n2 3 # B\nAtoms\n2 1 2 1 2 0\n1 1 1 3 1 0\nBonds\n1 1 1 2\n",
        "Atoms # sphere\n1 1 1 2 1 2 0 1 0 0\n2 2 0 3 3 1 0 0 -1 0\nVelocities\n2 1 0 0 0 0 3\n1 0 1 0 0 0 "
        "0\n"})
    survivesDamage(header + sections, "\n #-e.0129A", 2000, tryCsv);
}

TEST(Readers, DamagedXyzOfOtherProgramsIsReadOrRefused) {
  for (const char* text : {"2\n\n2 1 2 0\n1 -3 1 0\n1\nstep 1\nAr 1 2 0\n",
                           "1\nLattice=[[6,0,0],[0,4,0],[0,0,1]] Origin='1 2 0' pbc={T F F}\nAr 2 3 0\n"})
    survivesDamage(text, "\n =[]{,'\"-.01", 2000, tryCsv);
}

TEST(Readers, ADamagedTableWithUnitsIsReadOrRefused) {
  survivesDamage("frame,pos_x,y_mm,r\nFrame,X,Y,R\n,(mm),,(cm)\n0,1,2,3\n1,4,5,1\n1,2,2,1\n", ",\n #(/_m-.01",
                 2000, tryCsv);
}

TEST(Readers, ADamagedTrajectoryIsReadOrRefused) {
  const ScratchFolder folder;
  const BallFrame frame{
      .balls = numbered({{.position = {1, 2}}, {.position = {3, 1}, .spin = 2, .group = 1}}),
      .groups = {"a", "b"},
      .size = glm::dvec2(5, 4),
      .images = {{0, 0}, {1, -1}}};
  GsdTrajectory gsd(folder / "t.gsd");
  GrowingFile xyz(folder / "t.xyz");
  for (int repeat = 0; repeat < 2; ++repeat) {
    gsd.add(frame, {"scene", 1, "device"});
    writeXyzFrame(xyz, frame, {"scene", 1, "device"});
  }
  xyz.commit();
  survivesDamage(readFile(folder / "t.gsd", 1 << 20), "", 5000, tryGsd);
  survivesDamage(readFile(folder / "t.xyz", 1 << 20), "\n :=\"-e.019", 3000, tryCsv);
}

TEST(Readers, ADamagedArrayIsReadOrRefused) {
  survivesDamage(encodeNpy(Array::of<float>(std::vector<glm::vec2>(5))), "", 3000, tryNpy);
}

TEST(Readers, ADamagedMidiFileIsReadOrRefused) {
  survivesDamage(sampleMidi(), "", 5000, tryMidi);
}

TEST(Readers, ADamagedSumIsReadOrRefused) {
  for (const char* text : {"7*cos(30)^2 - sqrt(2e1)/(pi+1)", "-1.5e3 at 2*15"})
    survivesDamage(text, "()+-*/^., e019", 3000, trySum);
}

TEST(Readers, ADamagedPictureIsReadOrRefused) {
  const ScratchFolder folder;
  writePng(folder / "p.png", {{2, 2}, std::vector<std::uint8_t>(12, 200)},
           PictureNotes{"", "world = { gravity = 2 }"});
  survivesDamage(readFile(folder / "p.png", 1 << 20), "", 500, tryPicture);
  survivesDamage(encodeBadge({{4, 4}, std::vector(16, glm::u8vec4(9, 99, 199, 255))}), "0123456789abcdefg",
                 500, tryBadge);
}

TEST(Readers, ADamagedRecordOfARunIsReadOrRefused) {
  const RunRecord record{.length = {.time = 9, .resumed = SchedulePlace{0, 0, 0, 0, 3}},
                         .every = 1,
                         .now = 2.5,
                         .step = 70,
                         .series = {"l.csv", {"energy"}, "t.gsd"}};
  survivesDamage(runRecordText(record), "0123456789-e.\"[", 2000, tryRunRecord);
}

TEST(Readers, ADamagedSceneIsReadOrRefused) {
  for (const char* name : {"cradle", "neutron-guide", "rings"}) {
    survivesDamage(builtInSceneText(name), "0123456789-e. ", 150,
                   [](std::string_view bytes) { tryScene(device(), bytes); });
  }
}

TEST(Readers, ADamagedSnapshotResumesOrIsRefused) {
  survivesDamage(std::string(4, '\1'), "", 150, [](std::string_view bytes) { trySnapshot(device(), bytes); });
}

}  // namespace balls::test
