// A counting sort of the balls by bin, and by id within a bin, so that the order depends on the state alone.
// A work-item owns the balls that it reads, and each ball has a destination of its own.
#include "broadphase/grid.h"

INLINE uint binOf(const Step* step, const Grid* grid, int2 position, float radius) {
  const Level level = levelAt(grid, levelOfRadius(grid, radius));
  return level.firstBin + squareIn(step, &level, position, level.columns, level.rows);
}

// `tickets` receives each ball's bin, and its order of arrival there, which varies from run to run.
KERNEL countBins(STEP_AND_BALLS, global EpochStatus* status, GRID_PARAMETERS, global uint* counts,
                 global uint2* tickets) {
  if (isHalted(status, &step)) return;
  const Grid grid = BEGIN_GRID;
  FOR_EACH (i, step.count) {
    if (step.mayRemove && ids[i] == NO_BALL) continue;
    const uint bin = binOf(&step, &grid, positions[i], properties[i & step.propertyMask].radius);
    tickets[i] = (uint2)(bin, atomic_inc(&counts[bin]));
  }
}

// Gives a tile an empty list, with room in proportion to its balls. Where in the buffer the list lies varies
// from run to run, and changes nothing. One that would not fit gets no room.
static void allotList(global Tile* place, global const Level* levels, global const uint* binStarts,
                      global StepFlags* flags, uint capacity) {
  Tile tile = *place;
  const Level level = levels[tile.level];
  const Window window = {(uint2)(tile.column, tile.columns), (uint2)(tile.row, tile.rows)};
  tile.balls = 0;
  for (uint run = 0; run < runsInRow(&level, &window); ++run) {
#pragma unroll 8
    for (uint row = 0; row < tile.rows; ++row) {
      const uint2 slots = slotsOfRun(binStarts, &level, &window, row, run);
      tile.balls += slots.y - slots.x;
    }
  }
  tile.room = roomOf(tile, level);
  tile.first = tile.room ? atomic_add(&flags->allotted, tile.room) : 0;
  if ((ulong)tile.first + tile.room > capacity) tile.room = 0;
  tile.size = tile.colouring = 0;
  *place = tile;
}

// Lists the ids in each bin, if there are `tickets`. It also allots the tiles' lists, which saves a launch;
// a work-item owns a tile there.
KERNEL listBins(const Step step, global EpochStatus* status, global const uint* ids,
                global const uint2* tickets, global const uint* binStarts, global uint* listedIds,
                global const Level* levels, global Tile* tiles, const uint tileCount, const uint capacity) {
  if (isHalted(status, &step)) return;
  for (uint t = get_global_size(0) - 1 - get_global_id(0); t < tileCount; t += get_global_size(0))
    allotList(tiles + t, levels, binStarts, flagsOf(status, &step), capacity);
  FOR_EACH (i, tickets ? step.count : 0) {
    const uint id = ids[i];
    const uint2 ticket = tickets[i];
    if (id != NO_BALL) listedIds[binStarts[ticket.x] + ticket.y] = id;
  }
}

#define AS_TARGET(Type, name, key, Number, feature) , global Type* name##Target
#define IS_NEEDED(name) (name && (global void*)name != (global void*)(step.propertyMask ? 0 : properties))
#define FETCH(Type, name, key, Number, feature) \
  Type name##Own;                               \
  if (IS_NEEDED(name)) name##Own = name[i];
#define PUT(Type, name, key, Number, feature) \
  if (IS_NEEDED(name)) name##Target[to] = name##Own;

// Empty slots end up after all the balls.
KERNEL reorder(STEP_AND_BALLS BALL_ARRAYS(AS_TARGET), global EpochStatus* status, GRID_PARAMETERS,
               global const uint* listedIds) {
  if (isHalted(status, &step)) return;
  const Grid grid = BEGIN_GRID;
  FOR_EACH (i, step.count) {
    BALL_ARRAYS(FETCH)
    if (step.mayRemove && i >= binStarts[search.sortedCount]) {
      positionsTarget[i] = (int2)(0);
      velocitiesTarget[i] = (float2)(0);
      idsTarget[i] = NO_BALL;
      if (step.propertyMask) propertiesTarget[i] = propertiesOwn;
      if (contactStates) contactStatesTarget[i] = (ContactState){.logged = 0};
    }
    if (idsOwn == NO_BALL) continue;
    const uint bin = binOf(&step, &grid, positionsOwn, step.propertyMask ? propertiesOwn.radius : 0);
    const uint first = binStarts[bin], end = binStarts[bin + 1];
    uint to = first;
    for (uint k = first; k < end; ++k) to += listedIds[k] < idsOwn;
    BALL_ARRAYS(PUT)
  }
}
