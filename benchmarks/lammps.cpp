#include <fmt/os.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>

#include "core/error.hpp"
#include "peers.hpp"

namespace balls {
namespace {

// Skins from 0.3 to 1 are within 15% of each other for the gas.
constexpr const char* script = R"lammps(units lj
dimension 2
read_data balls.data
mass 1 1
pair_style lj/cut {}
pair_coeff 1 1 1 1
pair_modify shift yes
neighbor 0.5 bin
neigh_modify every 1 delay 0 check yes
velocity all create 1 1 dist gaussian
timestep {}
fix 1 all nve
fix 2 all temp/rescale 50 1 1 0.01 1
thermo_style custom step etotal cpu
run {}
unfix 2
run 0
variable before equal $(etotal)
run {}
print "$(etotal/v_before-1)" file result.txt
)lammps";

}  // namespace

Outcome runLammps(const Trial& trial) {
  const auto folder =
      std::filesystem::temp_directory_path() / fmt::format("balls-lammps-{}", std::random_device()());
  std::filesystem::create_directory(folder);
  const auto home = std::filesystem::current_path();
  std::filesystem::current_path(folder);
  {
    auto data = fmt::output_file("balls.data");
    data.print("gas\n\n{} atoms\n1 atom types\n0 {} xlo xhi\n0 {} ylo yhi\n-0.5 0.5 zlo zhi\n\nAtoms\n\n",
               trial.balls.size(), trial.settings.size.x, trial.settings.size.y);
    for (const Ball& ball : trial.balls)
      data.print("{} 1 {} {} 0\n", ball.id + 1, ball.position.x, ball.position.y);
    fmt::output_file("in.gas").print(script, trial.cutoff, trial.h, trial.warmupSteps, trial.steps);
  }
  const int status =
      std::system("mpirun --allow-run-as-root --oversubscribe -np 2 lmp -sf opt -in in.gas -screen none");
  Outcome outcome;
  std::ifstream("result.txt") >> outcome.energyDrift;
  std::ifstream log("log.lammps");
  constexpr std::string_view mark = "Loop time of ";
  for (std::string line; std::getline(log, line);) {
    if (line.starts_with(mark)) outcome.seconds = std::stod(line.substr(mark.size()));
  }
  std::filesystem::current_path(home);
  if (status != 0 || outcome.seconds <= 0)
    throw Error("LAMMPS did not run. Install the package lammps, or see {}/log.lammps", folder.string());
  std::filesystem::remove_all(folder);
  return outcome;
}

}  // namespace balls
