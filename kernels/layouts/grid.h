// The partition and its lists of pairs, as host and device share them.
#pragma once
#include "layouts/types.h"

BEGIN_LAYOUT

// One grid, for the balls up to maxRadius that no finer level takes. Its bins speed up the search. Its tiles
// hold the pairs, and are laid like bricks: a tile is two halves wide, and every other row is shifted by one.
typedef struct Level {
  uint columns, rows;  // of bins
  uint firstBin;
  uint halfColumns, tileRows;
  uint firstHalfTile;  // in the table that gives each half-tile's tile
  float maxRadius;
  float roomPerBall;    // a tile's list has this many places for each ball that was sorted into the tile,
  uint spareRoom;       // and this many more;
  uint emptyRoom;       // or this many if none was
  uint foldsX, foldsY;  // the grid covers the world 2^folds times over: see foldsFor() on the host
} Level;

// A rectangle of bins, and its list of pairs.
typedef struct __attribute__((aligned(16))) Tile {
  uint first, room, size;  // of its list, in places. A size above the room makes the step `full`
  uint colouring;          // of a kept list: members + colours * 2^16, or 0 if it is not coloured
  uint level;
  uint column, columns;  // of bins; they may wrap round a periodic axis
  uint row, rows;
  uint balls;    // that were sorted into it
  uint minRoom;  // what it has been found to need, whatever its balls
  uint unused;
} Tile;

// The room that a tile's list is due.
static inline uint roomOf(Tile tile, Level level) {
  const uint forBalls =
      tile.balls != 0 ? (uint)((float)tile.balls * level.roomPerBall) + level.spareRoom : level.emptyRoom;
  return forBalls > tile.minRoom ? forBalls : tile.minRoom;
}

// One cell of the partition: what a single collideBalls launch visits. Its members are a range of tiles, of
// which no two can hold the same ball, or a range of the pairs of a tournament.
typedef struct Cell {
  uint first, size;
} Cell;

// What a search looks for.
typedef struct Search {
  uint levelCount;
  uint sortedCount;  // the index of the bin start that counts the balls in all bins
  float maxGap;      // m: the widest gap of a pair. In a gas, only those that touched in the step are listed
  float displacement;   // m: how far a ball is from where it was sorted, unless the step's flags say more
  float ordinarySpeed;  // m/s: likewise for speeds
  uint outlierRoom;     // if not 0, a ball beyond either bound is an outlier, and is listed apart
} Search;

// A coloured contact's tag has its colour, and the places of its two balls among the tile's members.
#define MEMBER_BITS 11
#define MEMBER_MASK ((1U << MEMBER_BITS) - 1)
#define COLOUR_SHIFT 22
#define MAX_COLOURS 32U

// A tile's list of touches has this many places for each, since one impact can lead to others.
#define PLACES_OF_TOUCH 3U

// Likewise of the list of what the cells have left over, among so many balls.
#define LEFTOVER_PLACES(count) (PLACES_OF_TOUCH * ((count) / 32 + 2048))

// More than this many in a step call for another plan.
#define USUAL_OUTLIERS 32U

// The list has room for this many more than the search may find: the balls that those set flying.
#define STRUCK_OUTLIERS 256U

// A ball that the ordinary search left out, and how much of the step it has still to be followed through.
typedef struct Outlier {
  uint slot;
  float since;  // s
} Outlier;

END_LAYOUT
